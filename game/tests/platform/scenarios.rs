//! Faults that users of other engines report.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{core::algebra::UnitQuaternion, scene::rigidbody::RigidBodyType};
use motionkit::platform::{AlongPath, AtEnd, Facing, PlatformCommand, PlatformEvent};

#[test]
fn a_rider_does_not_slip_at_reversals_whichever_was_made_first() {
    for rider_first in [false, true] {
        let mut world = World::new();
        let early = rider_first.then(|| world.add_crate(0.0, ON_DECK, 0.0));
        let deck = world.add_deck(ferry(5.0));
        let rider = early.unwrap_or_else(|| world.add_crate(0.0, ON_DECK, 0.0));
        world.assert_carried(deck, &[rider], 101.0);
    }
}

#[test]
fn a_lift_with_instant_stops_neither_bounces_nor_throws_its_rider() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    let mut script = lift(6.0);
    script.waypoints.iter_mut().for_each(|stop| stop.wait = 0.5);
    let deck = world.add_deck(script);
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.assert_carried(deck, &[rider], 88.0);
    assert_eq!(boardings(&heard), ["on"]);
}

#[test]
fn a_rider_keeps_its_radius_on_a_turntable_and_turns_with_it() {
    for (spin, friction) in [(90.0, 0.0), (-90.0, 0.0), (90.0, 1.0), (-90.0, 1.0)] {
        let mut world = World::new();
        println!("{spin} degrees a second, friction {friction}");
        let deck = world.add_deck(turntable(spin));
        let rider = world.add_crate(3.0, ON_DECK, 0.0);
        world.set_friction(&[deck, rider], friction);
        world.run_watching(60.0, |world| {
            assert_near(world.place_on(deck, rider), [3.0, ON_DECK, 0.0], CENTIMETRE);
            let [deck, rider] = [deck, rider].map(|node| world.graph()[node].look_vector());
            assert!(deck.angle(&rider).to_degrees() < 0.5, "{deck:?} {rider:?}");
        });
        world.run(0.5);
        assert!(degrees_between(world.pose(deck).rotation, yaw(spin / 2.0)) < 0.01);
    }
}

#[test]
fn a_rider_is_left_behind_gently_when_the_path_wraps() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    let mut script = platform(2.0, &[[0.0; 3], [20.0, 0.0, 0.0]]);
    *script.timing.at_end = AtEnd::Restart;
    let deck = world.add_deck(script);
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.set_friction(&[deck, rider], 1.0);
    world.run_watching(11.0, |world| {
        assert!(world.body(rider).lin_vel().xz().norm() <= 2.001);
    });
    assert_near(world.position(deck), [2.0, 0.0, 0.0], 0.001);
    assert!(world.position(rider).x > 19.9);
    assert_eq!(words(&heard), ["on", "reached 1", "reached 0", "off"]);
}

#[test]
fn a_body_that_brushes_the_side_is_no_rider() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    world.add_wall([0.0, -0.75, 0.0], [60.0, 1.0, 60.0]);
    world.add_deck(ferry(2.0));
    let bystander = world.add_crate(3.0, 0.25, 4.499);
    world.run(5.0);
    assert!(boardings(&heard).is_empty());
    assert_near(world.position(bystander), [3.0, 0.25, 4.499], 0.05);
}

#[test]
fn rotation_depends_on_the_place_and_not_on_history() {
    let points = [[0.0; 3], [6.0, 2.0, 0.0], [6.0, -1.0, 6.0], [0.0, 3.0, 7.0]];
    for smooth in [false, true] {
        let mut script = platform(5.0, &points);
        let mut along = AlongPath::default();
        along.upright = false;
        *script.rotation.facing = Facing::AlongPath(along);
        (*script.looped, *script.path.smooth) = (true, smooth);
        let after = |laps: f64| -> UnitQuaternion<f32> {
            let mut world = World::new();
            let node = world.add_pivot(at("Car", vec3(0.0, 0.0, 0.0)).with_script(script.clone()));
            let period = script.route(world.graph(), node).period();
            world.step(0.0);
            if laps < 0.0 {
                world.send(node, PlatformCommand::Reverse);
                world.step(0.0);
            }
            let mut left = laps.abs() * period;
            while left > 1e-7 {
                let (dt, before) = (TICK.min(left as f32), world.pose(node).rotation);
                world.step(dt);
                left -= f64::from(dt);
                assert!(degrees_between(before, world.pose(node).rotation) < 8.0);
            }
            world.pose(node).rotation
        };
        let direct = after(0.25);
        assert!(degrees_between(direct, after(0.0)) > 20.0);
        assert!(degrees_between(direct, after(100.25)) < 0.01);
        assert!(degrees_between(direct, after(-0.75)) < 0.01);
    }
}

#[test]
fn changing_speed_does_not_make_it_jump() {
    for by_message in [false, true] {
        let mut world = World::new();
        let deck = world.add_deck(ferry(2.0));
        world.run(1.0);
        if by_message {
            world.send(deck, PlatformCommand::SetSpeed(6.0));
            world.step(0.0);
        } else {
            *world.platform(deck).speed = 6.0;
        }
        let mut last = world.position(deck);
        world.run_watching(1.0, |world| {
            let step = world.position(deck) - last;
            assert!(step.norm() / TICK < 6.001);
            last += step;
        });
        assert_near(last, [8.0, 0.0, 0.0], 0.001);
    }
}

#[test]
fn a_jump_straight_up_lands_on_the_same_spot() {
    for friction in [0.0, 1.0] {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let deck = world.add_deck(platform(4.0, &[[0.0; 3], [40.0, 0.0, 0.0]]));
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.set_friction(&[deck, rider], friction);
        world.run(1.0);
        world.body(rider).set_lin_vel_y(5.0);
        world.run(0.5);
        assert!(world.place_on(deck, rider).y > 1.9);
        world.run(3.0);
        assert_near(world.place_on(deck, rider), [0.0, ON_DECK, 0.0], 0.05);
        assert_eq!(boardings(&heard), ["on", "off", "on"]);
    }
}

#[test]
fn a_crate_that_straddles_two_decks_moves_once() {
    for friction in [0.0, 1.0] {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let left = world.add_deck_at("Left", vec3(0.0, 0.0, -4.0), ferry(3.0));
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        let right = world.add_deck_at("Right", vec3(0.0, 0.0, 4.0), ferry(3.0));
        world.set_friction(&[left, right, rider], friction);
        world.assert_carried(left, &[rider], 30.0);
        assert_eq!(boardings(&heard), ["on"]);
    }
}

#[test]
fn a_sleeping_rider_goes_along_from_the_first_tick() {
    let mut world = World::new();
    let mut script = platform(4.0, &[[0.0; 3], [0.0, -10.0, 0.0]]);
    script.waypoints[0].wait = 10.0;
    let deck = world.add_deck(script);
    let stack = [0.0, 1.0].map(|level| world.add_crate(0.0, ON_DECK + level, 0.0));
    world.run(9.9);
    assert!(stack.iter().all(|&rider| world.body(rider).is_sleeping()));
    world.assert_carried(deck, &stack, 2.0);
    assert_eq!(
        world.body(deck).body_type(),
        RigidBodyType::KinematicPositionBased
    );
}
