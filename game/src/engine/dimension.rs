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

    /// The dimension of the node's own body, or of one below it, or of one above. With no body, a
    /// rectangle is 2D, as is a node drawn by rectangles and no mesh. This visits every descendant.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let Ok(own) = graph.try_get_node(node) else {
            return Self::Three;
        };
        let subtree = || graph.traverse_iter(node).map(|(_, found)| found);
        let mut relatives = subtree().chain(lineage(graph, node));
        if let Some(dimension) = relatives.find_map(Self::of_body) {
            return dimension;
        }
        let has_only_rectangles =
            subtree().any(Node::is_rectangle) && !subtree().any(Node::is_mesh);
        if own.is_rectangle() || has_only_rectangles {
            Self::Two
        } else {
            Self::Three
        }
    }

    /// `None` for a node that is not a rigid body.
    pub(crate) fn of_body(node: &Node) -> Option<Self> {
        if node.is_rigid_body() {
            Some(Self::Three)
        } else if node.is_rigid_body2d() {
            Some(Self::Two)
        } else {
            None
        }
    }
}
