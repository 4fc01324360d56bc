//! Has physics find a body's contacts afresh.
//!
//! Physics keeps a contact's normal for as long as the two shapes slide less than a millimetre a
//! step. So a body that has gone straight through another still touches its near side, very deeply.

use super::pose::{set_world_pose, world_pose};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// Metres.
const NUDGE: f32 = 0.002;

/// Moves the body a little along `sideways`, a unit direction across the old normal.
pub(crate) fn refresh_contacts(graph: &mut Graph, body: Handle<Node>, sideways: Vector3<f32>) {
    if let Some(mut pose) = world_pose(graph, body) {
        pose.translation.vector += sideways * NUDGE;
        set_world_pose(graph, body, &pose);
    }
}
