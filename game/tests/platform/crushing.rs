//! What a platform does about a body that it would crush.

use super::{
    rig::*,
    support::{at, vec3, World},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    platform::{Facing, FromWaypoints, OnCrush, PlatformEvent},
    MovingPlatform,
};

fn careful(mut script: MovingPlatform, on_crush: OnCrush) -> MovingPlatform {
    *script.riders.on_crush = on_crush;
    script
}

fn highest(world: &mut World, deck: Handle<Node>, seconds: f32) -> f32 {
    let mut highest = f32::MIN;
    world.run_watching(seconds, |world| {
        highest = highest.max(world.position(deck).y)
    });
    highest
}

#[test]
fn a_lift_stops_short_of_crushing_its_stack_and_goes_on_when_clear() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    let ceiling = world.add_wall([0.0, 6.75, 0.0], [20.0, 1.0, 20.0]);
    let deck = world.add_deck(careful(lift(3.0), OnCrush::Stop));
    let stack = [0.0, 1.0].map(|level| world.add_crate(0.0, ON_DECK + level, 0.0));
    world.assert_carried(deck, &stack, 4.0);
    assert!((3.9..=4.005).contains(&world.position(deck).y));
    assert_eq!(words(&heard), ["on", "on", "blocked"]);
    world.graph_mut().remove_node(ceiling);
    world.assert_carried(deck, &stack, 1.0);
    assert!(world.position(deck).y > 6.8);
}

#[test]
fn a_lift_turns_back_or_pushes_on_as_it_is_set() {
    for (on_crush, top, blocks) in [(OnCrush::Reverse, 5.0, 2), (OnCrush::PushOn, 10.0, 0)] {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        world.add_wall([0.0, 6.75, 0.0], [20.0, 1.0, 20.0]);
        let deck = world.add_deck(careful(lift(3.0), on_crush));
        world.add_crate(0.0, ON_DECK, 0.0);
        assert!((top - 0.1..=top + 0.005).contains(&highest(&mut world, deck, 6.0)));
        let blocked = words(&heard).into_iter().filter(|word| word == "blocked");
        assert_eq!(blocked.count(), blocks);
    }
}

#[test]
fn a_descending_deck_stops_above_a_body_or_a_character() {
    for kind in [
        RigidBodyType::Dynamic,
        RigidBodyType::KinematicPositionBased,
    ] {
        let mut world = World::new();
        world.add_wall([0.0, -6.5, 0.0], [20.0, 1.0, 20.0]);
        let victim = world.add_box(
            at("Victim", vec3(1.0, -5.5, 0.0)),
            kind,
            vec3(1.0, 1.0, 1.0),
        );
        let script = platform(8.0, &[[0.0; 3], [0.0, -5.7, 0.0]]);
        let deck = world.add_deck(careful(script, OnCrush::Stop));
        world.run(4.0);
        assert!(
            (-4.755..-4.55).contains(&world.position(deck).y),
            "{kind:?}"
        );
        assert_near(world.position(victim), [1.0, -5.5, 0.0], CENTIMETRE);
    }
}

#[test]
fn a_crate_is_pushed_along_the_floor_until_it_meets_the_wall() {
    let mut world = World::new();
    let floor = world.add_wall([0.0, -0.75, 0.0], [60.0, 1.0, 60.0]);
    world.add_wall([12.5, 1.0, 0.0], [1.0, 4.0, 20.0]);
    let deck = world.add_deck(careful(ferry(2.0), OnCrush::Stop));
    let victim = world.add_crate(6.0, 0.25, 0.0);
    world.set_friction(&[floor, victim], 0.4);
    world.run(6.0);
    assert!((6.9..7.01).contains(&world.position(deck).x));
    assert!((11.4..11.51).contains(&world.position(victim).x));
}

#[test]
fn a_rider_that_is_merely_scraped_off_blocks_nothing() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    world.add_wall([3.0, 1.5, 0.0], [1.0, 2.0, 10.0]);
    let deck = world.add_deck(careful(ferry(2.0), OnCrush::Stop));
    world.add_crate(0.0, ON_DECK, 0.0);
    world.run(5.0);
    assert_near(world.position(deck), [10.0, 0.0, 0.0], 0.001);
    assert!(!words(&heard).contains(&"blocked".to_owned()));
}

#[test]
fn a_hinged_door_stops_at_a_crate_against_the_wall() {
    let mut world = World::new();
    world.add_wall([0.0, -1.0, 0.0], [20.0, 1.0, 20.0]);
    world.add_wall([-0.5, 1.0, -5.2], [1.0, 4.0, 10.0]);
    let mut script = platform(1.0, &[[0.0; 3]; 2]);
    script.waypoints[1].rotation = yaw(88.0);
    *script.rotation.facing = Facing::FromWaypoints(FromWaypoints::default());
    let base = at("Door", vec3(0.0, 0.6, 0.0)).with_script(careful(script, OnCrush::Stop));
    let kind = RigidBodyType::KinematicPositionBased;
    let door = world.add_box(base, kind, vec3(4.0, 2.0, 0.1));
    world.collider(door).set_position(vec3(2.0, 0.0, 0.0));
    let victim = world.add_crate(0.501, 0.0, -3.5);
    world.set_friction(&[victim], 2.0);
    world.run(3.0);
    let open = degrees_between(world.pose(door).rotation, yaw(0.0));
    assert!((65.0..73.0).contains(&open), "{open}");
    assert_near(world.position(victim), [0.5, 0.0, -3.5], 0.05);
}
