//! `Marble` and `Rules`, which scenes of version 0.1 use.

use crate::support::{at, vec3, World, TICK};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    keyboard::KeyCode,
    scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{ghost::GateKind, ClockCommand, GhostMove, RaceGate};
use motionkit_demo::{
    first_release::{Marble, MarbleCommand, Rules},
    Demo,
};

/// A floor 30 m long, with a start at z = 2 and a finish at z = 8.
fn old_scene() -> (World, Handle<Node>) {
    let mut world = World::new();
    world.add_box(
        at("Floor", vec3(0.0, -0.5, 10.0)),
        RigidBodyType::Static,
        vec3(6.0, 1.0, 30.0),
    );
    for (kind, z) in [(GateKind::Start, 2.0), (GateKind::Finish, 8.0)] {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        world.add_pivot(at("Gate", vec3(0.0, 0.0, z)).with_script(gate));
    }
    let mut recorder = GhostMove::default();
    *recorder.race.save_best = false;
    let base = at("Marble", vec3(0.0, 0.5, 0.0)).with_script(Marble::default());
    let base = base.with_script(recorder).with_script(Rules::default());
    let marble = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
    world.set_grip(marble, 1.6);
    world.run(0.5);
    (world, marble)
}

fn is_at_start(world: &World, marble: Handle<Node>) -> bool {
    (world.position(marble) - vec3(0.0, 0.5, 0.0)).norm() < 0.05
}

#[test]
fn falling_off_respawns_the_marble_and_gives_up_the_lap() {
    let (mut world, marble) = old_scene();
    world.send(marble, MarbleCommand::Steer(vec3(-0.7, 0.0, 0.7)));
    world.run(1.5);
    assert!(world.script::<GhostMove>(marble).recording_time().is_some());
    world.send(marble, MarbleCommand::Steer(vec3(0.0, 0.0, 0.0)));
    world.run(3.0);
    assert!(is_at_start(&world, marble));
    assert!(world.script::<GhostMove>(marble).recording_time().is_none());
}

#[test]
fn the_marble_jumps_from_the_ground_only() {
    let (mut world, marble) = old_scene();
    let mut highest = 0.0_f32;
    world.run_watching(3.0, |world| {
        world.send(marble, MarbleCommand::Jump);
        highest = highest.max(world.position(marble).y - 0.5);
    });
    assert!((1.0..1.5).contains(&highest), "{highest}");
}

#[test]
fn it_goes_back_three_seconds_after_the_finish_not_counting_a_pause() {
    let (mut world, marble) = old_scene();
    world.send(marble, MarbleCommand::Steer(vec3(0.0, 0.0, 1.0)));
    world.run(1.8);
    world.send(marble, MarbleCommand::Steer(vec3(0.0, 0.0, 0.0)));
    world.sender().send_global(ClockCommand::Pause);
    world.run(5.0);
    world.sender().send_global(ClockCommand::Resume);
    world.run(2.0);
    assert!(!is_at_start(&world, marble));
    world.run(1.5);
    assert!(is_at_start(&world, marble));
}

/// The seconds for which the marble accelerated ahead, when `key` is down for `ticks`.
fn seconds_steered(key: KeyCode, ticks: usize) -> f32 {
    let mut world = World::new();
    let keys = world.keys();
    *world.graph_mut().physics.gravity = Default::default();
    // In the air a marble keeps its speed, and steers with 0.4 of its acceleration.
    let mut script = Marble::default();
    *script.acceleration = 1.0 / 0.4;
    let base = at("Marble", vec3(0.0, 0.0, 0.0)).with_script(script);
    let marble = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
    world.run(0.1);
    keys.down(key);
    world.run(ticks as f32 * TICK);
    keys.up(key);
    world.run(0.5);
    world.graph()[marble].as_rigid_body().lin_vel().z
}

#[test]
fn a_tap_within_one_frame_steers_and_a_held_key_stops_when_it_is_let_go() {
    assert!((seconds_steered(KeyCode::KeyW, 0) - 0.12).abs() < 0.02);
    assert!((seconds_steered(KeyCode::ArrowDown, 0) + 0.12).abs() < 0.02);
    assert!((seconds_steered(KeyCode::KeyW, 2) - 2.0 * TICK).abs() < 1e-6);
}

#[test]
fn a_sample_saved_by_the_first_release_keeps_its_scripts_and_plays() {
    let mut world = World::new();
    world.engine.add_plugin(Demo::default());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/first_release.rgs");
    world.replace_scene(world.read_scene(path));
    for node in world.graph_mut().linear_iter_mut() {
        if let Some(recorder) = node.try_get_script_mut::<GhostMove>() {
            *recorder.race.save_best = false;
        }
    }
    let keys = world.keys();
    let marble = world.find("Marble");
    assert_eq!(*world.script::<Marble>(marble).speed, 6.0);
    assert!(world
        .graph()
        .linear_iter()
        .any(|node| node.has_script::<Rules>()));
    let start = world.position(marble);
    keys.down(KeyCode::KeyW);
    world.run(1.0);
    assert!((world.position(marble) - start).norm() > 3.0);
    keys.up(KeyCode::KeyW);
    keys.tap(KeyCode::Backspace);
    world.run(0.5);
    assert!((world.position(marble) - start).norm() < 0.1);
}
