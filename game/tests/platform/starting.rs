//! Platforms that start away from where they were placed.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::pool::Handle,
    scene::{collider::BitMask, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{platform::PlatformEvent, CameraMovement, MovingPlatform};

/// It starts at the far end, 10 m along X.
fn half_done(speed: f32) -> MovingPlatform {
    let mut script = ferry(speed);
    *script.timing.start_offset = 0.5;
    script
}

#[test]
fn a_stack_and_a_character_go_with_it_to_its_start() {
    let mut turned = platform(3.0, &[[0.0, 7.0, 30.0], [9.0, 7.0, 30.0]]);
    (*turned.rotation.spin, *turned.timing.start_offset) = (vec3(0.0, 10.0, 0.0), 0.3);
    for (script, deck_first) in [(half_done(20.0), true), (turned, false)] {
        let mut world = World::new();
        let early = deck_first.then(|| world.add_deck(script.clone()));
        let stack = [2.0, 1.0, 0.0].map(|level| world.add_crate(2.0, ON_DECK + level, 1.0));
        let kind = RigidBodyType::KinematicPositionBased;
        let base = at("Character", vec3(-2.0, ON_DECK + 0.02, 0.0));
        let character = world.add_box(base, kind, vec3(1.0, 1.0, 1.0));
        let deck = early.unwrap_or_else(|| world.add_deck(script));
        let heard = world.listen::<PlatformEvent>();
        let riders = [stack[0], stack[1], stack[2], character];
        world.assert_carried(deck, &riders, 2.2);
        assert_eq!(boardings(&heard), ["on"; 4]);
    }
}

#[test]
fn it_leaves_what_does_not_ride() {
    let mut world = World::new();
    let mut script = half_done(0.1);
    *script.riders.groups = BitMask(1);
    world.add_deck(script);
    world.add_wall([-7.9, 0.0, 0.0], [8.0, 0.5, 8.0]);
    let ashore = world.add_crate(-4.3, ON_DECK, 0.0);
    let high = world.add_crate(0.0, 3.0, 0.0);
    let stranger = world.add_crate(2.0, ON_DECK, 0.0);
    let mut groups = world.collider(stranger).collision_groups();
    groups.memberships = BitMask(2);
    world.collider(stranger).set_collision_groups(groups);
    world.step(TICK);
    assert_near(world.position(ashore), [-4.3, ON_DECK, 0.0], CENTIMETRE);
    assert_near(world.position(high), [0.0, 3.0, 0.0], CENTIMETRE);
    assert_near(world.position(stranger), [2.0, ON_DECK, 0.0], CENTIMETRE);
}

#[test]
fn a_body_on_a_floor_that_the_deck_was_left_sunk_in_stays() {
    for floor_top in [0.0, 0.25] {
        let mut world = World::new();
        world.add_deck(half_done(0.1));
        world.add_wall([0.0, floor_top - 0.5, 0.0], [6.0, 1.0, 6.0]);
        let bystander = world.add_crate(0.0, floor_top + 0.5, 0.0);
        world.run(0.5);
        assert_near(
            world.position(bystander),
            [0.0, floor_top + 0.5, 0.0],
            CENTIMETRE,
        );
    }
}

#[test]
fn a_body_placed_where_it_will_start_rides_too() {
    let mut world = World::new();
    let deck = world.add_deck(half_done(2.0));
    let rider = world.add_crate(10.0, ON_DECK, 0.0);
    world.run(2.0);
    assert_near(world.position(deck), [6.0, 0.0, 0.0], 1e-4);
    assert_near(world.position(rider), [6.0, ON_DECK, 0.0], CENTIMETRE);
}

#[test]
fn of_two_cars_placed_in_one_spot_the_one_that_stays_keeps_the_rider() {
    for lender_first in [false, true] {
        let mut world = World::new();
        let track = || platform(2.0, &[[0.0; 3], [40.0, 0.0, 0.0]]);
        let early = lender_first.then(|| world.add_deck(track()));
        let borrower = world.add_deck(half_done(2.0));
        let lender = early.unwrap_or_else(|| world.add_deck(track()));
        *world.platform(borrower).path.borrow_from = lender;
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.assert_carried(lender, &[rider], 2.0);
    }
}

#[test]
fn a_lift_on_a_ship_takes_its_rider_to_the_ships_start() {
    for (ship_first, lift_offset) in [(false, 0.0), (true, 0.0), (false, 0.2), (true, 0.2)] {
        let mut world = World::new();
        let deck = world.add_deck_on_ship(lift(2.0), half_done(3.0), ship_first);
        *world.platform(deck).timing.start_offset = lift_offset;
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.assert_carried(deck, &[rider], 1.0);
        let height = 2.0 + 20.0 * lift_offset;
        assert_near(world.position(deck), [7.0, height, 0.0], 3.0 * TICK * 3.1);
    }
}

#[test]
fn a_camera_keeps_the_offset_that_it_was_placed_at_in_either_script_order() {
    for camera_first in [false, true] {
        let mut world = World::new();
        let add_camera = |world: &mut World| -> Handle<Node> {
            let base = at("Camera", vec3(0.0, 3.0, -6.0));
            world.add_pivot(base.with_script(CameraMovement::default()))
        };
        let early = camera_first.then(|| add_camera(&mut world));
        world.add_deck(half_done(0.001));
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.graph_mut()[rider].set_tag("Player".into());
        let camera = early.unwrap_or_else(|| add_camera(&mut world));
        world.run(0.1);
        assert_near(world.position(camera), [10.0, 3.0, -6.0], CENTIMETRE);
    }
}

#[test]
fn one_that_is_made_in_mid_game_starts_there_too() {
    for other_is_solid in [false, true] {
        let mut world = World::new();
        let (far, other) = (vec3(0.0, 0.0, 50.0), ferry(1.0));
        match other_is_solid {
            true => world.add_deck_at("Other", far, other),
            false => world.add_pivot(at("Other", far).with_script(other)),
        };
        world.run(0.5);
        let deck = world.add_deck(half_done(0.01));
        world.step(TICK);
        assert_near(world.position(deck), [10.0, 0.0, 0.0], 1e-3);
    }
}
