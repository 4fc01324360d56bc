//! The player on each kind of platform.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    platform::{Facing, PlatformEvent},
    MovingPlatform,
};

fn platforms(dim: Dim) -> Vec<(&'static str, MovingPlatform)> {
    let along = |speed: f32, points: &[[f32; 3]]| {
        let mut script = MovingPlatform::default();
        *script.speed = speed;
        *script.waypoints = points.iter().map(|&it| Vector3::from(it).into()).collect();
        script
    };
    let mut wheel = along(
        4.0,
        &[
            [0.0; 3],
            [5.0, 5.0, 0.0],
            [0.0, 10.0, 0.0],
            [-5.0, 5.0, 0.0],
        ],
    );
    *wheel.looped = true;
    *wheel.path.smooth = true;
    let mut all = vec![
        ("ferry", along(8.0, &[[0.0; 3], [10.0, 0.0, 0.0]])),
        ("lift", along(6.0, &[[0.0; 3], [0.0, 10.0, 0.0]])),
        ("slant", along(3.0, &[[0.0; 3], [6.0, -6.0, 0.0]])),
        ("wheel", wheel),
    ];
    if dim == Dim::Three {
        let mut turntable = along(1.0, &[[0.0; 3]]);
        *turntable.rotation.spin = vec3(0.0, 90.0, 0.0);
        let mut train = along(
            4.0,
            &[[0.0; 3], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]],
        );
        *train.looped = true;
        *train.path.smooth = true;
        *train.rotation.facing = Facing::AlongPath(Default::default());
        all.extend([("turntable", turntable), ("train", train)]);
    }
    all
}

fn aboard(kind: Kind, platform: MovingPlatform) -> (Game, Handle<Node>) {
    let mut game = Game::bare(kind, vec3(1.5, 0.25, 0.0));
    let base = at("Deck", Vector3::zeros()).with_script(platform);
    let deck = game.world.add_block(
        game.dim,
        base,
        RigidBodyType::KinematicPositionBased,
        [8.0, 0.5],
    );
    game.world.run(0.3);
    (game, deck)
}

/// As it is drawn.
fn place_on(game: &Game, deck: Handle<Node>) -> Vector3<f32> {
    let graph = game.world.graph();
    let into_deck = graph[deck].global_transform().try_inverse().unwrap();
    into_deck
        .transform_point(&graph[game.player].global_position().into())
        .coords
}

#[test]
fn it_keeps_its_place_on_every_kind_of_platform_within_a_centimetre() {
    for kind in KINDS {
        for (name, platform) in platforms(Game::bare(kind, Vector3::zeros()).dim) {
            for ticks in [TICK_PATTERNS[1], TICK_PATTERNS[3]] {
                let (mut game, deck) = aboard(kind, platform.clone());
                let place = place_on(&game, deck);
                for (count, &tick) in ticks.iter().cycle().take(1800).enumerate() {
                    game.world.step(tick);
                    let slip = (place_on(&game, deck) - place).norm();
                    assert!(
                        slip < 0.01 && game.is_grounded(),
                        "{kind:?} {name} {ticks:?} {count} {slip}"
                    );
                }
            }
        }
    }
}

#[test]
fn it_jumps_and_walks_on_a_moving_deck_as_on_the_ground() {
    for kind in KINDS {
        for goal in [[100.0, 0.0, 0.0], [0.0, 100.0, 0.0], [0.0, -100.0, 0.0]] {
            let mut platform = MovingPlatform::default();
            *platform.speed = 6.0;
            *platform.waypoints = vec![Vector3::zeros().into(), Vector3::from(goal).into()];
            let (mut game, deck) = aboard(kind, platform);
            let place = place_on(&game, deck);
            let mut highest = 0.0_f32;
            game.jump();
            for _ in 0..90 {
                game.world.step(TICK);
                highest = highest.max(place_on(&game, deck).y - place.y);
            }
            assert!((highest - 1.2).abs() < 0.02, "{kind:?} {goal:?} {highest}");
            assert!(
                (place_on(&game, deck) - place).norm() < 0.01,
                "{kind:?} {goal:?}"
            );
            game.steer(-0.5);
            game.world.run(1.0);
            let walked = place.x - place_on(&game, deck).x;
            assert!((walked - 2.4).abs() < 0.05, "{kind:?} {goal:?} {walked}");
        }
    }
}

