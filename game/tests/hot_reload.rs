//! The engine's real reload, with a game that is rebuilt in place instead of read from a library.
//! The engine tells games apart by package name, so this must not be in the package `motionkit`.

use crate::support::{self, at, vec3, World};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::ApplicationLoopController,
    plugin::{error::GameResult, DynamicPlugin, Plugin, PluginRegistrationContext},
    script::constructor::ScriptConstructorContainer,
};
use motionkit::{MotionKit, MovingPlatform};
use std::cell::Cell;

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

/// Where a default platform is after 1 s, with two reloads on the way.
fn travel_across_reloads(mut world: World, register: fn(&ScriptConstructorContainer)) -> f32 {
    support::enter_scratch_folder();
    let index = world.engine.plugins().len();
    world
        .engine
        .add_dynamic_plugin_custom(Reloadable(HostGame { register }));
    let platform =
        world.add_pivot(at("Deck", vec3(0.0, 0.0, 0.0)).with_script(MovingPlatform::default()));
    for _ in 0..2 {
        world.run(0.5);
        let running = Cell::new(true);
        let controller = ApplicationLoopController::Headless { running: &running };
        world
            .engine
            .reload_plugin(index, 0.0, controller, &mut 0.0)
            .unwrap();
    }
    world.position(platform).norm()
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
