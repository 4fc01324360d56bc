//! Walks up the node tree.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The node, then its parent, and so on to the root. Empty for a deleted node.
pub(crate) fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    std::iter::successors(graph.try_get_node(node).ok(), |child| {
        graph.try_get_node(child.parent()).ok()
    })
}

/// Whether the node and all above it are enabled. The engine's `is_globally_enabled` lags a change
/// until its next update. True for a deleted node.
pub(crate) fn is_enabled_now(graph: &Graph, node: Handle<Node>) -> bool {
    lineage(graph, node).all(|link| link.is_enabled())
}

/// Whether `node` is `ancestor` or lies anywhere below it.
pub(crate) fn is_within(graph: &Graph, node: Handle<Node>, ancestor: Handle<Node>) -> bool {
    lineage(graph, node).any(|link| link.handle() == ancestor)
}
