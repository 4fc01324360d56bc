//! Cameras that keep their rotation or their place, and what they leave unfollowed.

use super::{
    picture::SIDE_ON,
    stage::*,
    support::{at, vec3},
};
use fyrox::{
    core::algebra::Vector3,
    scene::{camera::Projection, dim2::rectangle::RectangleBuilder},
};
use motionkit::camera::{AimMode, CameraCommand, OffsetFrame};

const ISOMETRIC: Vector3<f32> = Vector3::new(-10.0, 10.0, -10.0);

fn orbit(yaw_degrees: f32, zoom: f32) -> CameraCommand {
    CameraCommand::Orbit {
        yaw_degrees,
        pitch_degrees: yaw_degrees,
        zoom,
    }
}

#[test]
fn a_sliding_view_never_turns_and_rests_as_it_was_placed() {
    let aside = vec3(2.0, 1.5, 0.0);
    let views = [
        (true, SIDE_ON + aside, Vector3::z()),
        (true, aside, Vector3::z()),
        (true, Vector3::zeros(), Vector3::z()),
        (true, ISOMETRIC + aside, -ISOMETRIC),
        (true, vec3(1.0, 20.0, 2.0), -Vector3::y()),
        (false, ISOMETRIC + aside, -ISOMETRIC),
    ];
    for (ticks, (is_orthographic, offset, ahead)) in each_rate(views) {
        let mut stage = Stage::new().at_rate(ticks).placed(offset, ahead);
        if is_orthographic {
            stage = stage.orthographic(offset, ahead);
        } else {
            *stage.script().aim.mode = AimMode::Slide;
        }
        let placed = stage.rotation();
        let check = |stage: &Stage| {
            assert!((stage.rotation().coords - placed.coords).norm() < 1e-6);
            assert!(stage.target_in_picture().amax() < 1.0);
        };
        stage.walk(vec3(-6.0, 1.0, 0.0), 2.0, check);
        assert!((stage.offset() - offset).norm() > 1.0, "it must trail");
        stage.walk(vec3(30.0, 0.0, 0.0), 1.0, check);
        stage.wait(8.0, check);
        assert_near(stage.offset(), offset, 0.012);
        let script = stage.script().clone();
        assert_eq!(script.problems(stage.world.graph(), stage.camera), []);
    }
}

#[test]
fn a_side_on_view_is_not_turned_by_orbiting_or_by_a_flipped_target() {
    let mut stage = Stage::new().side_on();
    *stage.script().follow.frame = OffsetFrame::Heading(Default::default());
    stage.wait(0.1, |_| {});
    stage.send(orbit(40.0, 1.0));
    stage.world.graph_mut()[stage.target].set_rotation(yaw(180.0));
    stage.wait(2.0, |stage| assert_eq!(stage.rotation().angle(), 0.0));
    assert_near(stage.offset(), SIDE_ON, 1e-4);

    let mut stage = Stage::new().orthographic(ISOMETRIC, -ISOMETRIC);
    stage.send(orbit(90.0, 1.0));
    stage.wait(2.0, |stage| {
        assert!(stage.target_in_picture().norm() < 1e-4)
    });
    assert_near(stage.offset(), yaw(90.0) * ISOMETRIC, 1e-3);
}

#[test]
fn a_target_that_starts_off_the_screen_is_centred_with_one_message() {
    let far = vec3(40.0, 9.0, -5.0);
    for is_sprite in [true, false] {
        let mut stage = Stage::following(|world| match is_sprite {
            true => RectangleBuilder::new(at("Hero", START))
                .build(world.graph_mut())
                .to_base(),
            false => world.add_pivot(at("Hero", START)),
        })
        .orthographic(far, Vector3::z());
        let name = format!("Astray {is_sprite}");
        stage.camera_mut().set_name(&name);
        stage.wait(0.5, |stage| {
            assert!(stage.target_in_picture().norm() < 1e-3)
        });
        assert_near(stage.offset(), if is_sprite { SIDE_ON } else { far }, 1e-3);
        let warnings = stage.world.log.warnings(&name);
        assert!(
            matches!(&warnings[..], [it] if it.contains("outside the view")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_small_view_never_loses_a_fast_target() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        if let Projection::Orthographic(lens) = stage.camera_mut().projection_mut() {
            lens.vertical_size = 1.0;
        }
        let seen = stage.walk(vec3(20.0, 12.0, 0.0), 1.0, |it| {
            it.target_in_picture().amax()
        });
        assert!((0.85..0.91).contains(&most(seen)));
    }
}

#[test]
fn a_sliding_perspective_view_comes_straight_closer_for_a_wall() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).placed(home(), -home());
        *stage.script().aim.mode = AimMode::Slide;
        let placed = stage.rotation();
        stage.wall(8.0, 9.0);
        stage.walk(vec3(0.0, 0.0, -2.0), 2.5, Stage::assert_sound);
        stage.wait(6.0, Stage::assert_sound);
        assert!(stage.distance() < 3.0 && stage.target_in_picture().norm() < 0.01);
        assert!((stage.rotation().coords - placed.coords).norm() < 1e-6);
    }
}

#[test]
fn a_camera_can_stay_where_it_is_and_only_turn() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).placed(home(), -home());
        *stage.script().aim.mode = AimMode::TurnOnly;
        let check = |stage: &Stage| {
            assert_near(stage.eye(), START + home(), 1e-5);
            assert!(stage.target_in_picture().amax() < 1.0);
            assert!((stage.rotation() * Vector3::x()).y.abs() < 1e-5);
        };
        stage.walk(vec3(6.0, 0.0, -5.0), 2.0, check);
        stage.wait(6.0, check);
        assert!(stage.target_in_picture().norm() < 0.01);
        // A game may still carry it, as along a rail.
        stage.camera_mut().set_position(vec3(3.0, 9.0, 1.0));
        stage.wait(0.2, |stage| {
            assert_near(stage.eye(), vec3(3.0, 9.0, 1.0), 1e-5)
        });
    }
}

