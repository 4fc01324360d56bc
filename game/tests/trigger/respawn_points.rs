//! Where a respawn puts the racer.

use super::{level::*, rig::*};
use crate::support::*;
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{dim2::rectangle::RectangleBuilder, rigidbody::RigidBodyType::Static},
};
use motionkit::{ghost::GateKind, player::PlayerCommand, trigger::*};

const CHECKPOINT: GateKind = GateKind::Checkpoint { order: 1 };

#[test]
fn a_gate_respawns_on_the_floor_where_the_racer_passed_facing_the_way_on() {
    for dim in DIMS {
        for (has_roof, jumps) in [(false, false), (true, false), (false, true)] {
            let mut level = Level::course(dim, 0, 0.0);
            level.add_gate(CHECKPOINT, 10.0);
            level.respawn_at_gates(NONE);
            if has_roof {
                level.add_slab(5.0, 15.0, 3.0);
            }
            let picture = RectangleBuilder::new(at("Picture", ORIGIN)).build(level.graph_mut());
            let player = level.player;
            level.graph_mut().link_nodes(picture, player);
            let mirror = |level: &Level| level.graph()[picture].local_transform().scale().x;
            let side = if dim == Dim::Three { 2.0 } else { 0.0 };
            level.world.put(level.player, vec3(0.0, 0.8, side));
            level.steer(1.0);
            level.run_until(|level| level.position(level.player).x > 8.0);
            if jumps {
                level.send(level.player, PlayerCommand::Jump);
            }
            level.walk_to(20.0);
            let forwards = mirror(&level);
            level.steer(-1.0);
            level.run(0.5);
            level.steer(0.0);
            level.run(0.5);
            assert!(dim == Dim::Three || mirror(&level) == -forwards);
            let place = level.kill_player();
            assert_eq!(mirror(&level), forwards);
            level.assert_near(place, vec3(10.3, 0.81, side), 0.03);
            let ahead = level.pose(level.player).rotation * Vector3::z();
            assert!(dim == Dim::Two || ahead.x > 0.999, "{ahead}");
        }
    }
}

#[test]
fn a_gate_over_a_pit_respawns_on_the_ground_before_it_and_the_lap_still_counts() {
    for dim in DIMS {
        let mut level = Level::bare(dim);
        level.add_floor(-10.0, 9.0);
        level.add_floor(11.5, 40.0);
        level.add_slab(9.0, 11.5, -4.0);
        level.add_kill_zone();
        for (kind, x) in [
            (GateKind::Start, 2.0),
            (CHECKPOINT, 10.0),
            (GateKind::Finish, 30.0),
        ] {
            level.add_gate(kind, x);
        }
        level.recorder = level.add_recorder(level.player, 1, 0.0);
        level.respawn_at_gates(NONE);
        let jump_the_pit = |level: &mut Level| {
            level.steer(1.0);
            level.run_until(|level| level.position(level.player).x > 8.5);
            level.send(level.player, PlayerCommand::Jump);
            level.walk_to(15.0);
        };
        jump_the_pit(&mut level);
        let place = level.kill_player();
        assert!((6.0..8.5).contains(&place.x), "{dim:?} {place}");
        assert!((place.y - 0.81).abs() < 0.02, "{dim:?} {place}");
        jump_the_pit(&mut level);
        level.finish();
    }
}

#[test]
fn a_point_is_on_the_floor_whatever_its_height_and_headroom() {
    for dim in DIMS {
        for (height, ceiling) in [(0.0, 1.7), (1.0, 1.7), (1.6, 1.7), (-0.1, 1.7), (3.0, 9.0)] {
            let mut level = Level::with_floor(dim);
            level.add_slab(15.0, 25.0, ceiling);
            let point = level.add_pivot(at("Point", vec3(20.0, height, 0.0)));
            level.add_trigger(
                ORIGIN,
                doing(When::BodyEnters, Effect::SetRespawnPoint, point),
            );
            level.walk_to(5.0);
            let place = level.kill_player();
            level.assert_near(place, vec3(20.0, 0.81, 0.0), 0.02);
        }
    }
}

