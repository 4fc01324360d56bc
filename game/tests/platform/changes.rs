//! Settings and plans that change in mid-game.

use super::{
    rig::*,
    side_on::*,
    support::{at, vec3, World, DIMS, TICK},
};
use fyrox::{graph::SceneGraph, scene::rigidbody::RigidBodyType::Dynamic};
use motionkit::platform::{AtEnd, OnCrush, PlatformCommand, PlatformEvent, Start, WhenRidden};

#[test]
fn a_rider_is_carried_while_a_waypoint_is_moved() {
    for (dim, kind) in cases() {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let deck = world.add_side_on_deck(dim, ferry(2.0));
        let hero = world.add_hero(dim, kind, 0.0).node;
        for _ in 0..360 {
            world.platform(deck).waypoints[1].position.y += 2.0 * TICK;
            world.assert_keeps([deck, hero], vec3(0.0, ON_DECK, 0.0), TICK, 0.003);
        }
        assert!(world.position(deck).y > 8.0);
        assert_eq!(boardings(&heard), ["on"]);
    }
}

#[test]
fn a_path_that_is_moved_far_at_once_flings_nobody() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(2.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.run(2.0);
    world.platform(deck).waypoints[1].position.z = 50.0;
    world.run_watching(0.2, |world| {
        assert!(world.body(rider).lin_vel().xz().norm() < 2.01)
    });
    assert!(world.position(deck).z > 19.0);
}

#[test]
fn restart_undoes_set_speed_even_in_a_saved_game() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(2.0));
    for speed in [5.0, 7.0] {
        world.send(deck, PlatformCommand::SetSpeed(speed));
        world.run(0.5);
    }
    world.save("data/platform_other_speed.rgs");
    for mut world in [World::load("data/platform_other_speed.rgs"), world] {
        world.send(deck, PlatformCommand::Restart);
        world.step(0.0);
        world.run(1.0);
        assert_near(world.position(deck), [2.0, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_long_path_obeys_a_new_speed_in_every_tick_as_a_short_one_does() {
    let places = [8_u16, 400].map(|count| {
        let points: Vec<[f32; 3]> = (0..count).map(|x| [f32::from(x) * 3.0, 0.0, 0.0]).collect();
        let mut script = platform(1.0, &points);
        (script.waypoints[1].wait, script.waypoints[2].speed_factor) = (0.7, 2.0);
        let mut world = World::new();
        let node = world.add_pivot(at("Train", vec3(0.0, 0.0, 0.0)).with_script(script));
        let mut places = Vec::new();
        for tick in 0..500_u16 {
            let speed = 3.0 + (f32::from(tick.min(420)) * 0.05).sin();
            world.send(node, PlatformCommand::SetSpeed(speed));
            if tick == 240 {
                world.send(node, PlatformCommand::Reverse);
            }
            world.step(TICK);
            places.push(world.position(node).x);
            if tick % 50 == 49 {
                world.step(0.0);
                let script = world.script::<motionkit::MovingPlatform>(node);
                let pose = script.route(world.graph(), node).pose_at(script.time());
                assert_near(world.position(node), pose.translation.into(), 1e-3);
            }
        }
        places
    });
    assert!(places[0][239] > 9.0);
    for (short, long) in places[0].iter().zip(&places[1]) {
        assert!((short - long).abs() < 1e-3, "{short} {long}");
    }
}

#[test]
fn a_lift_that_is_blocked_on_its_way_home_or_to_a_call_tries_again() {
    for dim in DIMS {
        for is_called in [false, true] {
            println!("{dim:?}, called: {is_called}");
            let mut world = World::new();
            let heard = world.listen::<PlatformEvent>();
            let mut script = platform(4.0, &[[0.0; 3], [0.0, 4.0, 0.0]]);
            (*script.timing.at_end, *script.riders.on_crush) = (AtEnd::Stop, OnCrush::Reverse);
            *script.timing.start = Start::WhenRidden(WhenRidden::default());
            let deck = world.add_side_on_deck(dim, script);
            world.add_static(dim, [0.0, -0.8], [20.0, 1.0]);
            let rider = world.add_hero(dim, Kind::Crate, 0.0).node;
            world.run(1.5);
            let bystander =
                world.add_block(dim, at("Bystander", vec3(0.0, 0.2, 0.0)), Dynamic, [1.0; 2]);
            match is_called {
                true => world.send(deck, PlatformCommand::GoTo(0)),
                false => world.graph_mut().remove_node(rider),
            }
            heard.take();
            world.run_watching(8.0, |world| assert!(world.position(deck).y > 0.9));
            let events = words(&heard);
            assert!(
                events.iter().filter(|word| *word == "blocked").count() >= 3,
                "{events:?}"
            );
            assert!(!events.contains(&"finished".to_owned()));

            world.graph_mut().remove_node(bystander);
            world.run(6.0);
            assert_near(world.position(deck), [0.0; 3], 0.0);
            assert_eq!(words(&heard).last().unwrap(), "finished");
        }
    }
}
