//! Hides the live racer while its replay is shown.
//!
//! A node is hidden from the end of a tick's scripts until the next tick's begin. So the game's own
//! scripts never see it hidden, and it comes back by itself when the racer's script stops.

use crate::{
    engine::{hide_unsaved, reveal, Hidden},
    world::{with_system, SceneSystem, SystemContext},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

#[derive(Debug, Default)]
struct HiddenNodes(Vec<(Handle<Node>, Hidden)>);

impl SceneSystem for HiddenNodes {
    fn before_scripts(&mut self, context: &mut SystemContext) {
        for (node, hidden) in self.0.drain(..) {
            if let Ok(node) = context.scene.graph.try_get_node_mut(node) {
                reveal(node, hidden);
            }
        }
    }
}

/// Hides `nodes` in the picture that this tick draws. Returns all that are hidden so.
pub(super) fn hide_for_tick(nodes: &[Handle<Node>], graph: &mut Graph) -> Vec<Handle<Node>> {
    let hidden = with_system(graph, |system: &mut HiddenNodes, graph| {
        for &handle in nodes {
            let node = graph.try_get_node_mut(handle).ok();
            let hidden = node.and_then(|node| hide_unsaved(node));
            system.0.extend(hidden.map(|hidden| (handle, hidden)));
        }
        system.0.iter().map(|(node, _)| *node).collect()
    });
    hidden.unwrap_or_default()
}
