//! Makes sure that physics hears of a moved body.
//!
//! The engine teleports a body when its cached global transform changes by more than a millimetre.
//! A smaller move is lost, and so is one that a quiet refresh has already taken into the cache.

use super::{
    hierarchy::lineage,
    physics::Physics,
    pose::{set_world_pose, world_matrix, world_pose, world_position},
};
use fyrox::{
    core::{algebra::Vector3, math::m4x4_approx_eq, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// Teleports the bodies at and below `node` now, as the engine would before its next step.
pub(crate) fn teleport_now(graph: &mut Graph, node: Handle<Node>) {
    // The engine counts from the parent's cached transform, so that must be current.
    let is_stale = |above: &&Node| {
        !m4x4_approx_eq(
            &world_matrix(graph, above.handle()),
            &above.global_transform(),
        )
    };
    let stale = lineage(graph, graph[node].parent()).take_while(is_stale);
    let highest = stale.last().map_or(node, |above| above.handle());
    graph.update_hierarchical_data_for_descendants(highest);
}

/// Has the engine teleport `body` to its node before the next step, however near that is, by
/// leaving a wrong place in the cache until then.
pub(crate) fn force_teleport(graph: &mut Graph, physics: &dyn Physics, body: Handle<Node>) {
    let Some(mut aside) = world_pose(graph, body) else {
        return;
    };
    let local = graph[body].local_transform();
    let position = **local.position();
    let rotation = **local.rotation();
    aside.translation.vector += Vector3::new(0.007, 0.011, 0.0);
    // The refresh counts from the parent's cached place, whose lag could cancel that.
    let parent = graph[body].parent();
    if parent.is_some() {
        aside.translation.vector += world_position(graph, parent) - graph[parent].global_position();
    }
    set_world_pose(graph, body, &aside);
    physics.refresh_quietly(graph, body);
    let local = graph[body].local_transform_mut();
    local.set_position(position).set_rotation(rotation);
}
