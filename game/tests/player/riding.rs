//! The player on each kind of platform.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{platform::Facing, MovingPlatform};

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
