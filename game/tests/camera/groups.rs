//! Several targets.

use super::{
    picture::SIDE_ON,
    stage::*,
    support::{at, vec3},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::camera::{CameraCommand, GroupFit};

/// A stage with a second player, who has a collider, at the start. `None` is orthographic.
fn pair(ticks: &'static [f32], fit: Option<GroupFit>) -> (Stage, Handle<Node>) {
    let stage = Stage::new().at_rate(ticks).placed(home() * 1.5, -home());
    let mut stage = if fit.is_none() {
        stage.side_on()
    } else {
        stage
    };
    let kind = RigidBodyType::KinematicPositionBased;
    let second = stage
        .world
        .add_box(at("Second", START), kind, Vector3::repeat(1.0));
    stage.script().group.others.push(second);
    *stage.script().group.fit = fit.unwrap_or_default();
    (stage, second)
}

#[test]
fn both_stay_in_view_by_distance_or_by_zoom_within_the_limit() {
    for (ticks, fit) in each_rate([None, Some(GroupFit::Distance), Some(GroupFit::Zoom)]) {
        let (mut stage, second) = pair(ticks, fit);
        let widest = |stage: &Stage| {
            let [a, b] = [stage.target, second].map(|it| stage.in_picture(stage.drawn(it)).amax());
            a.max(b)
        };
        assert!(
            most(stage.walk(vec3(6.0, 0.0, 0.0), 5.0, widest)) < 1.0,
            "{fit:?}"
        );
        stage.wait(8.0, |_| {});
        // 15 m of a half view of 17 m.
        assert!(
            (widest(&stage) - 15.0 / 17.0).abs() < 0.01,
            "{fit:?} {}",
            widest(&stage)
        );

        stage.walk(vec3(20.0, 0.0, 0.0), 4.0, |_| {});
        stage.wait(8.0, |_| {});
        let (offset, lens) = match fit {
            None => (SIDE_ON, 15.0),
            Some(GroupFit::Distance) => (home() * 4.5, 75.0),
            _ => (home() * 1.5, 133.04),
        };
        assert_near(
            stage.eye(),
            (START + stage.drawn(stage.target)) / 2.0 + offset,
            0.02,
        );
        assert!(
            (stage.lens_setting() - lens).abs() < 0.02,
            "{}",
            stage.lens_setting()
        );
    }
}

#[test]
fn they_join_and_leave_with_no_jump() {
    type Change = fn(&mut Stage, Handle<Node>);
    let join: Change = |stage, node| stage.send(CameraCommand::Join(node));
    let ways: [[Change; 2]; 3] = [
        [|stage, node| stage.send(CameraCommand::Leave(node)), join],
        [
            |stage, node| _ = stage.world.graph_mut()[node].set_enabled(false),
            |stage, node| _ = stage.world.graph_mut()[node].set_enabled(true),
        ],
        [|stage, node| stage.remove(node), |_, _| {}],
    ];
    for (ticks, (way, is_leader)) in each_rate([0, 1, 2, 3, 4, 5].map(|it| (it / 2, it % 2 == 0))) {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        let far = START + vec3(24.0, 0.0, 0.0);
        let second = stage.world.add_pivot(at("Second", far));
        stage.wait(0.1, |_| {});
        let settle = |stage: &mut Stage, place: Vector3<f32>, size: f32| {
            assert!(stage.top_speed(Vector3::zeros(), 9.0, |_| {}) < 30.0);
            assert_near(stage.eye(), place + SIDE_ON, 0.01);
            assert!(
                (stage.lens_setting() - size).abs() < 0.01,
                "{}",
                stage.lens_setting()
            );
        };
        let both = ((START + far) / 2.0, 14.0 * 9.0 / 16.0);
        join(&mut stage, second);
        settle(&mut stage, both.0, both.1);
        let (leaver, rest) = if is_leader {
            (stage.target, far)
        } else {
            (second, START)
        };
        ways[way][0](&mut stage, leaver);
        settle(&mut stage, rest, 5.0);
        ways[way][1](&mut stage, leaver);
        if way < 2 {
            settle(&mut stage, both.0, both.1);
        }
    }
}

#[test]
fn a_camera_placed_between_two_players_rests_between_them() {
    let (mut stage, second) = pair(RATES[1], None);
    stage.world.graph_mut()[second].set_position(START + vec3(8.0, 0.0, 0.0));
    let placed = START + SIDE_ON + vec3(4.0, 0.0, 0.0);
    stage.camera_mut().set_position(placed);
    stage.wait(2.0, |stage| assert_near(stage.eye(), placed, 1e-4));
}