#[test]
fn moves_inside_the_dead_zone_are_not_followed() {
    for (ticks, is_flat) in each_rate([true, false]) {
        let stage = Stage::new().at_rate(ticks);
        let mut stage = if is_flat { stage.side_on() } else { stage };
        *stage.script().follow.dead_zone = vec3(3.0, 2.0, 0.0);
        stage.wait(0.1, |_| {});
        let (eye, rotation) = (stage.eye(), stage.rotation());
        for (velocity, seconds) in [(vec3(2.0, 1.0, 0.0), 0.6), (vec3(-2.0, -1.0, 0.0), 1.2)] {
            stage.walk(velocity, seconds, |stage| {
                assert_near(stage.eye(), eye, 1e-4);
                assert!((stage.rotation().coords - rotation.coords).norm() < 1e-5);
            });
        }
        stage.walk(vec3(4.0, 0.0, 0.0), 2.0, |_| {});
        stage.wait(8.0, |_| {});
        assert!(
            (stage.offset().x + 1.5).abs() < 1e-3,
            "{:?}",
            stage.offset()
        );
        assert!((stage.eye().y - eye.y).abs() < 1e-3);
    }
}

#[test]
fn each_axis_has_its_own_rate() {
    for (ticks, is_flat) in each_rate([true, false]) {
        // Seen along +X, so that across the view is the world's Z.
        let (stage, offset) = (Stage::new().at_rate(ticks), vec3(-6.0, 0.0, 0.0));
        let mut stage = match is_flat {
            true => stage.orthographic(offset, Vector3::x()),
            false => stage.placed(offset, Vector3::x()),
        };
        *stage.script().smooth = 4.0;
        *stage.script().follow.axis_rates = vec3(8.0, 2.0, 0.0);
        stage.walk(Vector3::repeat(2.0), 5.0, |_| {});
        assert_near(stage.offset() - offset, -vec3(0.5, 1.0, 0.25), 0.005);
    }
}

#[test]
fn a_sliding_view_looks_ahead_along_the_ground_only() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        *stage.script().smooth = 5.0;
        *stage.script().aim.look_ahead = 0.6;
        stage.walk(vec3(-5.0, 2.0, 0.0), 4.0, |_| {});
        assert_near(stage.offset() - SIDE_ON, vec3(-3.0 + 1.0, -0.4, 0.0), 0.01);
    }
}

#[test]
fn zoom_changes_an_orthographic_size_and_not_the_targets_place() {
    for ticks in RATES {
        let offset = SIDE_ON + vec3(3.0, 2.0, 0.0);
        let mut stage = Stage::new()
            .at_rate(ticks)
            .orthographic(offset, Vector3::z());
        stage.wait(0.1, |_| {});
        let place = stage.target_in_picture();
        stage.send(orbit(0.0, 1.5));
        stage.wait(2.0, |stage| {
            assert!((stage.target_in_picture() - place).norm() < 1e-4)
        });
        assert!((stage.lens_setting() - 7.5).abs() < 1e-3);
        assert!((stage.offset().z - SIDE_ON.z).abs() < 1e-4);
        // The game's own size is the one that is zoomed from then on.
        if let Projection::Orthographic(lens) = stage.camera_mut().projection_mut() {
            lens.vertical_size = 8.0;
        }
        stage.wait(0.1, |stage| {
            assert!((stage.lens_setting() - 12.0).abs() < 1e-3)
        });
    }
}

#[test]
fn a_shake_moves_a_sliding_view() {
    for (ticks, is_flat) in each_rate([true, false]) {
        let stage = Stage::new().at_rate(ticks).placed(SIDE_ON, Vector3::z());
        let mut stage = if is_flat { stage.side_on() } else { stage };
        *stage.script().aim.mode = AimMode::Slide;
        stage.send(CameraCommand::Shake {
            degrees: 3.0,
            seconds: 0.5,
        });
        let shifts = stage.wait(0.6, |stage| {
            assert_eq!(stage.rotation().angle(), 0.0);
            stage.target_in_picture().y.abs()
        });
        assert!((0.02..0.07).contains(&most(shifts)));
        assert_near(stage.offset(), SIDE_ON, 1e-4);
    }
}

#[test]
fn the_view_can_keep_to_whole_pixels() {
    for (ticks, [width, height]) in each_rate([[320, 180], [333, 201]]) {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        stage.window(width, height);
        *stage.script().lens.pixel_snap = true;
        let eyes = stage.walk(vec3(-1.3, 0.7, 0.0), 2.0, |stage| {
            let origin = stage.in_picture(Vector3::zeros()).add_scalar(1.0) / 2.0;
            for pixels in [origin.x * width as f32, origin.y * height as f32] {
                assert!((pixels - pixels.round()).abs() < 0.01, "{pixels}");
            }
            stage.eye().x
        });
        assert!(most(eyes.windows(2).map(|pair| pair[1] - pair[0])) < 1e-5);
        assert!(stage.eye().x < -1.0);
    }
}

#[test]
fn the_field_of_view_widens_with_speed() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        *stage.script().lens.speed_fov = 20.0;
        for (speed, degrees) in [(15.0, 85.0), (40.0, 95.0), (0.0, 75.0)] {
            stage.walk(vec3(0.0, 0.0, speed), 4.0, |_| {});
            assert!(
                (stage.lens_setting() - degrees).abs() < 0.05,
                "{}",
                stage.lens_setting()
            );
        }
    }
}
