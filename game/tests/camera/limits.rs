//! The designer's limits, and the shoulder offset.

use super::{
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use motionkit::camera::{AvoidFirst, CameraCommand, OffsetFrame};
use std::f32::consts::TAU;

#[test]
fn it_climbs_no_higher_than_its_limit() {
    for (limit, pitch) in [(45.0, 45.0), (0.0, 20.0)] {
        let mut stage = Stage::new();
        stage.script().obstacles.max_climb = limit.into();
        stage.wall(6.0, 9.0);
        stage.walk(vec3(0.0, 0.0, -2.0), 2.0, Stage::assert_sound);
        stage.wait(5.0, Stage::assert_sound);
        assert!((stage.pitch() - pitch).abs() < 1.0, "{}", stage.pitch());
        assert!(stage.distance() < 2.5);
    }
}

#[test]
fn it_can_pull_in_first_and_then_climbs_only_near_its_least_distance() {
    let mut stage = Stage::new();
    stage.script().obstacles.first = AvoidFirst::PullIn.into();
    stage.script().obstacles.min_distance = 1.5.into();
    stage.wall(7.0, 3.5);
    let mut back_up = |seconds: f32| {
        let mut eyes = stage.walk(vec3(0.0, 0.0, -2.0), seconds, Stage::eye);
        eyes.extend(stage.wait(8.0, |stage| {
            stage.assert_sound();
            assert!(stage.distance() > 1.5);
            stage.eye()
        }));
        assert!(longest_step(&eyes) < 0.45, "{}", longest_step(&eyes));
        (stage.pitch(), stage.distance())
    };
    let (pitch, distance) = back_up(2.0);
    assert!(
        (pitch - 20.0).abs() < 0.1 && (2.7..2.9).contains(&distance),
        "{pitch} {distance}"
    );
    assert!(back_up(1.0).0 > 55.0);
}

#[test]
fn it_goes_round_to_keep_its_least_distance() {
    let mut stage = Stage::new();
    stage.script().obstacles.min_distance = 2.0.into();
    stage.wall(5.0, 3.0);
    stage.block(vec3(0.0, 2.65, 0.0), vec3(60.0, 0.3, 60.0));
    let check = |stage: &Stage| {
        stage.assert_sound();
        assert!(stage.distance() > 1.999, "{}", stage.distance());
        stage.eye()
    };
    let eyes = stage.walk(vec3(0.0, 0.0, -2.0), 2.2, check);
    assert!(longest_step(&eyes) < 0.6, "{}", longest_step(&eyes));
    stage.wait(4.0, check);
    assert!(longest_step(&stage.wait(2.0, check)) < 0.001);
    assert_near(stage.on_screen(), Vector3::zeros(), 0.01);
    stage.walk(vec3(0.0, 0.0, 3.0), 2.0, check);
    stage.wait(8.0, check);
    assert!(stage.offset().x.abs() < 0.01 && stage.distance() > 5.99);
}

#[test]
fn it_keeps_its_least_distance_round_a_vertical_loop() {
    // Loops 10 m in radius and 10 m across, with the kart's origin on the road and above it.
    for (radius, height, least) in [
        (10.0, 0.0, 0.5),
        (10.0, 0.5, 1.5),
        (5.0, 0.5, 0.5),
        (5.0, 0.0, 1.5),
    ] {
        let place = |angle: f32, inwards: f32| {
            let turn = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -angle);
            let centre = vec3(9.0 * angle / TAU, radius, 20.0);
            (centre + turn * vec3(0.0, inwards - radius, 0.0), turn)
        };
        let mut stage =
            Stage::following(|world| world.add_pivot(at("Kart", Vector3::y() * height)));
        stage.script().follow.frame = OffsetFrame::Heading(Default::default()).into();
        stage.script().obstacles.min_distance = least.into();
        let edge =
            |step: usize, side: f32| place(TAU * step as f32 / 48.0, 0.0).0 + Vector3::x() * side;
        let road: Vec<_> = (0..48)
            .flat_map(|step| {
                let [a, b, c, d] = [
                    edge(step, -4.0),
                    edge(step, 4.0),
                    edge(step + 1, 4.0),
                    edge(step + 1, -4.0),
                ];
                [[a, b, c], [a, c, d]]
            })
            .collect();
        stage.world.add_triangles(&road);
        for tick in 0..400 {
            let along = 20.0 * tick as f32 * TICK - 20.0;
            let angle = (along / radius).clamp(0.0, TAU);
            let (position, turn) = place(angle, height + 0.03);
            stage.put_target(position + Vector3::z() * (along - angle * radius));
            stage.world.graph_mut()[stage.target].set_rotation(turn);
            stage.world.step(TICK);
            assert!(
                stage.distance() > least - 1e-3,
                "{} at tick {tick}",
                stage.distance()
            );
        }
        assert!(stage.offset().z < -6.0);
    }
}

#[test]
fn a_shoulder_offset_stays_on_the_players_side_of_a_wall() {
    // Already beside the wall, and walking up alongside it.
    for start in [-20.0, 6.0] {
        let mut stage = Stage::new();
        stage.script().aim.look_offset = vec3(0.75, 0.0, 0.0).into();
        stage.world.graph_mut()[stage.camera].set_position(START + home() + vec3(0.75, 0.0, 0.0));
        stage.block(vec3(0.55, 5.0, start + 30.0), vec3(0.2, 10.0, 60.0));
        let eyes = stage.walk(vec3(0.0, 0.0, 3.0), 6.0, |stage| {
            stage.assert_sound();
            stage.eye()
        });
        assert!(longest_step(&eyes) < 0.45, "{}", longest_step(&eyes));
        assert!(stage.eye().x < 0.45 && stage.distance() > 6.0);
    }
}

#[test]
fn a_shoulder_offset_turns_with_the_view() {
    let mut stage = Stage::new();
    stage.script().aim.look_offset = vec3(0.75, 0.0, 0.0).into();
    stage.world.graph_mut()[stage.camera].set_position(START + home() + vec3(0.75, 0.0, 0.0));
    stage.world.run(0.5);
    let before = stage.on_screen();
    assert!(before.x.abs() > 0.1);
    let orbit = CameraCommand::Orbit {
        yaw_degrees: 90.0,
        pitch_degrees: 0.0,
        zoom: 1.0,
    };
    stage.world.send(stage.camera, orbit);
    stage.wait(2.0, |stage| assert_near(stage.on_screen(), before, 1e-3));
    assert_near(
        stage.offset(),
        yaw(90.0) * (home() + vec3(0.75, 0.0, 0.0)),
        0.01,
    );
}
