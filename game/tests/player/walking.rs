//! Speed, slopes and steps.

use super::rig::*;
use crate::support::*;
use fyrox::scene::rigidbody::RigidBodyType;
use motionkit::{player::PlayerCommand, ClockCommand, PlayerController};

#[test]
fn the_speed_is_the_setting_at_any_tick_on_any_friction() {
    for kind in KINDS {
        for ticks in TICK_PATTERNS {
            let mut game = Game::on_floor(kind, 60.0);
            game.steer(1.0);
            game.world.run(0.5);
            let from = game.feet();
            let mut seconds = 0.0;
            for &tick in ticks.iter().cycle().take(100) {
                game.world.step(tick);
                seconds += tick;
            }
            let velocity = (game.feet() - from) / seconds;
            assert!(
                (velocity - vec3(5.0, 0.0, 0.0)).norm() < 0.01,
                "{kind:?} {ticks:?} {velocity}"
            );
        }
    }
}

#[test]
fn it_walks_up_and_down_a_slope_in_touch_with_it_and_stands_still_there() {
    for kind in CHARACTERS {
        for degrees in [10.0, 30.0, 45.0] {
            let mut game = Game::on_floor(kind, 60.0);
            game.add_slope(2.0, degrees);
            for (way, seconds) in [(1.0, 1.4), (-1.0, 0.5), (1.0, 0.2)] {
                game.steer(way);
                for _ in 0..(seconds / TICK) as usize {
                    game.world.step(TICK);
                    assert!(game.is_grounded(), "{kind:?} {degrees} {}", game.feet());
                }
            }
            game.steer(0.0);
            game.world.run(0.5);
            let rest = game.feet();
            let above = rest.y - (rest.x - 2.0) * degrees.to_radians().tan();
            assert!(
                rest.x > 3.5 && (-0.01..0.42).contains(&above),
                "{kind:?} {degrees} {rest}"
            );
            game.world.run(10.0);
            let creep = (game.feet() - rest).norm();
            assert!(creep < 0.01, "{kind:?} {degrees} {creep}");
        }
    }
}

#[test]
fn a_ball_rolls_without_skidding_and_climbs_a_ramp() {
    let mut game = Game::on_floor(Kind::Ball, 60.0);
    game.add_slope(5.0, 25.0);
    game.steer(1.0);
    game.world.run(0.5);
    let spin = game.world.graph()[game.player].as_rigid_body().ang_vel();
    assert!((spin - vec3(0.0, 0.0, -10.0)).norm() < 0.1, "{spin}");
    game.world.run(1.5);
    assert!(game.feet().y > 2.0, "{}", game.feet());
}

#[test]
fn a_steep_slope_and_a_high_step_stop_it() {
    for kind in CHARACTERS {
        for is_slope in [true, false] {
            let mut game = Game::on_floor(kind, 60.0);
            match is_slope {
                true => game.add_slope(2.0, 60.0),
                false => drop(game.add_ground(2.0, 20.0, 0.5)),
            }
            game.steer(1.0);
            let highest = (0..4).map(|_| game.highest(&[TICK])).fold(0.0, f32::max);
            assert!(
                highest < 0.45 && game.feet().x < 2.2,
                "{kind:?} {highest} {}",
                game.feet()
            );
        }
    }
}

#[test]
fn it_takes_stairs_both_ways_at_any_tick_without_leaving_the_ground() {
    for kind in CHARACTERS {
        for (rise, tread) in [(0.18, 0.28), (0.38, 1.0), (0.05, 2.0)] {
            for ticks in TICK_PATTERNS {
                let case = format!("{kind:?} {rise} {ticks:?}");
                let mut game = Game::on_floor(kind, 60.0);
                for step in 0..6 {
                    game.add_ground(2.0 + tread * step as f32, 60.0, rise * (step + 1) as f32);
                }
                game.world.run(0.1);
                for (way, height) in [(1.0, 6.0 * rise), (-1.0, 0.0)] {
                    game.steer(way);
                    let mut seconds = 0.0;
                    let mut in_air = 0.0;
                    for &tick in ticks.iter().cycle() {
                        game.world.step(tick);
                        seconds += tick;
                        in_air += if game.is_grounded() { 0.0 } else { tick };
                        assert!(game.feet().y < 6.0 * rise + 0.1, "{case} {}", game.feet());
                        if seconds > 3.6 - way * 0.4 {
                            break;
                        }
                    }
                    assert!(
                        (game.feet().y - height).abs() < 0.02,
                        "{case} {}",
                        game.feet()
                    );
                    assert!(in_air < 0.1, "{case} {way}: {in_air} s in the air");
                }
            }
        }
    }
}

#[test]
fn a_step_is_climbed_at_a_slant_and_not_under_a_low_ceiling() {
    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    game.add_ground(1.0, 60.0, 0.3);
    game.world
        .send(game.player, PlayerCommand::Steer(vec3(0.4, 0.0, 0.9)));
    game.world.run(2.0);
    assert!((game.feet().y - 0.3).abs() < 0.02, "{}", game.feet());

    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    game.add_ground(2.0, 60.0, 0.3);
    game.add_ground(-20.0, 20.0, 5.7);
    game.steer(1.0);
    game.world.run(2.0);
    assert!(
        game.feet().x < 2.0 && game.feet().y < 0.12,
        "{}",
        game.feet()
    );
}

#[test]
fn a_pause_holds_it_and_stores_no_jump() {
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        game.steer(1.0);
        game.world.run(0.5);
        game.world.sender().send_global(ClockCommand::Pause);
        game.world.run(0.1);
        let paused_at = game.feet();
        game.jump();
        game.world.run(1.0);
        assert_eq!(game.feet(), paused_at);
        game.world.sender().send_global(ClockCommand::Resume);
        assert!(game.highest(&[TICK]) < 0.01);
        assert!((game.feet().x - paused_at.x - 5.0).abs() < 0.15, "{kind:?}");
    }
}

#[test]
fn a_bad_set_up_is_logged_once_and_does_no_harm() {
    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    game.world.graph_mut()[game.player].set_name("Bad numbers");
    game.set(|player| (*player.speed, *player.jump_height) = (f32::NAN, -1.0));
    game.world
        .add_pivot(at("Bad pivot", vec3(0.0, 0.0, 9.0)).with_script(PlayerController::default()));
    let hollow = at("Bad hollow", vec3(0.0, 5.0, 9.0)).with_script(PlayerController::default());
    let hollow = game
        .world
        .add_box(hollow, RigidBodyType::Dynamic, vec3(1.0, 1.0, 1.0));
    game.world.make_sensor(hollow);
    game.steer(f32::INFINITY);
    game.world.run(0.5);
    game.steer(1.0);
    game.world.run(2.0);
    assert!((9.0..10.0).contains(&game.feet().x), "{}", game.feet());
    for (name, count, text) in [
        ("numbers", 2, "`speed` is NaN, so 5 is used"),
        ("pivot", 1, "not a rigid body"),
        ("hollow", 1, "no capsule"),
    ] {
        let logged = game
            .world
            .log
            .warnings(&format!("PlayerController on \"Bad {name}\""));
        assert!(
            logged.len() == count && logged[0].contains(text),
            "{logged:?}"
        );
    }
}
