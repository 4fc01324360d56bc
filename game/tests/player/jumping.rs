//! The height of a jump, and how late or early it may be asked for.

use super::rig::*;
use crate::support::*;
use motionkit::player::PlayerEvent;

#[test]
fn a_jump_rises_by_the_setting_at_any_tick_and_any_gravity() {
    for kind in KINDS {
        for ticks in TICK_PATTERNS {
            for (gravity, height) in [(9.81, 1.2), (25.0, 2.0)] {
                let mut game = Game::on_floor(kind, 60.0);
                game.set(|player| *player.jump_height = height);
                let graph = game.world.graph_mut();
                graph.physics.gravity.y = -gravity;
                graph.physics2d.gravity.y = -gravity;
                game.jump();
                let highest = game.highest(ticks);
                assert!(
                    (highest / height - 1.0).abs() < 0.01,
                    "{kind:?} {ticks:?} {highest}"
                );
            }
        }
    }
}

#[test]
fn it_cannot_jump_in_the_air_or_up_a_wall() {
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        game.add_ground(0.6, 20.0, 3.9);
        game.steer(1.0);
        for _ in 0..240 {
            game.jump();
            game.world.step(TICK);
            assert!(game.feet().y < 1.25, "{kind:?}");
        }
    }
}

#[test]
fn a_jump_just_after_the_edge_counts_and_a_later_one_does_not() {
    for kind in KINDS {
        for (late, jumps) in [(0.07, true), (0.15, false)] {
            let mut game = Game::on_floor(kind, 2.0);
            game.steer(1.0);
            game.run_until(|game| !game.is_grounded());
            game.world.run(late);
            game.jump();
            assert_eq!(game.highest(&[TICK]) > 0.8, jumps, "{kind:?} {late}");
        }
    }
}

#[test]
fn a_jump_just_before_landing_counts_and_an_earlier_one_does_not() {
    for kind in KINDS {
        for (height, jumps) in [(0.35, true), (0.9, false)] {
            let mut game = Game::on_floor(kind, 60.0);
            game.jump();
            game.world.run(0.5);
            game.run_until(|game| game.feet().y < height);
            game.jump();
            assert_eq!(game.highest(&[TICK]) > 1.1, jumps, "{kind:?} {height}");
        }
    }
}

#[test]
fn a_jump_works_while_running_uphill_and_a_games_own_launch_is_not_undone() {
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        set_velocity(game.world.graph_mut(), game.player, vec3(0.0, 8.0, 0.0));
        assert!(game.highest(&[TICK]) > 3.1, "{kind:?}");
        game.world.run(1.0);

        game.add_slope(1.5, 40.0);
        game.steer(1.0);
        game.run_until(|game| game.feet().x > 3.0 && game.is_grounded());
        game.jump();
        game.world.run(0.25);
        assert!(!game.is_grounded(), "{kind:?}");
    }
}

/// How far it rises between the next jump and its landing.
fn rise_of_jump(game: &mut Game) -> f32 {
    game.jump();
    game.world.step(TICK);
    let start = game.feet().y;
    let mut highest = start;
    for tick in 0..120 {
        game.world.step(TICK);
        highest = highest.max(game.feet().y);
        if tick > 2 && game.is_grounded() {
            break;
        }
    }
    highest - start
}

#[test]
fn a_jump_on_a_pebble_or_a_ramp_rises_less_than_one_and_a_half_jumps() {
    let mut checks = Checks::default();
    for kind in KINDS {
        for is_ramp in [false, true] {
            let mut game = Game::on_floor(kind, 60.0);
            if is_ramp {
                game.add_slope(2.0, 45.0);
            } else {
                game.add_wall([2.0, 0.0], [2.12, 0.12]);
            }
            game.steer(1.0);
            let mut highest = 0.0_f32;
            for ticks in 0..14 {
                game.place(vec3(0.0, 0.0, 0.0));
                game.world.run((18 + ticks) as f32 * TICK);
                highest = highest.max(rise_of_jump(&mut game));
            }
            // The ramp may catch up with it before the top of the jump.
            let least = if is_ramp { 0.7 } else { 1.15 };
            checks.within((kind, is_ramp), highest, least..1.8);
        }
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut checks = Checks::default();
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        game.set(|player| *player.air_jumps = 1);
        for _ in 0..2 {
            let mut highest = 0.0_f32;
            for _ in 0..3 {
                game.jump();
                highest = highest.max(game.run_at(60.0, 0.5).1);
            }
            checks.within(kind, highest, 2.37..2.43);
            game.world.run(0.5);
        }
    }
}

#[test]
fn a_running_jump_from_the_very_edge_clears_a_long_gap() {
    let mut checks = Checks::default();
    for kind in CHARACTERS {
        let mut game = Game::on_floor(kind, 2.0);
        game.add_ground(7.9, 20.0, 0.0);
        game.steer(1.0);
        game.run_until(|game| game.feet().x > 2.55);
        game.jump();
        game.world.run(1.5);
        checks.within(kind, game.feet().y, -0.01..0.01);
    }
}

#[test]
fn a_jump_and_a_landing_are_each_told_once_and_stairs_are_neither() {
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        let events = game.world.listen::<PlayerEvent>();
        let player = game.player;
        game.jump();
        game.world.run(0.5);
        assert_eq!(events.take(), [PlayerEvent::Jumped { player }], "{kind:?}");
        game.world.run(1.0);
        let landings = events.take();
        let is_right = matches!(landings[..], [PlayerEvent::Landed { player: who, speed }]
            if who == player && (4.5..5.1).contains(&speed));
        assert!(is_right, "{kind:?} {landings:?}");
        if kind != Kind::Ball {
            game.add_ground(1.0, 4.0, 0.3);
            game.steer(1.0);
            game.world.run(1.5);
            assert!(game.feet().x > 5.0 && events.take().is_empty(), "{kind:?}");
        }
    }
}
