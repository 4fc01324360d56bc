//! The pose in which a body respawns at a point.

use super::{
    floor::{Silhouette, FLOOR_SEARCH},
    passage::opening,
    table::RespawnPoint,
};
use crate::engine::{body_gravity, upright, world_pose, Dimension};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// Upright on the floor, and facing along the point's +Z or through its gate. `None` if the point
/// has been deleted. A 2D body keeps the rotation and the plane of its `start`.
pub(super) fn pose_at(
    graph: &Graph,
    body: Handle<Node>,
    point: &RespawnPoint,
    start: &Pose,
) -> Option<Pose> {
    world_pose(graph, body)?;
    let (frame, position, depth) = match point.passage {
        Some(passage) => {
            let frame = opening(graph, passage.gate, body)?;
            (frame, passage.position, passage.depth)
        }
        None => (
            world_pose(graph, point.node)?,
            Vector3::zeros(),
            FLOOR_SEARCH,
        ),
    };
    let pose_for = |position: Vector3<f32>| {
        let mut position = (frame * Point3::from(position)).coords;
        if Dimension::of(graph, body) == Dimension::Two {
            position.z = start.translation.z;
            return Pose::from_parts(position.into(), start.rotation);
        }
        let ahead = frame.rotation * Vector3::z();
        Pose::from_parts(position.into(), upright(ahead.x.atan2(ahead.z)))
    };
    let pose = pose_for(position);
    let (gravity, _) = body_gravity(graph, &graph[body]);
    if gravity.y >= 0.0 {
        let lifted = on_floor(graph, body, pose, 0.0);
        let is_higher = |lifted: &Pose| lifted.translation.y > pose.translation.y;
        return Some(lifted.filter(is_higher).unwrap_or(pose));
    }
    let on_last_ground = || on_floor(graph, body, pose_for(point.passage?.last_ground?), 0.0);
    let standing = on_floor(graph, body, pose, depth).or_else(on_last_ground);
    Some(standing.unwrap_or(pose))
}

/// `pose`, raised or lowered on to a floor that is within `depth`.
fn on_floor(graph: &Graph, body: Handle<Node>, mut pose: Pose, depth: f32) -> Option<Pose> {
    let silhouette = Silhouette::at(graph, body, &pose)?;
    let floor = silhouette.floor(graph, depth)?;
    pose.translation.y += silhouette.rise_to_stand_on(graph, &floor);
    Some(pose)
}
