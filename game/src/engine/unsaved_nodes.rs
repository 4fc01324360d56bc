//! Keeps what a node shows out of saved games.
//!
//! The engine saves every node of a graph, but of each only the properties that are marked as
//! modified. With the marks cleared, a save holds an empty stub, which its lifetime then deletes.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::Handle, reflect::Reflect, variable::mark_inheritable_properties_non_modified},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::any::TypeId;

/// For `root`, which must be kept alive, and everything below it. Call it again after giving any of
/// them new surfaces or a new material.
pub(crate) fn omit_from_saves(graph: &mut Graph, root: Handle<Node>) {
    for handle in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
        let node = &mut graph[handle];
        let lifetime = node.lifetime();
        node.as_reflect_mut(&mut |fields| {
            mark_inheritable_properties_non_modified(fields, &[TypeId::of::<UntypedResource>()]);
        });
        node.set_lifetime(lifetime);
    }
}
