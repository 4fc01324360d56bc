//! Whether a node belongs to a 2D or a 3D game.

use super::hierarchy::lineage;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// 2D is the XY plane, seen along Z. Each dimension has a physics world of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// 2D bodies and rectangles.
    Two,
    /// Everything else.
    Three,
}

impl Dimension {
    pub(crate) const BOTH: [Self; 2] = [Self::Two, Self::Three];

    /// That of the node's own body, or of one below it, or of one above. With no body, it is 2D if
    /// it is a rectangle, or is drawn by rectangles and no mesh. It visits every descendant.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let Ok(own) = graph.try_get_node(node) else {
            return Self::Three;
        };
        let below = || graph.traverse_iter(node).map(|(_, found)| found);
        let flat = || {
            own.is_rectangle() || (below().any(Node::is_rectangle) && !below().any(Node::is_mesh))
        };
        match below().chain(lineage(graph, node)).find_map(Self::of_body) {
            Some(dimension) => dimension,
            None if flat() => Self::Two,
            None => Self::Three,
        }
    }

    /// `None` for a node that is not a rigid body.
    pub(crate) fn of_body(node: &Node) -> Option<Self> {
        let solid = node.is_rigid_body().then_some(Self::Three);
        solid.or_else(|| node.is_rigid_body2d().then_some(Self::Two))
    }
}
