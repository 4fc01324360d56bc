//! The player's orbit, against walls, fixed views and zones.

use super::{
    benchmark::{
        meshes,
        orbiting::{Obedience, Rival},
        score::Measure,
    },
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{collider::ColliderShape, rigidbody::RigidBodyType},
};
use motionkit::camera::{CameraCommand, OffsetFrame, ViewOffset, ZoneView};

fn keeping_its_orbit() -> Stage {
    let mut stage = Stage::new();
    *stage.script().orbit.return_after = 0.0;
    stage
}

#[test]
fn a_player_can_lower_the_view_with_a_wall_behind() {
    for behind in [0.8, 1.0, 2.0] {
        let mut stage = keeping_its_orbit();
        stage.wall(behind, 12.0);
        stage.wait(1.0, |_| {});
        assert!(
            stage.pitch() > 50.0,
            "it must start high: {}",
            stage.pitch()
        );
        for _ in 0..90 {
            stage.orbit(0.0, -2.0);
            stage.wait(1.0 / 60.0, Stage::assert_sound);
        }
        stage.wait(2.0, |stage| {
            stage.assert_sound();
            assert!(stage.pitch() <= 45.0, "{behind} m: {}°", stage.pitch());
        });
    }
}

#[test]
fn orbit_input_during_a_fixed_shot_is_dropped() {
    let mut stage = keeping_its_orbit();
    let view = stage.world.add_pivot(at("View", vec3(9.0, 5.0, 0.0)));
    stage.wait(0.1, |_| {});
    stage.orbit(30.0, 0.0);
    for node in [view, Handle::NONE] {
        stage.send(CameraCommand::Shot {
            node,
            blend_seconds: 0.5,
        });
        stage.wait(1.0, |_| {});
        if node == view {
            stage.orbit(146.0, 20.0);
            stage.wait(0.5, |_| {});
        }
    }
    assert_near(stage.offset(), yaw(30.0) * home(), 0.01);
}

#[test]
fn an_offset_zone_gives_its_own_shot_whatever_the_orbit() {
    for blend in [0.0, 1.0] {
        let mut stage = keeping_its_orbit();
        let mut view = ViewOffset::default();
        view.offset = vec3(-5.0, 6.0, 0.0);
        let offset = view.offset;
        stage.zone(vec3(12.0, 1.5, 0.0), Vector3::repeat(20.0), |zone| {
            *zone.view = ZoneView::Offset(view);
            *zone.blend = blend;
        });
        stage.wait(0.1, |_| {});
        stage.orbit(120.0, 15.0);
        stage.wait(1.0, |_| {});
        let path = stage.walk(vec3(4.0, 0.0, 0.0), 2.0, Stage::eye);
        if blend > 0.0 {
            assert!(longest_step(&path) < 0.25, "{}", longest_step(&path));
        }
        stage.wait(6.0, |_| {});
        assert_near(stage.offset(), offset, 0.01);

        stage.orbit(40.0, 0.0);
        stage.wait(1.0, |_| {});
        assert_near(stage.offset(), yaw(40.0) * offset, 0.01);
    }
}

/// Degrees that the view looks down.
fn looks_down(stage: &Stage) -> f32 {
    -(stage.rotation() * Vector3::z()).y.asin().to_degrees()
}

#[test]
fn a_chosen_angle_is_kept_right_up_to_a_wall() {
    for ticks in RATES {
        let mut stage = keeping_its_orbit().at_rate(ticks);
        stage.wall(6.4, 12.0);
        stage.orbit(0.0, -10.0);
        stage.wait(1.0, |_| {});
        let check = |stage: &Stage| {
            stage.assert_sound();
            assert!(
                (looks_down(stage) - 10.0).abs() < 1.5,
                "{}",
                looks_down(stage)
            );
            assert!(stage.facing().abs() < 0.1, "{}", stage.facing());
        };
        stage.walk(vec3(0.0, 0.0, -2.0), 3.0, check);
        stage.wait(2.0, check);
        assert!(stage.distance() < 0.3, "{}", stage.distance());
    }
}

