//! Which way a character faces.

use super::{body::PlayerBody, surroundings::SceneSurroundings};
use crate::engine::{angle_between, set_world_pose, upright, world_pose, Primitive};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    player::{Surroundings, SKIN},
    Pose,
};
use std::f32::consts::{PI, TAU};

/// Radians a second.
const TURN_SPEED: f32 = 14.0;

/// Turns a 3D body's +Z towards `heading`, for a tick of `seconds` in which it goes by `travel`, and
/// returns its yaw. It goes on from `last_yaw` if there is one, since the engine misreads a rotation
/// now and then.
pub(super) fn turn(
    graph: &mut Graph,
    body: &PlayerBody,
    last_yaw: Option<f32>,
    heading: Vector3<f32>,
    travel: Vector3<f32>,
    seconds: f32,
) -> Option<f32> {
    let pose = world_pose(graph, body.node)?;
    let ahead = pose.rotation * Vector3::z();
    let from = last_yaw.unwrap_or(ahead.x.atan2(ahead.z));
    let error = (heading.x.atan2(heading.z) - from + PI).rem_euclid(TAU) - PI;
    let yaw = from + error.clamp(-TURN_SPEED * seconds, TURN_SPEED * seconds);
    let rotation = upright(yaw);
    if angle_between(&rotation, &pose.rotation) > 5e-3 {
        let aside = room_to_turn(graph, body, rotation * pose.rotation.inverse(), travel)?;
        let position = pose.translation.vector + aside;
        set_world_pose(
            graph,
            body.node,
            &Pose::from_parts(position.into(), rotation),
        );
    }
    Some(yaw % TAU)
}

/// How far a box must step aside, at the end of `travel`, to keep its corners out of the level as it
/// turns. `None` if there is no room.
fn room_to_turn(
    graph: &Graph,
    body: &PlayerBody,
    turn: UnitQuaternion<f32>,
    travel: Vector3<f32>,
) -> Option<Vector3<f32>> {
    let Primitive::Block { half, .. } = body.shape else {
        return Some(Vector3::zeros());
    };
    let surroundings = SceneSurroundings::new(graph, body);
    let corner_travel = half.norm() * turn.angle();
    let push = |aside: Vector3<f32>, side: &Vector3<f32>| {
        let way = body.pose.rotation * side * (corner_travel + 2.0 * SKIN);
        let hit = surroundings.sweep(travel + aside, way);
        hit.filter(|hit| !hit.is_dynamic)
            .map_or(Vector3::zeros(), |hit| {
                let growth = body.reach(&(turn.inverse() * hit.normal)) - body.reach(&hit.normal);
                hit.normal * (growth - hit.gap.max(0.0)).max(0.0)
            })
    };
    let sides = [Vector3::x(), Vector3::y(), Vector3::z()];
    let sides = [sides, sides.map(|side| -side)].concat();
    let aside = (sides.iter()).fold(Vector3::zeros(), |aside, side| aside + push(aside, side));
    let fits = |side: &Vector3<f32>| push(aside, side).norm() < SKIN;
    (aside == Vector3::zeros() || sides.iter().all(fits)).then_some(aside)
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
