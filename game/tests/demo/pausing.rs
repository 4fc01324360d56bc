//! The demo under the message that Escape sends.

use crate::support::{vec3, World};
use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::rigidbody::RigidBody};
use motionkit::{player::PlayerCommand, ClockCommand, GhostMove};

fn order(world: &mut World, command: ClockCommand) {
    world.sender().send_global(command);
    world.run(0.05);
}

fn velocity(world: &World) -> Vector3<f32> {
    let marble = world
        .graph()
        .try_get_of_type::<RigidBody>(world.find("Marble"));
    marble.unwrap().lin_vel()
}

#[test]
fn a_pause_holds_the_marble_the_platforms_and_the_lap_and_stores_no_input() {
    let mut world = World::demo_under_way();
    let (marble, ghost) = (world.find("Marble"), world.find("Ghost"));
    world.send(marble, PlayerCommand::Steer(vec3(0.0, 0.0, 1.0)));
    world.run(1.2);
    order(&mut world, ClockCommand::Pause);
    let state = |world: &World| {
        let places = ["Marble", "Ferry", "Loop 1"].map(|name| world.position(world.find(name)));
        let lap = world.script::<GhostMove>(ghost).recording_time().unwrap();
        (places, velocity(world), lap)
    };
    let before = state(&world);

    world.send(marble, PlayerCommand::Steer(vec3(1.0, 0.0, 0.0)));
    world.send(marble, PlayerCommand::Jump);
    world.run(3.0);
    assert_eq!(state(&world), before);

    order(&mut world, ClockCommand::Resume);
    let after = state(&world);
    assert!((after.1 - before.1).norm() < 1.0, "{after:?}");
    assert!(
        after.0[0].z > before.0[0].z && (0.01..0.1).contains(&(after.2 - before.2)),
        "{after:?}"
    );
}
