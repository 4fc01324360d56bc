//! Aims a camera under a parent whose scale differs between axes.

use super::pose::{set_world_pose, world_matrix, world_pose};
use fyrox::{
    core::{
        algebra::{Matrix3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// Like [`set_world_pose`], but the node's look vector comes out exactly along the pose's +Z, with
/// its up vector above it. An uneven scale bends directions, so no rotation suits all three axes.
pub(crate) fn set_view_pose(graph: &mut Graph, node: Handle<Node>, pose: &Pose) {
    let rotation = unbent(graph, graph[node].parent(), pose).unwrap_or(pose.rotation);
    set_world_pose(graph, node, &Pose::from_parts(pose.translation, rotation));
}

/// `None` if the parent bends nothing.
fn unbent(graph: &Graph, parent: Handle<Node>, pose: &Pose) -> Option<UnitQuaternion<f32>> {
    let matrix = world_matrix(graph, parent);
    let linear: Matrix3<f32> = matrix.fixed_view::<3, 3>(0, 0).into();
    if linear == Matrix3::identity() {
        return None;
    }
    let to_parent = linear.try_inverse()?;
    let [ahead, up] = [Vector3::z(), Vector3::y()].map(|axis| to_parent * (pose.rotation * axis));
    Some(world_pose(graph, parent)?.rotation * UnitQuaternion::face_towards(&ahead, &up))
}
