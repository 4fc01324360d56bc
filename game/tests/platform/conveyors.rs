//! A deck whose surface moves.

use super::{
    rig::*,
    side_on::*,
    support::{at, switch_physics, vec3, velocity_of, Dim, World, DIMS, TICK},
};
use fyrox::scene::rigidbody::RigidBodyType;
use motionkit::{platform::PlatformCommand, MovingPlatform};

fn belt(speed: f32) -> MovingPlatform {
    let mut script = platform(1.0, &[[0.0; 3]]);
    *script.riders.conveyor = vec3(speed, 0.0, 0.0);
    script
}

#[test]
fn every_rider_goes_at_the_belts_speed_whatever_its_friction_and_the_deck_stays() {
    for (dim, kind) in cases() {
        for (speed, friction) in [(2.0, 0.0), (2.0, 1.0), (0.03, 1.0)] {
            let mut world = World::new();
            let deck = world.add_side_on_deck(dim, belt(speed));
            let hero = world.add_hero(dim, kind, -3.0).node;
            for body in [deck, hero] {
                world.set_grip(body, friction);
            }
            let mut seconds = 0.0;
            for tick in uneven_ticks().take(150) {
                world.step(tick);
                seconds += tick;
                let goal = [speed * seconds - 3.0, ON_DECK, 0.0];
                assert_near(world.position(hero), goal, CENTIMETRE);
                assert_near(world.graph()[deck].global_position(), [0.0; 3], 1e-5);
            }
        }
    }
}

#[test]
fn a_belt_on_a_lift_runs_along_the_decks_own_axis() {
    let mut world = World::new();
    let mut script = lift(1.0);
    *script.riders.conveyor = vec3(1.0, 0.0, 0.0);
    let deck = world.add_deck(script);
    world.graph_mut()[deck].set_rotation(yaw(90.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.run(2.0);
    assert_near(
        world.position(rider),
        [0.0, ON_DECK + 2.0, -2.0],
        CENTIMETRE,
    );
}

#[test]
fn a_crate_goes_from_belt_to_belt_and_off_the_end_at_its_speed() {
    for dim in DIMS {
        let mut world = World::new();
        world.add_side_on_deck(dim, belt(2.0));
        let next = at("Next", vec3(8.0, -0.02, 0.0)).with_script(belt(4.0));
        world.add_block(dim, next, RigidBodyType::KinematicPositionBased, [8.0, 0.5]);
        let rider = world.add_hero(dim, Kind::Crate, 0.0).node;
        world.run(3.5);
        assert!((velocity_of(world.graph(), rider).x - 4.0).abs() < 0.1);
        world.run(1.5);
        assert!(world.position(rider).x > 13.0 && world.position(rider).y < 0.0);
    }
}

#[test]
fn it_stops_with_the_game_and_the_platform_and_reverses() {
    for (dim, kind) in cases() {
        let mut world = World::new();
        let deck = world.add_side_on_deck(dim, belt(2.0));
        let hero = world.add_hero(dim, kind, 0.0).node;
        for physics in [true, false, true] {
            switch_physics(world.graph_mut(), physics);
            world.run(0.5);
        }
        assert_near(world.position(hero), [2.0, ON_DECK, 0.0], CENTIMETRE);
        world.send(deck, PlatformCommand::Pause);
        world.run(1.0);
        let paused_at = 2.0 + 2.0 * TICK;
        assert_near(world.position(hero), [paused_at, ON_DECK, 0.0], CENTIMETRE);
        world.send(deck, PlatformCommand::Reverse);
        world.send(deck, PlatformCommand::Start);
        world.run(1.0 + TICK);
        let goal = [paused_at - 2.0, ON_DECK, 0.0];
        assert_near(world.position(hero), goal, CENTIMETRE);
    }
}

#[test]
fn a_saved_game_does_not_double_a_riders_speed() {
    let mut world = World::new();
    world.add_deck(belt(2.0));
    let rider = world.add_crate(-3.0, ON_DECK, 0.0);
    world.run(1.0);
    world.save("data/platform_belt.rgs");
    let mut world = World::load("data/platform_belt.rgs");
    world.run(1.0);
    assert_near(world.position(rider), [1.0, ON_DECK, 0.0], CENTIMETRE);
}

#[test]
fn a_bad_velocity_gets_one_message_and_a_good_belt_none() {
    for (speed, messages) in [(2.0, 0), (f32::NAN, 1), (1e20, 1)] {
        let (mut world, mut script) = (World::new(), belt(speed));
        if messages > 0 {
            *script.rotation.spin = vec3(0.0, 1.0, 0.0);
        }
        let name = format!("Belt at {speed}");
        world.add_deck_at(&name, vec3(0.0, 0.0, 0.0), script);
        let rider = world.add_hero(Dim::Three, Kind::Crate, 0.0).node;
        world.run(0.5);
        assert_eq!(world.log.warnings(&name).len(), messages);
        let x = if messages > 0 { 0.0 } else { 1.0 };
        assert_near(world.position(rider), [x, ON_DECK, 0.0], CENTIMETRE);
    }
}
