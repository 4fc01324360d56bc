//! `ClockCommand::Pause` is a whole pause, and `Resume` undoes exactly that.

use super::{animations::*, busy_scene};
use crate::support::*;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin},
    scene::{
        graph::GraphUpdateSwitches, node::Node, particle_system::ParticleSystem,
        rigidbody::RigidBodyType, sound::Status, Scene,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::{
    trigger::{Action, Effect, TriggerCommand, When},
    ClockCommand::{self, Pause, Resume},
    MotionKit, MovingPlatform, Trigger,
};

/// One second into a game in which everything is under way.
fn game(dim: Dim) -> World {
    let mut world = World::new();
    world.add_pivot(named("Cloud").with_script(MovingPlatform::default()));
    world.add_block(dim, named("Game stone"), RigidBodyType::Dynamic, [1.0; 2]);
    world.add_pivot(named("Game toast").with_lifetime(2.5));
    add_clip(&mut world, "Game clip");
    add_state_machine(&mut world, "Game states");
    add_particles(&mut world, "Game sparks");
    add_sound(&mut world, "Game voice");
    world.run(1.0);
    world
}

/// Takes one tick, which is the first in the new state.
fn order(world: &mut World, command: ClockCommand) {
    world.sender().send_global(command);
    world.step(TICK);
}

/// How far the stone, the clip, the state machine, the lifetime and the sparks have got.
fn progress(world: &World) -> [f32; 5] {
    let height = |name: &str| world.position(world.find(name)).y;
    let sparks = &world.graph()[world.find("Game sparks")];
    let sparks = sparks.cast::<ParticleSystem>().unwrap().particles();
    [
        height("Game stone"),
        height("Game clip pivot"),
        height("Game states pivot"),
        world.graph()[world.find("Game toast")].lifetime().unwrap(),
        sparks.iter().map(|spark| spark.position.y).sum(),
    ]
}

#[track_caller]
fn assert_everything_runs(world: &mut World) {
    let before = progress(world);
    world.run(0.2);
    let after = progress(world);
    assert!(
        before.iter().zip(after).all(|(a, b)| *a != b),
        "{before:?} {after:?}"
    );
    // The engine leaves the original's sources in a copied scene's mixer, ahead of the copy's own.
    assert_eq!(in_mixer(world.graph(), "status").last().unwrap(), "Playing");
}

fn switches(world: &World) -> [bool; 2] {
    [
        *world.graph().physics.enabled,
        *world.graph().physics2d.enabled,
    ]
}

fn set_switches(world: &mut World, [solid, flat]: [bool; 2]) {
    *world.graph_mut().physics.enabled = solid;
    *world.graph_mut().physics2d.enabled = flat;
}

#[test]
fn everything_waits_and_then_goes_on_to_the_bit() {
    for dim in DIMS {
        let [mut paused, mut unpaused] = [game(dim), game(dim)];
        for world in [&mut paused, &mut unpaused] {
            for name in [
                "Game toast",
                "Game clip",
                "Game states machine",
                "Game sparks",
                "Game voice",
            ] {
                let node = world.find(name);
                mark_unmodified(&mut world.graph_mut()[node]);
            }
        }
        let before = progress(&paused);
        let nodes = paused.graph().node_count();
        order(&mut paused, Pause);
        paused.run(3.0);
        assert_eq!(progress(&paused), before);
        assert_eq!(in_mixer(paused.graph(), "status"), ["Paused"]);
        assert_eq!(paused.graph().node_count(), nodes);

        order(&mut paused, Resume);
        unpaused.step(TICK);
        paused.run(1.0);
        unpaused.run(1.0);
        let [paused, unpaused] = [paused, unpaused].map(|it| busy_scene::observe(it.graph(), true));
        assert_eq!(paused, unpaused);
    }
}

#[test]
fn resuming_restores_each_physics_switch_as_it_was() {
    for before in [[true, true], [true, false], [false, true], [false, false]] {
        let mut world = game(Dim::Three);
        set_switches(&mut world, before);
        for command in [Resume, Pause, Pause, Resume, Resume] {
            let expected = if command == Pause { [false; 2] } else { before };
            order(&mut world, command);
            assert_eq!(switches(&world), expected);
        }
    }
}

#[test]
fn the_pause_key_pauses_a_game_whose_2d_physics_is_off() {
    let mut world = game(Dim::Three);
    set_switches(&mut world, [true, false]);
    let toggle = [Action::new(Effect::PauseOrResume, Handle::NONE)];
    let key = fyrox::gui::key::KeyBinding::Some(fyrox::gui::message::KeyCode::Escape);
    let trigger = Trigger::new(When::Key { key }, toggle);
    let trigger = world.add_pivot(named("Pause key").with_script(trigger));
    world.step(TICK);
    for expected in [[false, false], [true, false]] {
        world.send(trigger, TriggerCommand::Fire(Handle::NONE));
        world.run(0.1);
        assert_eq!(switches(&world), expected);
    }
}

#[test]
fn a_switch_that_the_game_sets_during_the_pause_is_the_games() {
    let mut world = game(Dim::Three);
    order(&mut world, Pause);
    *world.graph_mut().physics2d.enabled = false;
    order(&mut world, Resume);
    assert_eq!(switches(&world), [true, false]);

    order(&mut world, Pause);
    *world.graph_mut().physics.enabled = true;
    assert_everything_runs(&mut world);
}

#[test]
fn a_menu_runs_whether_it_opens_with_the_pause_or_during_it() {
    for ticks_later in [0, 30] {
        let mut world = game(Dim::Three);
        let hidden = add_clip(&mut world, "Hidden");
        world.graph_mut()[hidden].set_enabled(false);
        let cursor = world.add_pivot(named("Cursor"));
        let player = world.find("Game clip");
        let blink = clips_of(world.graph_mut(), player).add(rising_clip(cursor));
        clips_of(world.graph_mut(), player)
            .get_mut(blink)
            .set_enabled(false);
        world.run(0.1);
        let before = progress(&world);

        world.sender().send_global(Pause);
        world.run(ticks_later as f32 * TICK);
        add_clip(&mut world, "Spawned");
        add_sound(&mut world, "Click");
        let hint = world.add_pivot(named("Hint").with_lifetime(0.5));
        world.graph_mut()[hidden].set_enabled(true);
        clips_of(world.graph_mut(), player)
            .get_mut(blink)
            .set_enabled(true);
        world.run(1.0);

        for name in ["Spawned pivot", "Hidden pivot", "Cursor"] {
            assert!(world.position(world.find(name)).y > 0.95, "{name}");
        }
        assert!(!world.graph().is_valid_handle(hint));
        assert_eq!(in_mixer(world.graph(), "status"), ["Paused", "Playing"]);
        assert_eq!(progress(&world), before);
    }
}

#[test]
fn music_plays_on_and_what_the_game_stops_or_restarts_is_left_so() {
    let mut world = game(Dim::Three);
    let music = add_sound(&mut world, "Music");
    make_music(world.graph_mut(), music);
    world.run(0.1);
    order(&mut world, Pause);
    assert_eq!(in_mixer(world.graph(), "status"), ["Paused", "Playing"]);

    let [voice, player, toast] = ["Game voice", "Game clip", "Game toast"].map(|it| world.find(it));
    world.graph_mut()[voice].as_sound_mut().stop();
    world.graph_mut()[toast].set_lifetime(None);
    clips_of(world.graph_mut(), player)
        .iter_mut()
        .next()
        .unwrap()
        .rewind();
    world.run(0.5);
    let height = world.position(world.find("Game clip pivot")).y;
    assert!((height - 0.5).abs() < 0.02, "{height}");
    order(&mut world, Resume);
    assert_eq!(world.graph()[voice].as_sound().status(), Status::Stopped);
    assert_eq!(world.graph()[toast].lifetime(), None);
}

#[test]
fn a_clip_waits_although_a_script_sets_its_speed_in_every_tick() {
    let mut world = game(Dim::Three);
    world.drive(world.find("Game clip"), |context| {
        for clip in clips_of(&mut context.scene.graph, context.handle).iter_mut() {
            assert!(clip.is_enabled());
            clip.set_speed(2.0).set_enabled(true);
        }
    });
    let before = progress(&world);
    order(&mut world, Pause);
    world.run(1.0);
    assert_eq!(progress(&world), before);
}

#[test]
fn a_game_that_is_saved_or_copied_during_the_pause_runs() {
    for dim in DIMS {
        let mut world = game(dim);
        let unused = [dim == Dim::Three, dim == Dim::Two];
        set_switches(&mut world, unused);
        order(&mut world, Pause);
        world.run(0.5);
        let path = format!("data/host_paused_{dim:?}.rgs");
        world.save(&path);
        let copy = world.engine.scenes[world.scene].clone_one_to_one().0;
        let loaded = world.read_scene(&path);
        assert_eq!(loaded.graph.node_count(), world.graph().node_count());
        assert_eq!(
            [
                *loaded.graph.physics.enabled,
                *loaded.graph.physics2d.enabled
            ],
            unused
        );
        for scene in [loaded, copy] {
            world.replace_scene(scene);
            assert_everything_runs(&mut world);
            assert_eq!(switches(&world), unused);
        }
    }
}

#[test]
fn a_saved_game_that_had_switched_physics_off_itself_stays_so() {
    let mut world = game(Dim::Three);
    set_switches(&mut world, [false; 2]);
    order(&mut world, Pause);
    world.save("data/host_physics_off.rgs");
    let mut world = World::load("data/host_physics_off.rgs");
    world.run(0.2);
    order(&mut world, Pause);
    order(&mut world, Resume);
    assert_eq!(switches(&world), [false; 2]);
}

/// Passes a message on a few times, and then looks at the scene as a save would.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1b9e44d0-6c2a-47f3-9e85-d3a70f62c8b1")]
struct Relay {
    lifetimes_seen: u32,
}

#[derive(Debug)]
struct Hops(u8);

impl ScriptMessagePayload for Hops {}

impl ScriptTrait for Relay {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        context
            .message_dispatcher
            .subscribe_to::<Hops>(context.handle);
        context.message_sender.send_global(Hops(5));
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref() {
            Some(Hops(0)) => {
                let (_, toast) = context
                    .scene
                    .graph
                    .find_by_name_from_root("Game toast")
                    .unwrap();
                self.lifetimes_seen += u32::from(toast.lifetime().is_some());
            }
            Some(Hops(left)) => context.message_sender.send_global(Hops(left - 1)),
            None => {}
        }
        Ok(())
    }
}

