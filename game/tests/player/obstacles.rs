//! Seams, planks, the foot of a slope and loose things, alone and in a yard.

use super::{bot::play, rig::*, yard::build_yard};
use crate::support::*;
use fyrox::scene::rigidbody::RigidBodyType;
use motionkit::player::PlayerEvent;

/// With a wall of 1 m tiles from x = 3.
fn at_tiled_wall(kind: Kind) -> Game {
    let mut game = Game::on_floor(kind, 60.0);
    for row in 0..8 {
        game.add_wall([3.0, row as f32], [4.0, row as f32 + 1.0]);
    }
    game
}

#[test]
fn a_wall_of_tiles_gives_no_second_jump() {
    let mut checks = Checks::default();
    for kind in CHARACTERS {
        let mut game = at_tiled_wall(kind);
        game.steer(1.0);
        let mut highest = 0.0_f32;
        for run in 0..40 {
            game.place(vec3(-0.5 + 0.06 * run as f32, 0.0, 0.0));
            game.world.run(0.15);
            for _ in 0..45 {
                game.jump();
                highest = highest.max(game.run_at(60.0, TICK).1);
            }
            game.world.run(0.15);
        }
        checks.within(kind, highest, 1.15..1.22);
    }
}

#[test]
fn it_falls_freely_while_it_steers_into_a_wall_of_tiles() {
    let mut checks = Checks::default();
    for kind in EVERY_CHARACTER {
        for rate in RATES {
            let mut game = at_tiled_wall(kind);
            game.steer(1.0);
            let mut highest = 0.0_f32;
            for start in [2.0, 2.3, 2.59] {
                game.place(vec3(start, 6.1, 0.0));
                game.run_at(rate, 1.2);
                highest = highest.max(game.feet().y);
            }
            checks.within((kind, rate), highest, ..0.01);
        }
    }
}

#[test]
fn it_keeps_its_speed_over_a_floor_of_tiles() {
    let mut checks = Checks::default();
    for kind in CHARACTERS.into_iter().chain([Kind::Box]) {
        for rate in RATES {
            let mut game = Game::bare(kind, vec3(0.0, 0.0, 0.0));
            for tile in -1..20 {
                game.add_wall([tile as f32 * 0.71, -1.0], [(tile + 1) as f32 * 0.71, 0.0]);
            }
            game.steer(1.0);
            game.run_at(rate, 0.5);
            let from = game.feet().x;
            game.run_at(rate, 2.0);
            checks.within((kind, rate), game.feet().x - from, 9.98..10.02);
        }
    }
}

#[test]
fn it_climbs_a_slope_from_rest_at_its_foot() {
    let mut checks = Checks::default();
    for kind in EVERY_CHARACTER {
        for rate in RATES {
            let mut game = Game::on_floor(kind, 60.0);
            game.add_slope(0.4, 45.0);
            game.world.run(0.1);
            game.steer(1.0);
            game.run_at(rate, 1.0);
            checks.within((kind, rate), game.feet().y, 3.9..5.0);
        }
    }
}

#[test]
fn it_steps_over_planks_and_sills_at_any_pace() {
    let mut checks = Checks::default();
    for kind in EVERY_CHARACTER {
        for rate in RATES {
            for (height, pace) in [(0.25, 1.0), (0.25, 0.2), (0.38, 0.2), (0.008, 0.2)] {
                let mut game = Game::on_floor(kind, 60.0);
                game.add_wall([0.7, 0.0], [0.76, height]);
                game.steer(pace);
                game.run_at(rate, 0.35 + 0.3 / pace);
                checks.within((kind, rate, height, pace), game.feet().x, 1.3..);
            }
        }
    }
}

#[test]
fn it_pushes_a_crate_and_can_stand_on_one() {
    let mut checks = Checks::default();
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        let base = at("Crate", vec3(2.0, 0.5, 0.0));
        let block = game.add_box(base, RigidBodyType::Dynamic, vec3(1.0, 1.0, 1.0));
        game.world.set_grip(block, 0.2);
        game.steer(1.0);
        game.world.run(1.5);
        checks.within((kind, "pushed"), game.world.position(block).x, 4.0..);
        game.steer(0.0);
        game.world.run(1.5);
        let events = game.world.listen::<PlayerEvent>();
        game.place(game.world.position(block) + vec3(0.0, 1.5, 0.0));
        game.world.run(1.5);
        checks.within((kind, "stands"), game.feet().y, 0.98..1.01);
        checks.within((kind, "landings"), events.take().len() as f32, 1.0..=1.0);
    }
}

#[test]
fn a_bot_in_a_random_yard_is_never_trapped_inside_it_or_too_high() {
    let mut checks = Checks::default();
    for (seed, rate) in (1..).zip(RATES) {
        for kind in EVERY_CHARACTER.into_iter().chain([Kind::Ball]) {
            let mut game = Game::bare(kind, vec3(-2.0, 3.0, 0.0));
            let level = build_yard(&mut game, seed);
            let seconds = 2400.0 / rate.max(60.0);
            let outcome = play(&mut game, kind, &level, rate, seconds, seed);
            let losses = outcome.traps.len() + outcome.exits.len();
            checks.within((kind, rate, &outcome), losses as f32, ..1.0);
            checks.within((kind, rate, "deepest"), outcome.deepest.0, ..0.05);
            // The ferry goes at 3 m/s, and may turn round under a jump.
            checks.within(
                (kind, rate, "in a deck"),
                outcome.deepest_in_deck,
                ..0.02 + 6.0 / rate,
            );
            checks.within((kind, rate, "highest"), outcome.highest.0, 1.1..1.8);
            checks.within((kind, rate, "pace"), outcome.metres / seconds, 0.3..);
        }
    }
}
