//! A velocity that the game or physics gives it.

use super::rig::*;
use crate::support::*;
use fyrox::{core::algebra::Vector3, scene::rigidbody::RigidBodyType};

#[test]
fn a_launch_keeps_its_momentum_and_its_height_whatever_is_pressed() {
    let mut checks = Checks::default();
    for kind in KINDS {
        for (steering, jumps) in [(0.0, false), (1.0, false), (0.0, true)] {
            let mut game = Game::on_floor(kind, 60.0);
            game.steer(steering);
            if jumps {
                game.jump();
            }
            game.world.step(TICK);
            set_velocity(game.world.graph_mut(), game.player, vec3(12.0, 10.0, 0.0));
            let (_, highest) = game.run_at(60.0, 1.5);
            game.run_until(Game::is_grounded);
            checks.within((kind, steering, jumps, "height"), highest, 5.0..5.15);
            checks.within((kind, steering, jumps, "length"), game.feet().x, 24.0..25.0);
        }
    }
}

#[test]
fn a_launch_can_be_steered_against_and_a_released_key_does_not_cut_it() {
    let mut checks = Checks::default();
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        let keys = game.world.keys();
        game.world.step(TICK);
        keys.down(fyrox::keyboard::KeyCode::Space);
        game.world.step(TICK);
        set_velocity(game.world.graph_mut(), game.player, vec3(12.0, 10.0, 0.0));
        keys.up(fyrox::keyboard::KeyCode::Space);
        game.steer(-1.0);
        checks.within((kind, "height"), game.run_at(60.0, 1.5).1, 5.1..5.25);
        checks.within((kind, "length"), game.feet().x, ..1.0);
    }
}

#[test]
fn a_game_that_holds_it_still_leaves_it_no_stored_speed() {
    for kind in KINDS {
        let mut game = Game::on_floor(kind, 60.0);
        let player = game.player;
        game.steer(1.0);
        for _ in 0..30 {
            game.world.step(TICK);
            assert!(velocity_of(game.world.graph(), player).x < 0.7, "{kind:?}");
            set_velocity(game.world.graph_mut(), player, Vector3::zeros());
        }
    }
}

#[test]
fn a_bouncy_floor_throws_it_back() {
    let mut checks = Checks::default();
    for kind in [Kind::Capsule, Kind::Ball] {
        let mut game = Game::bare(kind, vec3(0.0, 4.0, 0.0));
        let floor = game.add_ground(-5.0, 5.0, 0.0);
        let graph = game.world.graph_mut();
        let collider = graph[floor].children()[0];
        // The two colliders' mean is a half, which gives back a quarter of the height.
        graph[collider].as_collider_mut().set_restitution(1.0);
        game.world.run(1.0);
        checks.within(kind, game.highest(&[TICK]), 0.85..1.1);
    }
}

#[test]
fn it_keeps_to_a_lift_that_the_game_moves_itself() {
    let mut checks = Checks::default();
    for kind in CHARACTERS {
        for speed in [3.0, -3.0] {
            let mut game = Game::bare(kind, Vector3::zeros());
            let base = at("Lift", vec3(0.0, -0.5, 0.0));
            let lift = game.add_box(
                base,
                RigidBodyType::KinematicVelocityBased,
                vec3(4.0, 1.0, 4.0),
            );
            game.world.run(0.2);
            set_velocity(game.world.graph_mut(), lift, vec3(0.0, speed, 0.0));
            game.world.run(0.5);
            let height = |game: &Game| game.feet().y - game.world.position(lift).y - 0.5;
            checks.within((kind, speed, "stands"), height(&game), -0.01..0.01);
            game.jump();
            game.world.run(0.5);
            checks.within((kind, speed, "jumps"), height(&game), 1.15..1.25);
        }
    }
}
