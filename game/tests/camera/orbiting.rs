//! The player's orbit, against walls, fixed views and zones.

use super::{
    stage::*,
    support::{at, vec3},
};
use fyrox::core::{algebra::Vector3, pool::Handle};
use motionkit::camera::{CameraCommand, ViewOffset, ZoneView};

fn keeping_its_orbit() -> Stage {
    let mut stage = Stage::new();
    *stage.script().orbit.return_after = 0.0;
    stage
}

fn orbit(stage: &Stage, yaw_degrees: f32, pitch_degrees: f32) {
    stage.send(CameraCommand::Orbit {
        yaw_degrees,
        pitch_degrees,
        zoom: 1.0,
    });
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
            orbit(&stage, 0.0, -2.0);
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
    orbit(&stage, 30.0, 0.0);
    for node in [view, Handle::NONE] {
        stage.send(CameraCommand::Shot {
            node,
            blend_seconds: 0.5,
        });
        stage.wait(1.0, |_| {});
        if node == view {
            orbit(&stage, 146.0, 20.0);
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
        orbit(&stage, 120.0, 15.0);
        stage.wait(1.0, |_| {});
        let path = stage.walk(vec3(4.0, 0.0, 0.0), 2.0, Stage::eye);
        if blend > 0.0 {
            assert!(longest_step(&path) < 0.25, "{}", longest_step(&path));
        }
        stage.wait(6.0, |_| {});
        assert_near(stage.offset(), offset, 0.01);

        orbit(&stage, 40.0, 0.0);
        stage.wait(1.0, |_| {});
        assert_near(stage.offset(), yaw(40.0) * offset, 0.01);
    }
}
