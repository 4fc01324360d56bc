//! Keeps the bodies below a rider, such as its hit boxes, in their places on it.
//!
//! The engine takes a child body along by teleports, and then rewrites its local transform from
//! where physics has it. So each teleport that is lost shifts it for good.

use super::rider_body::RiderBody;
use crate::engine::{self, Physics};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

#[derive(Debug, Default)]
pub(super) struct ChildBodies {
    /// Each one's local position, as the last step began.
    places: Vec<(Handle<Node>, Vector3<f32>)>,
}

impl ChildBodies {
    /// Undoes the rounding in the engine's round trip through world space.
    pub fn restore_places(&self, graph: &mut Graph) {
        for (child, place) in &self.places {
            let Ok(node) = graph.try_get_node_mut(*child) else {
                continue;
            };
            let rounding = (1.0 + node.global_position().amax()) * f32::EPSILON * 16.0;
            if (**node.local_transform().position() - place).amax() <= rounding {
                node.local_transform_mut().set_position(*place);
            }
        }
    }

    /// Call once the rider's own node has its pose for the coming step.
    pub fn hold_places(&mut self, graph: &mut Graph, rider: &RiderBody) {
        self.places.clear();
        self.find(graph, rider.node);
        for &(child, _) in &self.places {
            if let Some((physics, _)) = <dyn Physics>::of(&graph[child]) {
                engine::force_teleport(graph, physics, child);
            }
        }
    }

    fn find(&mut self, graph: &Graph, parent: Handle<Node>) {
        for &child in graph[parent].children() {
            let node = &graph[child];
            // A carrier below a rider moves its own decks.
            if crate::world::is_carrier(node) {
                continue;
            }
            if <dyn Physics>::of(node).is_some_and(|(_, it)| it.kind != RigidBodyType::Dynamic) {
                self.places
                    .push((child, **node.local_transform().position()));
            }
            self.find(graph, child);
        }
    }
}
