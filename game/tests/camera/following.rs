//! Following in the open.

use super::{
    stage::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    scene::{
        collider::ColliderShape,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit::{camera::OffsetFrame, CameraMovement};

/// A dynamic ball on the floor, with this velocity and a fast spin.
fn rolling(velocity: Vector3<f32>) -> Stage {
    Stage::following(|world| {
        let base = at("Ball", vec3(0.0, 0.5, 0.0));
        let ball = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
        let body = world
            .graph_mut()
            .try_get_mut_of_type::<RigidBody>(ball)
            .unwrap();
        body.set_lin_vel(velocity);
        body.set_ang_vel(vec3(5.0, 3.0, -7.0));
        ball
    })
}

#[test]
fn a_plain_node_finds_its_target_by_tag_and_keeps_the_placed_offset() {
    let mut world = World::new();
    let offset = vec3(3.0, 4.0, 2.0);
    let camera = world.add_pivot(at("Rig", offset).with_script(CameraMovement::default()));
    let target = world.add_pivot(at("Hero", Vector3::zeros()).with_tag("Player".into()));
    world.run(0.5);
    assert_near(world.position(camera), offset, 1e-4);
    world.graph_mut()[target].set_position(vec3(2.0, 0.0, -1.0));
    world.run(8.0);
    assert_near(world.position(camera), vec3(2.0, 0.0, -1.0) + offset, 1e-3);
    assert_near(
        world.pose(camera).rotation * Vector3::z(),
        -offset.normalize(),
        1e-3,
    );
}

#[test]
fn position_and_aim_ease_at_smooth() {
    for (smooth, jump) in [(1.5, 0.5), (1.5, 6.0), (4.0, 0.5)] {
        let mut stage = Stage::new();
        stage.world.run(0.1);
        stage.script().smooth = smooth.into();
        let before = stage.rotation();
        stage.put_target(START + Vector3::x() * jump);
        stage.world.step(TICK);
        let looks_straight_at_it = (jump / 6.0).atan();
        assert!(before.angle_to(&stage.rotation()) < 0.8 * looks_straight_at_it);
        stage.world.run(1.0 - TICK);
        let left = -stage.offset().x / jump;
        assert!((left - (-smooth).exp()).abs() < 0.01, "{left}");
    }
}

#[test]
fn the_aim_has_its_own_rate() {
    let worst_miss = |rate: f32| {
        let mut stage = Stage::new();
        stage.script().aim.rate = rate.into();
        most(stage.walk(vec3(4.0, 0.0, 0.0), 2.0, |stage| stage.on_screen().norm()))
    };
    assert!(worst_miss(30.0) < worst_miss(0.0) / 5.0);
}

#[test]
fn look_offset_and_look_ahead_move_the_aim() {
    let mut stage = Stage::new();
    stage.script().aim.look_offset = Vector3::y().into();
    stage.world.run(0.5);
    assert_near(stage.offset(), home(), 1e-3);
    let ahead = |stage: &Stage| stage.rotation() * Vector3::z();
    assert_near(ahead(&stage), (Vector3::y() - home()).normalize(), 1e-3);

    stage.script().aim.look_ahead = 0.5.into();
    stage.walk(vec3(2.0, 0.0, 0.0), 8.0, |_| ());
    assert_near(
        ahead(&stage),
        (vec3(1.0, 1.0, 0.0) - stage.offset()).normalize(),
        1e-3,
    );
}

#[test]
fn a_fast_target_neither_escapes_nor_runs_into_it() {
    for direction in [Vector3::z(), -Vector3::z(), Vector3::x(), Vector3::y()] {
        let mut stage = Stage::new();
        stage.world.step(TICK);
        stage.walk(direction * 45.0, 4.0, |stage| {
            assert!(
                (5.4..9.01).contains(&stage.distance()),
                "{}",
                stage.distance()
            );
            assert!(stage.on_screen().norm() < 0.3);
        });
    }
}

#[test]
fn a_spinning_ball_does_not_turn_it_even_as_its_parent() {
    let velocity = vec3(2.0, 0.0, 0.0);
    let (mut free, mut child) = (rolling(velocity), rolling(velocity));
    child
        .world
        .graph_mut()
        .link_nodes(child.camera, child.target);
    child.world.graph_mut()[child.camera].set_position(home());
    for _ in 0..400 {
        free.world.step(TICK);
        child.world.step(TICK);
        assert_near(child.eye(), free.eye(), 1e-3);
        assert_near(child.on_screen(), free.on_screen(), 1e-3);
    }
    assert_near(free.offset(), home() - velocity / 1.5, 0.01);
}

#[test]
fn it_works_under_a_moved_turned_and_scaled_parent() {
    let mut stage = Stage::new();
    let parent = stage.world.add_pivot(at("Parent", START));
    let graph = stage.world.graph_mut();
    graph.link_nodes(stage.camera, parent);
    graph[parent].set_rotation(yaw(90.0));
    graph[parent].set_uniform_scale(2.0);
    graph[stage.camera].set_position(yaw(-90.0) * home() / 2.0);
    stage.world.step(TICK);
    stage.world.graph_mut()[parent].set_position(vec3(40.0, 7.0, 3.0));
    stage.world.step(TICK);
    assert_near(stage.offset(), home(), 1e-3);
    assert_near(stage.on_screen(), Vector3::zeros(), 1e-4);
}

#[test]
fn a_body_that_respawns_nearby_is_a_cut() {
    let mut stage = rolling(vec3(3.0, 0.0, 0.0));
    stage.world.run(1.0);
    stage.put_target(vec3(0.5, 0.5, 0.0));
    stage.world.step(TICK);
    assert_near(stage.offset(), home(), 1e-3);
}

#[test]
fn a_very_fast_body_is_not_taken_for_a_teleport() {
    let mut stage = rolling(vec3(200.0, 0.0, 0.0));
    stage.world.run(0.2);
    stage.wait(1.0, |stage| assert!(stage.offset().x < -2.9));
}

#[test]
fn it_is_steady_behind_a_script_that_runs_after_it() {
    for is_body in [false, true] {
        let mut stage = Stage::following(|world| match is_body {
            true => world.add_box(
                at("Target", START),
                RigidBodyType::KinematicPositionBased,
                vec3(1.0, 1.0, 1.0),
            ),
            false => world.add_pivot(at("Target", START)),
        });
        stage.world.drive(stage.target, |context| {
            let node = &mut context.scene.graph[context.handle];
            node.local_transform_mut()
                .offset(vec3(2.5 * context.dt, 0.0, 0.0));
        });
        let mut offsets = Vec::new();
        for tick in 0..500 {
            stage
                .world
                .step(if tick % 7 == 6 { 3.0 * TICK } else { TICK });
            offsets.push(stage.offset());
        }
        assert!(longest_step(&offsets[300..]) < 1e-4);
        assert_near(stage.offset(), home() - vec3(2.5 / 1.5, 0.0, 0.0), 1e-3);
    }
}

#[test]
fn the_offset_can_turn_with_the_heading() {
    let mut stage = Stage::new();
    stage.script().follow.frame = OffsetFrame::Heading(Default::default()).into();
    stage.world.step(TICK);
    let banked = yaw(170.0) * UnitQuaternion::from_euler_angles(0.4, 0.0, 0.9);
    let heading = banked * Vector3::z();
    stage.world.graph_mut()[stage.target].set_rotation(banked);
    let eyes = stage.wait(4.0, Stage::eye);
    assert!(longest_step(&eyes) < 1.0);
    let turn = yaw(heading.x.atan2(heading.z).to_degrees());
    assert_near(stage.offset(), turn * home(), 0.01);
}

#[test]
fn the_offset_can_turn_with_the_travel() {
    let mut stage = Stage::new();
    stage.script().follow.frame = OffsetFrame::Travel(Default::default()).into();
    stage.walk(vec3(0.5, 0.0, 0.0), 2.0, |_| ());
    stage.world.run(6.0);
    assert_near(stage.offset(), home(), 0.01);
    stage.walk(vec3(5.0, 0.0, 0.0), 3.0, |_| ());
    stage.world.run(6.0);
    assert_near(stage.offset(), yaw(90.0) * home(), 0.01);
}

#[test]
fn a_camera_placed_straight_above_keeps_its_heading() {
    let mut stage = Stage::new();
    let down = yaw(37.0) * UnitQuaternion::from_euler_angles(90f32.to_radians(), 0.0, 0.0);
    let camera = &mut stage.world.graph_mut()[stage.camera];
    camera.set_position(START + Vector3::y() * 10.0);
    camera.set_rotation(down);
    for degrees in [0.0, 90.0, 200.0, 300.0] {
        stage.walk(yaw(degrees) * vec3(0.0, 0.0, 1.0), 1.0, |stage| {
            let right = stage.rotation() * Vector3::x();
            assert!((right.x.atan2(right.z).to_degrees() - 127.0).abs() < 0.5);
        });
    }
}

#[test]
fn in_the_open_it_makes_at_most_four_casts() {
    let casts = |stage: &Stage| stage.world.script::<CameraMovement>(stage.camera).casts() as f32;
    let mut on_foot = Stage::following(|world| world.add_pivot(at("Feet", Vector3::zeros())));
    assert!(most(on_foot.walk(vec3(3.0, 0.0, 2.0), 2.0, casts)) <= 4.0);
    assert_near(
        on_foot.offset(),
        home() - vec3(3.0, 0.0, 2.0) * 0.95 / 1.5,
        0.2,
    );
    let mut dropped = rolling(vec3(4.0, 5.0, 0.0));
    assert!((1.0..=4.0).contains(&most(dropped.wait(3.0, casts))));
}
