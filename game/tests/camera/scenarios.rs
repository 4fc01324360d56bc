//! Faults that users of other engines' cameras report.

use super::{
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{
        camera::Camera,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit::camera::CameraCommand;
use std::f32::consts::TAU;

#[test]
fn climbs_just_over_a_wall_and_keeps_its_distance() {
    let mut stage = Stage::new();
    stage.wall(3.0, 3.5);
    stage.wait(3.0, |stage| {
        stage.assert_sound();
        assert!((stage.distance() - 6.0).abs() < 0.01);
    });
    // The sphere grazes the wall's top edge at this pitch.
    let grazing = (2f32.atan2(3.0) + (0.3 / 2f32.hypot(3.0)).asin()).to_degrees();
    assert!(
        (grazing..grazing + 1.5).contains(&stage.pitch()),
        "{}",
        stage.pitch()
    );
}

#[test]
fn settles_in_a_tight_place() {
    for walks_in in [false, true] {
        let mut stage = Stage::new();
        stage.wall(if walks_in { 9.0 } else { 1.0 }, 3.0);
        stage.block(vec3(0.0, 3.15, 0.0), vec3(60.0, 0.3, 60.0));
        if walks_in {
            stage.walk(vec3(0.0, 0.0, -4.0), 2.0, Stage::assert_sound);
        }
        stage.wait(3.0, Stage::assert_sound);
        // The corner of wall and ceiling leaves 1.39 m at the most.
        assert!(
            (1.2..1.4).contains(&stage.distance()),
            "{}",
            stage.distance()
        );
        assert!(longest_step(&stage.wait(5.0, Stage::eye)) < 0.001);
    }
}

#[test]
fn the_near_plane_stays_clear_in_a_fast_orbit_by_a_wall() {
    for z_near in [0.1, 0.16] {
        let mut stage = Stage::new();
        stage.block(vec3(1.0, 10.0, 0.0), vec3(1.0, 20.0, 60.0));
        let camera = stage
            .world
            .graph_mut()
            .try_get_mut_of_type::<Camera>(stage.camera);
        camera.unwrap().projection_mut().set_z_near(z_near);
        let half_height = z_near * 37.5f32.to_radians().tan();
        let mut turned = 0.0;
        for _ in 0..240 {
            let before = stage.rotation();
            let orbit = CameraCommand::Orbit {
                yaw_degrees: 360.0 * TICK,
                pitch_degrees: 0.0,
                zoom: 1.0,
            };
            stage.world.send(stage.camera, orbit);
            stage.world.step(TICK);
            turned += before.angle_to(&stage.rotation());
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let corner = vec3(x * half_height * 21.0 / 9.0, y * half_height, z_near);
                assert!(stage.is_open(stage.eye(), stage.eye() + stage.rotation() * corner));
            }
            assert!(stage.eye().x < 0.5);
        }
        assert!(turned > 3.5 * TAU);
    }
}

#[test]
fn poles_do_not_move_it() {
    // Between camera and target, and in the camera's own path.
    for z in [-3.0, home().z] {
        let pass = |poles: usize| {
            let mut stage = Stage::new();
            for index in 0..poles {
                stage.block(vec3(2.0 + 2.0 * index as f32, 4.0, z), vec3(0.2, 8.0, 0.2));
            }
            stage.walk(vec3(5.0, 0.0, 0.0), 8.0, |stage| {
                assert!(stage.clearance(stage.eye()) > 0.045);
                (stage.distance(), stage.pitch())
            })
        };
        for (with, without) in pass(20).into_iter().zip(pass(0)) {
            assert!((with.0 - without.0).abs() < 0.005, "{with:?} {without:?}");
            assert!((with.1 - without.1).abs() < 2.0);
        }
    }
}

#[test]
fn swaying_at_the_edge_of_cover_climbs_or_swings_once_at_most() {
    for max_swing in [0.0, 45.0] {
        let mut moves = 0;
        for centimetres in (-10..=44).step_by(2) {
            let mut stage = Stage::new();
            stage.script().obstacles.max_swing = max_swing.into();
            let edge = centimetres as f32 / 100.0;
            stage.block(vec3(edge + 10.0, 1.75, -3.15), vec3(20.0, 3.5, 0.3));
            let mut pitches = Vec::new();
            let mut sidesteps = Vec::new();
            for tick in 0..600 {
                let sway = 0.02 * (TAU * 5.0 * tick as f32 * TICK).sin();
                stage.put_target(START + Vector3::x() * sway);
                stage.world.step(TICK);
                pitches.push(stage.pitch());
                sidesteps.push(-stage.eye().x);
            }
            let fell = deepest_fall(&pitches);
            let came_back = deepest_fall(&sidesteps);
            assert!(
                fell < 0.1 && came_back < 0.05,
                "edge {edge}: fell {fell}°, and came back {came_back} m"
            );
            moves += usize::from(stage.pitch() > 25.0 || stage.eye().x < -0.1);
        }
        assert!(
            (1..28).contains(&moves),
            "the edges must lie on both sides of cover"
        );
    }
}

#[test]
fn passes_a_doorway_without_a_pop() {
    let mut stage = Stage::new();
    stage.doorway(8.0);
    let ticks = stage.walk(vec3(0.0, 0.0, 4.0), 10.0, |stage| {
        stage.assert_sound();
        (stage.eye(), stage.distance(), stage.pitch())
    });
    let eyes: Vec<_> = ticks.iter().map(|tick| tick.0).collect();
    let distances: Vec<_> = ticks.iter().map(|tick| tick.1).collect();
    let returning: Vec<_> = ticks
        .iter()
        .filter(|tick| tick.0.z > 8.0)
        .map(|tick| tick.2)
        .collect();
    assert!(longest_step(&eyes) < 0.2, "{}", longest_step(&eyes));
    assert!(deepest_fall(&distances) < 0.001);
    assert!(
        deepest_fall(&returning) < 0.01,
        "{}",
        deepest_fall(&returning)
    );
    assert!((stage.offset().y - home().y).abs() < 0.05);
}

#[test]
fn the_lag_is_the_same_at_any_tick_length() {
    for max_lag in [3.0, 0.0] {
        let offset_after = |ticks: &[f32], count: usize| {
            let mut stage = Stage::new();
            stage.script().follow.max_lag = max_lag.into();
            stage.world.step(TICK);
            for &tick in ticks.iter().cycle().take(count) {
                stage.step(vec3(20.0, 0.0, 0.0), tick);
            }
            stage.offset()
        };
        for halves in [1, 8] {
            let slow = offset_after(&[1.0 / 30.0], 15 * halves);
            assert!(slow.x < -2.9);
            assert_near(offset_after(&[1.0 / 120.0], 60 * halves), slow, 0.01);
            assert_near(
                offset_after(&[1.0 / 30.0, 1.0 / 120.0], 24 * halves),
                slow,
                0.01,
            );
        }
    }
}

#[test]
fn does_not_spin_straight_above() {
    let mut stage = Stage::new();
    stage.world.graph_mut()[stage.camera].set_position(START + yaw(37.0) * home());
    let wall = stage.block(yaw(37.0) * vec3(0.0, 15.0, -3.85), vec3(40.0, 30.0, 1.0));
    stage.world.graph_mut()[wall].set_rotation(yaw(37.0));
    stage.walk(yaw(37.0) * vec3(0.0, 0.0, -1.0), 3.0, Stage::assert_sound);
    stage.world.run(6.0);
    assert!(stage.pitch() > 89.0, "{}", stage.pitch());

    let rest = stage.drawn(stage.target);
    for nudge in [Vector3::x(), -Vector3::x(), Vector3::z(), -Vector3::z()]
        .iter()
        .cycle()
        .take(120)
    {
        let before = stage.rotation();
        stage.put_target(rest + nudge * 1e-4);
        stage.world.step(TICK);
        assert!(before.angle_to(&stage.rotation()).to_degrees() < 0.1);
        assert_near(
            stage.rotation() * Vector3::x(),
            yaw(37.0) * Vector3::x(),
            0.002,
        );
    }
}

#[test]
fn is_steady_behind_a_rider_on_uneven_ticks() {
    let velocity = vec3(8.0, 0.0, 0.0);
    let mut stage = Stage::following(|world| {
        let deck = at("Deck", vec3(0.0, 0.75, 0.0));
        let deck = world.add_box(
            deck,
            RigidBodyType::KinematicVelocityBased,
            vec3(4.0, 0.5, 4.0),
        );
        let rider = world.add_box(
            at("Rider", START),
            RigidBodyType::Dynamic,
            Vector3::repeat(1.0),
        );
        for body in [deck, rider] {
            let body = world.graph_mut().try_get_mut_of_type::<RigidBody>(body);
            body.unwrap().set_lin_vel(velocity);
        }
        rider
    });
    let mut places = Vec::new();
    for tick in 0..600 {
        stage
            .world
            .step(if tick % 7 == 6 { 3.0 * TICK } else { TICK });
        places.push(stage.on_screen());
    }
    assert!(stage.drawn(stage.target).x > 100.0 && stage.drawn(stage.target).y > 1.4);
    // A tenth of a pixel on a screen 1,080 high.
    assert!(
        longest_step(&places[300..]) < 1.4e-4,
        "{}",
        longest_step(&places[300..])
    );
}

#[test]
fn a_respawn_is_a_cut_on_the_same_tick() {
    let mut stage = Stage::new();
    stage.walk(vec3(5.0, 0.0, 0.0), 1.0, |_| ());
    stage.put_target(START + vec3(100.0, 0.0, 0.0));
    stage.world.step(TICK);
    assert_near(stage.offset(), home(), 1e-3);
    assert_near(stage.on_screen(), Vector3::zeros(), 1e-4);
}