#[test]
fn stepping_off_a_rising_lift_does_not_throw_it_later() {
    for kind in CHARACTERS {
        let mut platform = MovingPlatform::default();
        *platform.speed = 2.5;
        *platform.waypoints = vec![Vector3::zeros().into(), vec3(0.0, 4.0, 0.0).into()];
        let (mut game, _) = aboard(kind, platform);
        game.add_ground(4.05, 8.0, 4.2);
        game.steer(1.0);
        game.run_until(|game| game.feet().x > 5.5);
        let highest = game.highest(&[TICK]);
        assert!((highest - 4.2).abs() < 0.02, "{kind:?} {highest}");
    }
}

fn heading_for(goal: Vector3<f32>, speed: f32) -> MovingPlatform {
    let mut platform = MovingPlatform::default();
    *platform.speed = speed;
    *platform.waypoints = vec![Vector3::zeros().into(), goal.into()];
    platform
}

#[test]
fn a_jump_after_walking_off_a_rising_lift_is_a_usual_one() {
    let mut checks = Checks::default();
    for kind in CHARACTERS {
        let mut highest = 0.0_f32;
        for timing in 0..24 {
            let (mut game, _) = aboard(kind, heading_for(vec3(0.0, 40.0, 0.0), 3.0));
            let top = 2.3 + 0.03 * timing as f32;
            game.add_ground(4.05, 12.0, top);
            game.steer(1.0);
            game.run_until(|game| game.feet().x > 4.6 && game.is_grounded());
            game.steer(0.0);
            game.world.run(0.1);
            game.jump();
            highest = highest.max(game.run_at(60.0, 0.6).1 - top);
        }
        checks.within(kind, highest, 1.18..1.22);
    }
}

#[test]
fn it_does_not_skid_on_landing_on_a_ferry_or_from_one() {
    let mut checks = Checks::default();
    for kind in KINDS {
        for rate in RATES {
            let (mut game, deck) = aboard(kind, heading_for(vec3(100.0, 0.0, 0.0), 5.0));
            game.world.run(1.0);
            game.place(game.world.position(deck) + vec3(4.5, 1.25, 0.0));
            game.run_at(rate, 0.1);
            let skid = |game: &mut Game, place: &dyn Fn(&Game) -> Vector3<f32>| {
                for _ in 0..(2.0 * rate) as usize {
                    if !game.is_grounded() {
                        game.world.step(1.0 / rate);
                    }
                }
                let landed = place(game);
                game.run_at(rate, 0.6);
                (place(game) - landed).xz().norm()
            };
            let on_deck = skid(&mut game, &|game| game.feet() - game.world.position(deck));
            checks.within((kind, rate, "ferry"), on_deck, ..0.5);

            game.jump();
            game.run_at(rate, 0.3);
            let feet = game.feet();
            game.add_wall([feet.x + 1.5, 0.4], [feet.x + 20.0, 0.8]);
            checks.within((kind, rate, "quay"), skid(&mut game, &Game::feet), ..0.5);
            checks.within((kind, rate, "height"), game.feet().y, 0.79..0.81);
        }
    }
}

#[test]
fn it_takes_stairs_on_a_ferry_and_stays_aboard() {
    let mut checks = Checks::default();
    for kind in CHARACTERS {
        let (mut game, deck) = aboard(kind, heading_for(vec3(100.0, 0.0, 0.0), 5.0));
        // A second collider of the deck.
        let step = game.add_wall([0.0, 50.0], [2.0, 50.76]);
        let graph = game.world.graph_mut();
        let collider = graph[step].children()[0];
        graph.link_nodes(collider, deck);
        graph[collider].set_position(vec3(-0.5, 0.25, 0.0));
        game.world.run(0.1);
        let events = game.world.listen::<PlatformEvent>();
        game.steer(-0.5);
        game.world.run(1.8);
        checks.within((kind, "walked"), place_on(&game, deck).x, -3.0..-2.5);
        let is_off = |it: &&PlatformEvent| matches!(it, PlatformEvent::RiderOff { .. });
        let departures = events.take().iter().filter(is_off).count();
        checks.within((kind, "departures"), departures as f32, ..1.0);
    }
}