#[test]
fn a_camera_that_had_climbed_never_turns_against_the_input() {
    for (ticks, degrees_a_second) in each_rate([20.0f32, 5.0, -20.0, -120.0]) {
        let mut stage = keeping_its_orbit().at_rate(ticks);
        stage.wall(3.0, 3.5);
        stage.wait(1.0, |_| {});
        let start = looks_down(&stage);
        assert!(start > 35.0, "it must start high: {start}");
        let mut progress = vec![0.0];
        for index in 0..120 {
            let tick = stage.next_tick();
            if index < 30 {
                stage.orbit(0.0, degrees_a_second * tick);
            }
            stage.world.step(tick);
            progress.push((looks_down(&stage) - start) * degrees_a_second.signum());
        }
        let against = deepest_fall(&progress);
        assert!(
            against < 0.5,
            "{against}° at {degrees_a_second}° a second, {ticks:?}: {progress:.1?}"
        );
        assert!(progress[120] > 0.5, "{progress:?}");
    }
}

#[test]
fn it_climbs_again_once_the_view_is_back_home() {
    let mut stage = Stage::new();
    stage.wall(3.0, 3.5);
    stage.wait(1.0, |_| {});
    stage.orbit(0.0, -15.0);
    stage.wait(2.9, |_| {});
    assert!((stage.pitch() - 5.0).abs() < 0.5, "{}", stage.pitch());
    stage.wait(6.0, |_| {});
    assert!(stage.pitch() > 38.0 && stage.distance() > 5.9);
}

#[test]
fn a_driver_keeps_a_chosen_angle_to_the_car() {
    let mut stage = keeping_its_orbit();
    *stage.script().follow.frame = OffsetFrame::Heading(Default::default());
    stage.wait(0.1, |_| {});
    stage.orbit(90.0, 0.0);
    stage.world.graph_mut()[stage.target].set_rotation(yaw(50.0));
    stage.wait(4.0, |_| {});
    assert_near(stage.offset(), yaw(140.0) * home(), 0.01);
}

#[test]
fn an_orbiting_player_gets_the_view_that_they_ask_for_indoors() {
    for rival in [Rival::Default, Rival::ThirdPerson] {
        let mut found = Obedience::default();
        found.add_run(&meshes::house(1, 30.0)[1], rival, 1);
        let off = found.resting_error_p99();
        let against = found.opposed_percent();
        assert!(off < 3.0 && against < 1.0, "{rival:?}: {off}°, {against}%");
        assert_eq!(found.view.rate(Measure::Inside), 0.0);
    }
}

#[test]
fn recentre_swings_behind_the_target_and_keeps_the_zoom() {
    for frame in [OffsetFrame::World, OffsetFrame::Heading(Default::default())] {
        let mut stage = keeping_its_orbit();
        *stage.script().follow.frame = frame;
        stage.wait(0.1, |_| {});
        stage.world.graph_mut()[stage.target].set_rotation(yaw(-70.0));
        stage.send(CameraCommand::Orbit {
            yaw_degrees: 150.0,
            pitch_degrees: 30.0,
            zoom: 0.5,
        });
        stage.wait(4.0, |_| {});
        stage.send(CameraCommand::Recentre);
        let eyes = stage.wait(0.4, Stage::eye);
        assert!(longest_step(&eyes) < 0.6, "{}", longest_step(&eyes));
        assert_near(stage.offset(), yaw(-70.0) * home() / 2.0, 0.01);
    }
}

#[test]
fn recentre_takes_no_heading_from_a_ball_that_has_rolled() {
    let mut stage = Stage::following(|world| {
        let base = at("Ball", vec3(0.0, 0.5, 0.0));
        world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5))
    });
    stage.wait(0.1, |_| {});
    stage.world.graph_mut()[stage.target].set_rotation(yaw(-70.0));
    stage.orbit(100.0, 0.0);
    stage.world.step(TICK);
    stage.send(CameraCommand::Recentre);
    stage.wait(1.0, |_| {});
    assert_near(stage.offset(), home(), 0.02);
}
