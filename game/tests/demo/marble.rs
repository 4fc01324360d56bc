//! `Marble` and `Rules`, which scenes of version 0.1 use.

use crate::support::{at, vec3, World};
use fyrox::{
    core::pool::Handle,
    scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    demo::{Marble, MarbleCommand, Rules},
    ghost::GateKind,
    ClockCommand, GhostMove, RaceGate,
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
