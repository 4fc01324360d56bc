//! A ride is swept against the level.

use super::{
    rig::*,
    side_on::*,
    support::{at, vec3, Dim, World, TICK},
};
use fyrox::scene::{
    collider::{BitMask, InteractionGroups},
    rigidbody::RigidBodyType,
};

#[test]
fn a_rider_stops_at_a_wall_that_its_ferry_passes_under() {
    for (dim, kind) in cases() {
        for speed in [0.05, 2.0, 40.0] {
            let mut world = World::new();
            let deck = world.add_side_on_deck(dim, platform(speed, &[[0.0; 3], [3.0, 0.0, 0.0]]));
            world.add_static(dim, [2.0, 1.3], [1.0, 2.0]);
            let hero = world.add_hero(dim, kind, 0.5).node;
            // Physics lets a fast dynamic body sink in for a step.
            let sinks = if KINEMATIC.contains(&kind) {
                0.011
            } else {
                0.01 + speed * TICK
            };
            world.run_watching(3.0 / speed - TICK, |world| {
                assert!(world.position(hero).x < 1.0 + sinks, "at {speed} m/s");
            });
            assert!(world.position(hero).x > 0.95, "at {speed} m/s");
            assert!(world.position(deck).x > 2.0);
        }
    }
}

#[test]
fn it_rides_again_when_the_ferry_turns_back() {
    for (dim, kind) in cases_of(&KINEMATIC) {
        let mut world = World::new();
        world.add_side_on_deck(dim, platform(2.0, &[[0.0; 3], [3.0, 0.0, 0.0]]));
        world.add_static(dim, [2.0, 1.3], [1.0, 2.0]);
        let hero = world.add_hero(dim, kind, 0.0).node;
        world.run(3.0);
        assert_near(world.position(hero), [-2.0, ON_DECK, 0.0], 0.02);
    }
}

#[test]
fn it_slides_along_a_wall_that_it_meets_at_an_angle() {
    for (dim, kind) in cases_of(&KINEMATIC) {
        let mut world = World::new();
        let path = match dim {
            Dim::Two => [[0.0; 3], [3.0, 0.3, 0.0]],
            Dim::Three => [[0.0; 3], [3.0, 0.3, 3.0]],
        };
        let mut script = platform(2.0, &path);
        *script.timing.at_end = motionkit::platform::AtEnd::Stop;
        world.add_side_on_deck(dim, script);
        world.add_static(dim, [11.5, 1.6], [20.0, 2.0]);
        let hero = world.add_hero(dim, kind, 0.0).node;
        world.run(3.0);
        assert_near(world.position(hero), [1.0, ON_DECK + 0.3, path[1][2]], 0.02);
    }
}

#[test]
fn the_momentum_of_a_jump_does_not_take_it_through_a_wall() {
    for (dim, kind) in cases_of(&KINEMATIC) {
        let mut world = World::new();
        world.add_side_on_deck(dim, platform(4.0, &[[0.0; 3], [40.0, 0.0, 0.0]]));
        world.add_static(dim, [6.0, 5.0], [1.0, 8.0]);
        let hero = world.add_hero(dim, kind, 0.0);
        world.run(0.5);
        hero.steer(0.0, 2.0);
        world.run(2.0);
        assert_near(world.position(hero.node), [5.0, ON_DECK + 4.0, 0.0], 0.02);
    }
}

#[test]
fn a_lift_does_not_take_it_through_a_floor_that_it_overhangs() {
    for (dim, kind) in cases_of(&KINEMATIC) {
        let mut world = World::new();
        world.add_side_on_deck(dim, platform(3.0, &[[0.0; 3], [0.0, -9.0, 0.0]]));
        world.add_static(dim, [6.05, -2.0], [4.0, 0.5]);
        let hero = world.add_hero(dim, kind, 3.9).node;
        world.run(2.0);
        assert_near(world.position(hero), [3.9, ON_DECK - 2.0, 0.0], 0.02);
    }
}

#[test]
fn sensors_one_way_walls_and_decks_that_go_along_stop_nobody() {
    for (dim, kind) in cases_of(&KINEMATIC) {
        let mut world = World::new();
        let script = platform(9.0, &[[0.0; 3], [6.0, -8.0, 0.0]]);
        let deck = world.add_side_on_deck(dim, script.clone());
        let beside = at("Beside", vec3(8.0, 0.0, 0.0)).with_script(script);
        world.add_block(
            dim,
            beside,
            RigidBodyType::KinematicPositionBased,
            [8.0, 0.5],
        );
        let walls = [[5.5, -1.0], [8.0, -4.0]].map(|at| world.add_static(dim, at, [1.0; 2]));
        world.make_sensor(walls[0]);
        world.set_solver_groups(walls[1], InteractionGroups::new(BitMask(1), BitMask(0)));
        let hero = world.add_hero(dim, kind, 3.9).node;
        world.assert_keeps([deck, hero], vec3(3.9, ON_DECK, 0.0), 5.0, 0.003);
    }
}