#[test]
fn the_end_of_a_chain_of_messages_sees_nothing_of_the_pause() {
    let mut world = game(Dim::Three);
    order(&mut world, Pause);
    let relay: Handle<Node> = world.add_pivot(named("Relay").with_script(Relay::default()));
    world.run(0.5);
    assert_eq!(world.script::<Relay>(relay).lifetimes_seen, 30);
}

#[test]
fn it_outlasts_ticks_in_which_the_games_own_loop_skips_the_scene() {
    let mut world = game(Dim::Three);
    let before = progress(&world);
    order(&mut world, Pause);
    for paused in [true, true, false] {
        world.step_with(
            TICK,
            GraphUpdateSwitches {
                paused,
                ..Default::default()
            },
        );
    }
    assert_eq!(progress(&world), before);
    order(&mut world, Resume);
    assert_everything_runs(&mut world);
}

#[test]
fn it_holds_while_scripts_wait_for_a_resource() {
    use fyrox::asset::untyped::{ResourceKind, UntypedResource};
    let mut world = game(Dim::Three);
    let mut plugin = MotionKit::default();
    let mut run = |world: &mut World, ticks: usize| {
        for _ in 0..ticks {
            world.as_plugin(TICK, &Default::default(), |mut context| {
                assert!(plugin.update(&mut context).is_ok());
            });
            world.step(TICK);
        }
    };
    let before = progress(&world);
    world.sender().send_global(Pause);
    run(&mut world, 5);
    let mut slow = UntypedResource::new_pending(Uuid::new_v4(), ResourceKind::Embedded);
    world
        .engine
        .resource_manager
        .state()
        .add_resource(&mut slow);
    let menu = world.engine.scenes.add(Scene::new());
    world.engine.register_scripted_scene(menu);
    run(&mut world, 120);
    slow.commit_ok(fyrox::resource::curve::CurveResourceState::default());
    run(&mut world, 30);
    let after = progress(&world);
    assert_ne!(after, before, "the scripts were not held");
    // The plugin learns that scripts are held from the first tick that they miss.
    for index in 0..4 {
        assert!(
            (after[index] - before[index]).abs() < 1.1 * TICK,
            "{before:?} {after:?}"
        );
    }
}
