//! The engine's real reload, with a game that is rebuilt in place instead of read from a library.
//! The engine tells games apart by package name, so this must not be in the package `motionkit`.

use crate::support::{self, at, vec3, World, TICK};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::ApplicationLoopController,
    plugin::{
        error::GameResult, DynamicPlugin, Plugin, PluginContainer, PluginRegistrationContext,
    },
    script::constructor::ScriptConstructorContainer,
};
use motionkit::{
    platform::PlatformEvent, CameraMovement, CameraZone, GhostMove, MotionKit, MovingPlatform,
    PlayerController, RaceGate, Trigger,
};
use std::{
    cell::Cell,
    sync::{Arc, Mutex},
};

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct HostGame {
    #[visit(skip)]
    #[reflect(hidden)]
    register: fn(&ScriptConstructorContainer),
}

impl Plugin for HostGame {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        (self.register)(&context.serialization_context.script_constructors);
        Ok(())
    }
}

struct Reloadable(HostGame);

impl DynamicPlugin for Reloadable {
    fn display_name(&self) -> String {
        "host".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        false
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &self.0
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        &mut self.0
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        fill_and_register(&mut self.0)
    }
}

fn add_reloadable_game(world: &mut World, register: fn(&ScriptConstructorContainer)) {
    support::enter_scratch_folder();
    world
        .engine
        .add_dynamic_plugin_custom(Reloadable(HostGame { register }));
}

fn reload(world: &mut World) {
    let mut plugins = world.engine.plugins().iter();
    let index = plugins
        .position(|it| matches!(it, PluginContainer::Dynamic(_)))
        .unwrap();
    let running = Cell::new(true);
    let controller = ApplicationLoopController::Headless { running: &running };
    world
        .engine
        .reload_plugin(index, 0.0, controller, &mut 0.0)
        .unwrap();
}

/// Where a default platform is after 1 s, with two reloads on the way.
fn travel_across_reloads(mut world: World, register: fn(&ScriptConstructorContainer)) -> f32 {
    add_reloadable_game(&mut world, register);
    let platform =
        world.add_pivot(at("Deck", vec3(0.0, 0.0, 0.0)).with_script(MovingPlatform::default()));
    for _ in 0..2 {
        world.run(0.5);
        reload(&mut world);
    }
    world.position(platform).norm()
}

/// Has each registered constructor note the name of the script that it makes.
fn watch_constructors(world: &World) -> Arc<Mutex<Vec<String>>> {
    let made = Arc::new(Mutex::new(Vec::new()));
    let scripts = &world.engine.serialization_context.script_constructors;
    for script in scripts.map().values_mut() {
        let mut construct = std::mem::replace(&mut script.constructor, Box::new(|| unreachable!()));
        let name = script.name.clone();
        let made = made.clone();
        script.constructor = Box::new(move || {
            made.lock().unwrap().push(name.clone());
            construct()
        });
    }
    made
}

fn world_with_no_scripts() -> World {
    let world = World::new();
    world
        .engine
        .serialization_context
        .script_constructors
        .map()
        .clear();
    world
}

#[test]
fn platforms_go_on_moving_with_the_plugin_beside_a_reloaded_game() {
    let mut world = world_with_no_scripts();
    world.engine.add_plugin(MotionKit::default());
    // The game may register the scripts too.
    let travelled = travel_across_reloads(world, motionkit::register);
    assert!((travelled - 2.0).abs() < 0.1, "{travelled}");
}

/// Why `motionkit::register` does not simply call `add`.
#[test]
#[should_panic(expected = "old.is_none()")]
fn the_engines_own_registration_panics_on_the_first_reload() {
    travel_across_reloads(world_with_no_scripts(), |scripts| {
        scripts.add::<MovingPlatform>("MovingPlatform");
    });
}

/// A script from a registered constructor runs from the executor, which a reload leaves alone.
#[test]
fn each_script_that_a_reloadable_game_adds_is_made_again_by_its_constructor() {
    for is_reloadable in [false, true] {
        let mut world = World::new();
        if is_reloadable {
            add_reloadable_game(&mut world, |_| {});
        }
        let made = watch_constructors(&world);
        let node = world.add_pivot(at("Everything", vec3(0.0, 0.0, 0.0)));
        world.drive(world.graph().get_root(), move |context| {
            let node = &mut context.scene.graph[node];
            if node.script_count() == 0 {
                node.add_script(CameraMovement::default());
                node.add_script(CameraZone::default());
                node.add_script(GhostMove::default());
                node.add_script(MovingPlatform::default());
                node.add_script(PlayerController::default());
                node.add_script(RaceGate::default());
                node.add_script(Trigger::default());
            }
        });
        world.run(0.1);
        let expected = if is_reloadable {
            "CameraMovement CameraZone GhostMove MovingPlatform PlayerController RaceGate Trigger"
        } else {
            ""
        };
        assert_eq!(made.lock().unwrap().join(" "), expected);
        assert_eq!(world.graph()[node].script_count(), 7);
    }
}

#[test]
fn a_script_that_is_made_again_keeps_its_settings_its_slot_and_its_neighbours_messages() {
    let mut world = World::new();
    add_reloadable_game(&mut world, |_| {});
    let heard = world.listen::<PlatformEvent>();
    let node = world.find("Listener");
    world.step(TICK);
    let mut platform = MovingPlatform::default();
    *platform.speed = 3.0;
    world.graph_mut()[node].add_script(platform);
    world.drive(node, |_| {});
    world.run(0.5);
    reload(&mut world);
    world.run(0.5);
    assert!((world.position(node).norm() - 3.0).abs() < 1e-3);
    let slot = world.graph()[node].script(1).unwrap();
    assert!(slot.cast::<MovingPlatform>().is_some());
    world.run(3.0);
    assert!(!heard.take().is_empty());
}

#[test]
fn the_plugin_replaces_the_constructors_of_a_game_that_registered_first() {
    let mut world = world_with_no_scripts();
    add_reloadable_game(&mut world, motionkit::register);
    let made_by_game = watch_constructors(&world);
    world.engine.add_plugin(MotionKit::default());
    let deck =
        world.add_pivot(at("Deck", vec3(0.0, 0.0, 0.0)).with_script(MovingPlatform::default()));
    world.run(0.5);
    assert!(world.position(deck).norm() > 0.9);
    assert!(made_by_game.lock().unwrap().is_empty());
}
