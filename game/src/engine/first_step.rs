//! Looks behind the physics step that the engine takes before a new script starts.
//!
//! A body's cached global transform is a step older than its local one. So after one step, however
//! long, the cache still holds the pose that the body was given.

use super::{pending_velocity::is_velocity_pending, physics::Physics, pose::world_pose};
use fyrox::{
    core::{
        algebra::{Matrix3, Rotation3, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// The cosine of the most by which one step strays from the velocity that it ends with.
const ALONG_VELOCITY: f32 = 0.9;

/// A dynamic body's world pose before the last step. `None` if no step has moved it, or if the game
/// has moved it since.
pub(crate) fn pose_before_step(graph: &Graph, body: Handle<Node>) -> Option<Pose> {
    let node = graph.try_get_node(body).ok()?;
    let (_, state) = <dyn Physics>::of(node)?;
    let position = node.global_position();
    let step = world_pose(graph, body)?.translation.vector - position;
    let was_stepped = state.kind == RigidBodyType::Dynamic
        && step.dot(&state.velocity) > ALONG_VELOCITY * step.norm() * state.velocity.norm()
        && !is_velocity_pending(node);
    if !was_stepped {
        return None;
    }
    let signs = node.local_transform().scale().map(f32::signum);
    let cached = node.global_transform();
    let axes = [0, 1, 2].map(|axis| cached.column(axis).xyz().normalize() * signs[axis]);
    let axes = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&axes));
    let rotation = UnitQuaternion::from_rotation_matrix(&axes).into_inner();
    let rotation = UnitQuaternion::try_new(rotation, 0.1)?;
    Some(Pose::from_parts(position.into(), rotation))
}