#[test]
fn a_point_on_a_slope_or_under_a_crate_puts_the_feet_on_the_ground() {
    for dim in DIMS {
        for degrees in [0.0_f32, 20.0, 40.0] {
            let mut level = Level::with_floor(dim);
            let (sin, cos) = degrees.to_radians().sin_cos();
            let base = at("Slope", vec3(20.0 + sin / 2.0, 4.0 - cos / 2.0, 0.0));
            let slope = level.add_block(dim, base, Static, [6.0, 1.0]);
            level.graph_mut()[slope].set_rotation_z(degrees.to_radians());
            if degrees == 0.0 {
                let in_the_way = level.add_crate(20.0);
                level.put(in_the_way, vec3(20.4, 4.5, 0.0));
            }
            let point = level.add_pivot(at("Point", vec3(20.0, 4.0, 0.0)));
            let flag = doing(When::BodyEnters, Effect::SetRespawnPoint, point);
            level.add_trigger(ORIGIN, flag);
            level.walk_to(5.0);
            let height = level.kill_player().y - 4.0;
            let touching = 0.4 + 0.4 / cos;
            assert!(
                (height - touching).abs() < 0.04,
                "{dim:?} {degrees} {height}"
            );
        }
    }
}

#[test]
fn each_racer_has_its_own_gate() {
    for names_the_recorder in [true, false] {
        let mut level = Level::course(Dim::Three, 0, 0.0);
        level.add_gate(CHECKPOINT, 10.0);
        level.add_gate(GateKind::Checkpoint { order: 2 }, 20.0);
        let rival = level.add_player(vec3(0.0, 0.8, 3.0));
        for recorder in [level.recorder, level.add_recorder(rival, 0, 0.0)] {
            level.respawn_at_gates(if names_the_recorder { recorder } else { NONE });
        }
        level.send(rival, PlayerCommand::Steer(vec3(0.35, 0.0, 0.0)));
        level.walk_to(24.0);
        level.send(rival, PlayerCommand::Steer(ORIGIN));
        level.run(0.3);
        assert!((7.0..10.0).contains(&level.position(rival).x));
        let places = [level.kill_player(), level.kill(rival)];
        level.assert_near(places[0], vec3(20.3, 0.81, 0.0), 0.03);
        level.assert_near(places[1], vec3(2.3, 0.81, 3.0), 0.03);
    }
}

#[test]
fn the_start_is_where_the_player_began_even_if_the_first_trigger_comes_later() {
    for dim in DIMS {
        let mut level = Level::bare(dim);
        level.add_floor(-10.0, 40.0);
        level.walk_to(10.0);
        level.add_kill_zone();
        let place = level.kill_player();
        level.assert_near(place, STANDING, 0.01);
    }
}

#[test]
fn the_start_stays_when_a_game_moves_most_of_its_walls() {
    for dim in DIMS {
        let mut level = Level::with_floor(dim);
        let room = level.add_pivot(at("Room", ORIGIN));
        for index in 0..8 {
            let base = at("Wall", vec3(index as f32 * 2.0, 20.0, 0.0));
            let wall = level.add_block(dim, base, Static, [1.0; 2]);
            level.graph_mut().link_nodes(wall, room);
        }
        level.walk_to(5.0);
        level.graph_mut()[room].set_position(vec3(0.0, 500.0, 0.0));
        level.run(0.2);
        let place = level.kill_player();
        level.assert_near(place, STANDING, 0.01);
    }
}

#[test]
fn the_start_moves_with_a_floating_origin_also_in_a_saved_game() {
    for dim in DIMS {
        let mut level = Level::with_floor(dim);
        level.walk_to(5.0);
        let shift = vec3(1000.0, 0.0, 0.0);
        level.shift_origin(shift);
        level.run(0.2);
        let place = level.kill_player();
        level.assert_near(place, STANDING + shift, 0.01);

        level.walk_to(1005.0);
        level.save_and_load("origin");
        level.run(0.2);
        level.shift_origin(shift);
        level.run(0.2);
        let place = level.kill_player();
        level.assert_near(place, STANDING + shift * 2.0, 0.01);
    }
}
