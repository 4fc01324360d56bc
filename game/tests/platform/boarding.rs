//! Only what really stands on a deck rides it.

use super::{
    rig::*,
    side_on::*,
    support::{
        apply_force, at, set_velocity, vec3, velocity_of, world_position, World, DIMS, TICK,
    },
};
use fyrox::scene::{
    collider::{BitMask, InteractionGroups},
    rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased, KinematicVelocityBased},
};
use motionkit::platform::{AtEnd, PlatformCommand, PlatformEvent, Start, WhenRidden};

fn long_ferry(speed: f32) -> motionkit::MovingPlatform {
    platform(speed, &[[0.0; 3], [90.0, 0.0, 0.0]])
}

#[test]
fn a_ferry_does_not_take_an_idle_door_that_it_passes_under() {
    for dim in DIMS {
        for (kind, gap) in [
            (KinematicPositionBased, 0.05),
            (KinematicVelocityBased, 0.0),
        ] {
            let mut world = World::new();
            world.add_side_on_deck(dim, long_ferry(2.0));
            let place = vec3(6.0, ON_DECK + gap, 0.0);
            let door = world.add_block(dim, at("Door", place), kind, [1.0; 2]);
            world.run(2.0);
            // Neither another platform's arrival nor a saved game may wake it.
            let far = at("Far", vec3(0.0, -50.0, 0.0)).with_script(ferry(1.0));
            world.add_block(dim, far, KinematicPositionBased, [1.0; 2]);
            world.run(0.5);
            let path = format!("data/platform_door_{dim:?}_{gap}.rgs");
            world.save(&path);
            let mut world = World::load(&path);
            world.run(4.0);
            assert_near(world.position(door), place.into(), 0.0);
        }
    }
}

#[test]
fn a_kinematic_rider_of_a_saved_game_rides_on() {
    for dim in DIMS {
        let mut world = World::new();
        let deck = world.add_side_on_deck(dim, ferry(2.0));
        let rider = world.add_block(
            dim,
            at("Idle", vec3(0.0, ON_DECK, 0.0)),
            KinematicPositionBased,
            [1.0; 2],
        );
        world.run(1.0);
        let path = format!("data/platform_idle_rider_{dim:?}.rgs");
        world.save(&path);
        World::load(&path).assert_keeps([deck, rider], vec3(0.0, ON_DECK, 0.0), 6.0, 0.003);
    }
}

#[test]
fn a_bridge_that_slides_into_the_floor_leaves_what_stands_there() {
    for (dim, kind) in cases().filter(|&(_, kind)| kind != Kind::Crate) {
        for pace in [0.0, 0.1] {
            let mut world = World::new();
            let heard = world.listen::<PlatformEvent>();
            world.add_side_on_deck(dim, ferry(2.0));
            world.add_static(dim, [14.0, -0.25], [20.0, 1.0]);
            let hero = world.add_hero(dim, kind, 6.0);
            // A dynamic box sinks 2 mm into the floor, so any level edge would trip it.
            if kind == Kind::SetsVelocity {
                world.make_round(hero.node, 0.5);
            }
            hero.steer(pace, 0.0);
            world.run(9.0);
            let walked = pace * 9.0;
            assert_near(
                world.position(hero.node),
                [6.0 + walked, ON_DECK, 0.0],
                0.03,
            );
            assert_eq!(boardings(&heard), [""; 0], "at {pace} m/s");
        }
    }
}

#[test]
fn a_lift_that_is_flush_with_the_floor_still_takes_its_rider_up_and_down() {
    for (dim, kind) in cases() {
        let mut world = World::new();
        let mut script = platform(3.0, &[[0.0; 3], [0.0, 3.0, 0.0]]);
        *script.timing.start = Start::WhenRidden(WhenRidden::default());
        script.waypoints[0].wait = 0.5;
        let deck = world.add_side_on_deck(dim, script);
        world.add_static(dim, [0.0, -0.25], [20.0, 1.0]);
        let hero = world.add_hero(dim, kind, 0.0).node;
        world.assert_keeps([deck, hero], vec3(0.0, ON_DECK, 0.0), 6.5, CENTIMETRE);
        assert!(world.position(deck).y > 2.9);
    }
}

