//! Riders stay where they stand.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use motionkit::{
    platform::{AlongPath, Facing},
    MovingPlatform,
};

fn slanted_loop(speed: f32) -> MovingPlatform {
    let points = [
        [0.0; 3],
        [9.0, 3.0, 2.0],
        [7.0, -2.0, 11.0],
        [-3.0, 1.0, 6.0],
    ];
    let mut script = platform(speed, &points);
    *script.looped = true;
    script
}

fn winding(speed: f32) -> MovingPlatform {
    let mut script = slanted_loop(speed);
    *script.path.smooth = true;
    *script.rotation.facing = Facing::AlongPath(AlongPath::default());
    script
}

/// Run with `--nocapture` for the table.
fn ten_minutes(name: &str, script: fn(f32) -> MovingPlatform) {
    let mut worst = 0.0_f32;
    for speed in [0.02, 2.0, 20.0] {
        let mut row = format!("{name} at {speed} m/s, slip in mm:");
        for (friction, uneven) in [(0.0, false), (0.0, true), (1.0, false), (1.0, true)] {
            let mut world = World::new();
            let deck = world.add_deck(script(speed));
            let rider = world.add_crate(1.0, ON_DECK, -0.5);
            world.set_friction(&[deck, rider], friction);
            // A deck that faces along its path turns to it at the start; the crate lands where it is.
            world.step(TICK);
            let ticks = uneven_ticks().map(|dt| if uneven { dt } else { TICK });
            let slip = world.slip(deck, &[rider], 600.0, ticks);
            row += &format!(" {:.1}", slip * 1e3);
            worst = worst.max(slip);
        }
        println!("{row}");
    }
    assert!(worst < 0.003, "{worst} m");
}

#[test]
fn a_crate_keeps_its_place_on_a_ferry_for_ten_minutes() {
    ten_minutes("ferry", ferry);
}

#[test]
fn a_crate_keeps_its_place_on_a_slanted_loop_for_ten_minutes() {
    ten_minutes("slanted loop", slanted_loop);
}

#[test]
fn a_crate_keeps_its_place_on_a_turning_deck_for_ten_minutes() {
    ten_minutes("turning deck", winding);
}

#[test]
fn every_shape_is_carried_from_the_first_tick() {
    let shapes = [
        ColliderShape::ball(0.5),
        ColliderShape::capsule_y(0.2, 0.3),
        ColliderShape::cylinder(0.5, 0.5),
        ColliderShape::cone(0.5, 0.5),
    ];
    for shape in shapes {
        for friction in [0.0, 1.0] {
            let mut world = World::new();
            let deck = world.add_deck(slanted_loop(8.0));
            let base = at("Rider", vec3(1.0, ON_DECK, 1.0));
            let rider = world.add_body(base, RigidBodyType::Dynamic, shape.clone());
            let is_capsule = matches!(shape, ColliderShape::Capsule(_));
            world.body(rider).lock_rotations(is_capsule);
            world.set_friction(&[deck, rider], friction);
            println!("{shape:?}, friction {friction}");
            world.assert_carried(deck, &[rider], 60.0);
        }
    }
}

#[test]
fn a_stack_is_carried_whole() {
    for friction in [0.0, 1.0] {
        for script in [slanted_loop(6.0), turntable(60.0)] {
            let mut world = World::new();
            let stack = [2.0, 0.0, 1.0].map(|level| world.add_crate(2.0, ON_DECK + level, 0.0));
            let deck = world.add_deck(script);
            world.set_friction(&[&[deck], &stack[..]].concat(), friction);
            println!("friction {friction}");
            world.assert_carried(deck, &stack, 61.0);
        }
    }
}

#[test]
fn crates_placed_by_eye_a_little_too_high_still_ride_from_the_first_tick() {
    for friction in [0.0, 1.0] {
        let mut world = World::new();
        let stack = [1.11, 0.06].map(|above| world.add_crate(0.0, ON_DECK + above, 0.0));
        let deck = world.add_deck(platform(10.0, &[[0.0; 3], [40.0, -30.0, 0.0]]));
        world.set_friction(&[deck, stack[0], stack[1]], friction);
        world.run(2.0);
        assert_near(
            world.place_on(deck, stack[0]),
            [0.0, ON_DECK + 1.0, 0.0],
            CENTIMETRE,
        );
        assert_near(
            world.place_on(deck, stack[1]),
            [0.0, ON_DECK, 0.0],
            CENTIMETRE,
        );
    }
}

