//! Keeps a body where physics has it, though its parent has moved.
//!
//! The engine teleports a body whose cached transform changes, to a rotation that it may misread.
//! A quiet refresh prevents that, but counts from the parent's cached transform, which is old.

use super::{physics::Physics, pose::world_matrix};
use fyrox::{
    core::{
        algebra::{Rotation3, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// Caches the true world transforms of `node` and its descendants, with no teleport.
pub(crate) fn cache_pose_quietly(graph: &mut Graph, physics: &dyn Physics, node: Handle<Node>) {
    let parent = graph[node].parent();
    let now = world_matrix(graph, parent);
    let cached = graph.try_get_node(parent).map(|it| it.global_transform());
    let stale = cached.ok().filter(|cached| *cached != now);
    let parent_move = stale.and_then(|cached| Some(cached.try_inverse()? * now));
    let Some(parent_move) = parent_move.filter(|it| it.norm().is_finite()) else {
        return physics.refresh_quietly(graph, node);
    };
    // For the refresh alone, the node makes its parent's move itself.
    let turn = Rotation3::from_matrix_unchecked(parent_move.fixed_view::<3, 3>(0, 0).into_owned());
    let turn =
        UnitQuaternion::new_normalize(UnitQuaternion::from_rotation_matrix(&turn).into_inner());
    let local = graph[node].local_transform_mut();
    let position = **local.position();
    let rotation = **local.rotation();
    local.set_position((parent_move * position.push(1.0)).xyz());
    local.set_rotation(turn * rotation);
    physics.refresh_quietly(graph, node);
    let local = graph[node].local_transform_mut();
    local.set_position(position).set_rotation(rotation);
}
