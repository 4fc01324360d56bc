//! The height of a jump, and how late or early it may be asked for.

use super::rig::*;
use crate::support::*;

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
        game.world.run(0.5);
        assert!(!game.is_grounded(), "{kind:?}");
    }
}