#[test]
fn a_hitch_of_a_fifth_of_a_second_does_not_shift_a_rider() {
    for friction in [0.0, 1.0] {
        for script in [slanted_loop(10.0), turntable(90.0)] {
            let mut world = World::new();
            let deck = world.add_deck(script);
            let rider = world.add_crate(3.0, ON_DECK, 0.0);
            world.set_friction(&[deck, rider], friction);
            let ticks = (1..).map(|tick| if tick % 50 == 0 { 0.2 } else { TICK });
            let slip = world.slip(deck, &[rider], 60.0, ticks);
            assert!(slip < CENTIMETRE, "friction {friction}: {slip} m");
        }
    }
}

#[test]
fn a_ball_that_rolls_across_a_turntable_keeps_to_its_line() {
    let mut world = World::new();
    let deck = world.add_deck(turntable(60.0));
    let base = at("Ball", vec3(-3.0, ON_DECK, 1.0));
    let ball = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
    world.set_friction(&[deck, ball], 1.0);
    world.body(ball).set_lin_vel(vec3(0.0, 0.0, -0.5));
    world.body(ball).set_ang_vel(vec3(-1.0, 0.0, 0.0));
    world.run(6.0);
    assert_near(world.place_on(deck, ball), [-3.0, ON_DECK, -2.0], 0.2);
}

#[test]
fn damping_does_not_drag_a_rider_off() {
    let mut world = World::new();
    let mut script = slanted_loop(6.0);
    *script.rotation.spin = vec3(0.0, 40.0, 0.0);
    let deck = world.add_deck(script);
    let rider = world.add_crate(2.0, ON_DECK, 0.0);
    world.body(rider).set_lin_damping(3.0);
    world.body(rider).set_ang_damping(3.0);
    world.assert_carried(deck, &[rider], 30.0);
}

#[test]
fn a_rider_whose_origin_is_not_its_centre_turns_with_the_deck() {
    let mut world = World::new();
    let deck = world.add_deck(turntable(90.0));
    let rider = world.add_crate(1.0, 0.25, 0.0);
    world.collider(rider).set_position(vec3(1.5, 0.5, 0.5));
    world.assert_carried(deck, &[rider], 30.5);
}

#[test]
fn riders_are_carried_far_from_the_origin() {
    for friction in [0.0, 1.0] {
        let mut world = World::new();
        let deck = world.add_deck_at("Deck", vec3(900.0, 0.0, -700.0), slanted_loop(0.7));
        let rider = world.add_crate(901.0, ON_DECK, -700.0);
        world.set_friction(&[deck, rider], friction);
        world.assert_carried(deck, &[rider], 120.0);
    }
}

#[test]
fn a_crate_that_lands_on_a_moving_deck_stays_where_it_landed() {
    for friction in [0.0, 1.0] {
        let mut world = World::new();
        let deck = world.add_deck(ferry(3.0));
        let rider = world.add_crate(1.0, ON_DECK + 0.6, 0.0);
        world.set_friction(&[deck, rider], friction);
        world.run(1.0);
        assert!(world.place_on(deck, rider).x > -0.3, "friction {friction}");
        world.assert_carried(deck, &[rider], 20.0);
    }
}

#[test]
fn a_platform_made_in_mid_game_carries_the_crate_made_with_it() {
    let mut world = World::new();
    world.add_deck_at("Old", vec3(0.0, -50.0, 0.0), ferry(1.0));
    world.run(1.0);
    let deck = world.add_deck(slanted_loop(10.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.assert_carried(deck, &[rider], 10.0);
}

#[test]
fn a_fixed_physics_step_that_differs_from_the_tick_does_no_harm() {
    let mut world = World::new();
    world.graph_mut().physics.integration_parameters.dt = Some(0.01);
    let deck = world.add_deck(slanted_loop(5.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.assert_carried(deck, &[rider], 10.0);
}

#[test]
fn a_rider_with_continuous_collision_detection_is_carried() {
    let mut world = World::new();
    let deck = world.add_deck(slanted_loop(12.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.body(rider).enable_ccd(true);
    world.assert_carried(deck, &[rider], 20.0);
}
