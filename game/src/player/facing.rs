//! Which way a character faces.

use crate::engine::{angle_between, set_world_pose, upright, world_pose};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;
use std::f32::consts::{PI, TAU};

/// Radians a second.
const TURN_SPEED: f32 = 14.0;

/// Turns a 3D body's +Z towards `heading`, for a tick of `seconds`, and returns its yaw. It goes on
/// from `last_yaw` if there is one, since the engine misreads a rotation now and then.
pub(super) fn turn(
    graph: &mut Graph,
    node: Handle<Node>,
    last_yaw: Option<f32>,
    heading: Vector3<f32>,
    seconds: f32,
) -> Option<f32> {
    let pose = world_pose(graph, node)?;
    let ahead = pose.rotation * Vector3::z();
    let from = last_yaw.unwrap_or(ahead.x.atan2(ahead.z));
    let error = (heading.x.atan2(heading.z) - from + PI).rem_euclid(TAU) - PI;
    let yaw = from + error.clamp(-TURN_SPEED * seconds, TURN_SPEED * seconds);
    let rotation = upright(yaw);
    if angle_between(&rotation, &pose.rotation) > 5e-3 {
        set_world_pose(graph, node, &Pose::from_parts(pose.translation, rotation));
    }
    Some(yaw % TAU)
}

/// Mirrors what is drawn of a 2D body, and not its colliders or a camera that it carries.
pub(super) fn mirror(graph: &mut Graph, node: Handle<Node>) {
    for child in graph[node].children().to_vec() {
        let has = |test: fn(&Node) -> bool| graph.traverse_iter(child).any(|(_, it)| test(it));
        if has(|it| it.is_rectangle() || it.is_mesh()) && !has(Node::is_camera) {
            let flip = |vector: &Vector3<f32>| Vector3::new(-vector.x, vector.y, vector.z);
            let local = graph[child].local_transform_mut();
            let position = flip(local.position());
            let scale = flip(local.scale());
            let turn = **local.rotation();
            let turn = UnitQuaternion::new_unchecked([turn.i, -turn.j, -turn.k, turn.w].into());
            local
                .set_position(position)
                .set_scale(scale)
                .set_rotation(turn);
        }
    }
}