#[test]
fn a_body_falls_through_a_one_way_deck() {
    for dim in DIMS {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let deck = world.add_side_on_deck(dim, ferry(2.0));
        world.set_solver_groups(deck, InteractionGroups::new(BitMask(1), BitMask::all()));
        let bodies = [(-2.0, 0.0), (2.0, 0.5)].map(|(x, height)| {
            let body = world.add_block(
                dim,
                at("Crate", vec3(x, ON_DECK + height, 0.0)),
                Dynamic,
                [1.0; 2],
            );
            world.set_solver_groups(body, InteractionGroups::new(BitMask::all(), BitMask(2)));
            (body, x)
        });
        world.run(1.5);
        for (body, x) in bodies {
            assert!(world.position(body).y < -8.0 && world.position(body).x == x);
        }
        assert_eq!(boardings(&heard), [""; 0]);
    }
}

#[test]
fn a_car_that_hovers_on_springs_rides_if_the_setting_allows() {
    for dim in DIMS {
        for (hover, rides) in [(0.1, false), (0.3, false), (0.6, true)] {
            let mut world = World::new();
            let mut script = platform(2.0, &[[0.0; 3], [3.0, 0.0, 0.0]]);
            *script.riders.hover = hover;
            let deck = world.add_side_on_deck(dim, script);
            let car = world.add_block(
                dim,
                at("Car", vec3(0.0, ON_DECK + 0.45, 0.0)),
                Dynamic,
                [1.0; 2],
            );
            world.drive(car, move |context| {
                let graph = &mut context.scene.graph;
                let gap = (world_position(graph, car) - world_position(graph, deck)).y - ON_DECK;
                // The body weighs 2 kg: its own 1, and its collider's.
                let push = 9.81 + 60.0 * (0.4 - gap) - 4.0 * velocity_of(graph, car).y;
                apply_force(graph, car, vec3(0.0, 2.0 * push, 0.0));
            });
            world.run(7.5);
            let x = if rides { 3.0 } else { 0.0 };
            assert_near(world.position(car), [x, ON_DECK + 0.4, 0.0], CENTIMETRE);
        }
    }
}

#[test]
fn a_command_ends_the_ride_of_one_that_hangs_on_a_ledge() {
    for (dim, kind) in cases().filter(|&(_, kind)| kind != Kind::Crate) {
        let mut world = World::new();
        world.add_side_on_deck(dim, long_ferry(4.0));
        let hero = world.add_hero(dim, kind, 0.0);
        let (director, rider) = (world.add_director(), hero.node);
        world.run(1.0);
        hero.steer(0.0, 4.0);
        world.run(0.5);
        // Just enough to hold a dynamic body up.
        hero.steer(0.0, if kind == Kind::SetsVelocity { 0.1 } else { 0.0 });
        director.next_tick(move |context| {
            context
                .message_sender
                .send_global(PlatformCommand::EndRide(rider));
        });
        let grabbed = world.position(rider).x;
        world.run(4.0);
        // A kinematic character's script was shown it a tick ahead, and grabbed the ledge there.
        let ahead = matches!(kind, Kind::KinematicOrder | Kind::WritesTransform);
        let expected = grabbed + if ahead { 4.0 * TICK } else { 0.0 };
        assert!((world.position(rider).x - expected).abs() < 1e-3);
    }
}

#[test]
fn a_kinematic_rider_that_respawns_takes_no_momentum_along() {
    for (dim, kind) in cases_of(&KINEMATIC) {
        for in_mid_air in [false, true] {
            let mut world = World::new();
            let mut script = long_ferry(4.0);
            *script.timing.at_end = AtEnd::Stop;
            world.add_side_on_deck(dim, script);
            let hero = world.add_hero(dim, kind, 0.0);
            hero.steer(0.0, if in_mid_air { 2.0 } else { 0.0 });
            world.run(1.0);
            hero.steer(0.0, 0.0);
            world.graph_mut()[hero.node].set_position(vec3(-30.0, 9.0, 0.0));
            set_velocity(world.graph_mut(), hero.node, vec3(0.0, 0.0, 0.0));
            world.run(1.0);
            assert_near(world.position(hero.node), [-30.0, 9.0, 0.0], 0.0);
        }
    }
}
