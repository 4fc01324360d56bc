//! Commands and events.

use super::{
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::rigidbody::RigidBodyType,
};
use motionkit::camera::{CameraCommand, CameraEvent};

fn orbit(stage: &mut Stage, yaw_degrees: f32, pitch_degrees: f32, zoom: f32) {
    let command = CameraCommand::Orbit {
        yaw_degrees,
        pitch_degrees,
        zoom,
    };
    stage.world.send(stage.camera, command);
}

#[test]
fn it_blends_to_another_target_and_back() {
    let kind = RigidBodyType::KinematicPositionBased;
    let mut stage =
        Stage::following(|world| world.add_box(at("Car", START), kind, vec3(2.0, 2.0, 4.0)));
    let far = START + vec3(30.0, 0.0, 0.0);
    let ghost = stage.world.add_pivot(at("Ghost", far));
    stage.world.run(0.2);
    for (target, place) in [(ghost, far), (Handle::NONE, START)] {
        let follow = CameraCommand::Follow {
            target,
            blend_seconds: 2.0,
        };
        stage.world.send(stage.camera, follow);
        let eyes = stage.wait(9.0, Stage::eye);
        assert!(longest_step(&eyes) < 0.45, "{}", longest_step(&eyes));
        assert!(most(eyes.iter().map(|eye| eye.y)) < (START + home()).y + 0.01);
        assert_near(stage.eye(), place + home(), 0.01);
    }
    let setting = *stage.script().target;
    assert_eq!(setting, stage.target);
}

#[test]
fn it_returns_to_its_own_target_when_the_other_is_deleted() {
    let mut stage = Stage::new();
    let target = stage
        .world
        .add_pivot(at("Ghost", START + vec3(30.0, 0.0, 0.0)));
    stage.world.send(
        stage.camera,
        CameraCommand::Follow {
            target,
            blend_seconds: 0.0,
        },
    );
    stage.world.step(TICK);
    assert_near(stage.eye(), stage.drawn(target) + home(), 1e-3);
    stage.remove(target);
    stage.world.step(TICK);
    assert_near(stage.offset(), home(), 1e-3);
}

#[test]
fn cut_ends_the_easing() {
    let mut stage = Stage::new();
    stage.walk(vec3(4.0, 0.0, 0.0), 2.0, |_| ());
    stage.world.sender().send_global(CameraCommand::Cut);
    stage.world.step(TICK);
    assert_near(stage.offset(), home(), 1e-3);
}

#[test]
fn a_shake_turns_the_view_and_dies_away() {
    let mut stage = Stage::new();
    stage.world.step(TICK);
    let still = stage.rotation();
    stage.world.send(
        stage.camera,
        CameraCommand::Shake {
            degrees: 3.0,
            seconds: 0.5,
        },
    );
    let turns = stage.wait(1.0, |stage| {
        assert_near(stage.offset(), home(), 1e-4);
        stage.rotation().angle_to(&still).to_degrees()
    });
    assert!((2.0..=3.0).contains(&most(turns[..30].iter().copied())));
    assert!(most(turns[30..].iter().copied()) < 0.05);
}

#[test]
fn orbit_and_zoom_keep_their_limits_and_return_home() {
    let mut stage = Stage::new();
    orbit(&mut stage, 90.0, 0.0, 0.5);
    stage.world.run(2.5);
    assert_near(stage.offset(), yaw(90.0) * home() / 2.0, 0.01);
    for (pitch, zoom, limits) in [(500.0, 100.0, (80.0, 12.0)), (-500.0, 0.001, (-10.0, 2.4))] {
        orbit(&mut stage, 0.0, pitch, zoom);
        stage.world.run(2.9);
        assert!((stage.pitch() - limits.0).abs() < 0.5, "{}", stage.pitch());
        assert!((stage.distance() - limits.1).abs() < 0.01);
    }
    stage.world.run(6.0);
    assert_near(stage.offset(), home(), 0.01);

    stage.script().orbit.return_after = 0.0.into();
    orbit(&mut stage, -60.0, 0.0, 1.0);
    stage.world.run(9.0);
    assert_near(stage.offset(), yaw(-60.0) * home(), 0.01);
}

#[test]
fn nonsense_in_a_command_is_harmless() {
    let mut stage = Stage::new();
    let other = stage.world.add_pivot(at("Other", START));
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        orbit(&mut stage, bad, bad, bad);
        let commands = [
            CameraCommand::Shake {
                degrees: bad,
                seconds: bad,
            },
            CameraCommand::Follow {
                target: other,
                blend_seconds: bad,
            },
        ];
        for command in commands {
            stage.world.send(stage.camera, command);
        }
        stage.world.run(0.1);
        let follow_itself = CameraCommand::Follow {
            target: stage.camera,
            blend_seconds: bad,
        };
        stage.world.send(stage.camera, follow_itself);
        stage.wait(0.1, |stage| {
            assert_near(stage.on_screen(), Vector3::zeros(), 1e-4)
        });
        assert_near(stage.offset(), home(), 1e-3);
    }
}

#[test]
fn it_says_when_the_target_is_hidden_and_seen() {
    for avoid in [false, true] {
        let mut stage = Stage::new();
        let heard = stage.world.listen::<CameraEvent>();
        stage.script().obstacles.avoid = avoid.into();
        // With avoidance on, only passing through the block hides the target.
        let z = if avoid { 0.0 } else { -3.0 };
        stage.block(vec3(6.0, 2.0, z), vec3(2.0, 4.0, 2.0));
        stage.walk(vec3(4.0, 0.0, 0.0), 4.0, |stage| {
            if avoid {
                stage.assert_outside();
            }
        });
        let events = heard.take();
        let [CameraEvent::TargetHidden { camera, target, .. }, CameraEvent::TargetSeen { .. }] =
            events[..]
        else {
            panic!("{events:?}");
        };
        assert_eq!((camera, target), (stage.camera, stage.target));
    }
}

#[test]
fn motion_effects_scale_the_shake_and_the_widening_with_speed() {
    let effects_at = |scale: f32| {
        let mut stage = Stage::new();
        *stage.script().lens.speed_fov = 20.0;
        stage.walk(vec3(0.0, 0.0, 40.0), 8.0, |_| {});
        let still = stage.rotation();
        stage.send(CameraCommand::MotionEffects(scale));
        stage.send(CameraCommand::Shake {
            degrees: 8.0,
            seconds: 0.5,
        });
        let turn = |stage: &Stage| stage.rotation().angle_to(&still).to_degrees();
        let shake = most(stage.walk(vec3(0.0, 0.0, 40.0), 0.5, turn));
        assert_eq!(*stage.script().lens.motion_effects, scale);
        (shake, stage.lens_setting() - 75.0)
    };
    let (full_shake, _) = effects_at(1.0);
    assert!(full_shake > 5.0);
    for scale in [0.5, 0.0] {
        let (shake, widening) = effects_at(scale);
        assert!((shake - scale * full_shake).abs() < 0.05, "{shake}");
        assert!((widening - scale * 20.0).abs() < 0.05, "{widening}");
    }
}
