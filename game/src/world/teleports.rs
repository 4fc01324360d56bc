//! Teleports that are announced, however short. `motionkit_core::teleport` detects the others.

use crate::engine::lineage;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

#[derive(Debug, Default)]
pub(crate) struct Teleports {
    count: u64,
    /// What `count` was after each node's latest teleport.
    latest: FxHashMap<Handle<Node>, u64>,
}

impl Teleports {
    /// Says that `node`, with everything below it, was put where it is now.
    pub(crate) fn announce(&mut self, node: Handle<Node>) {
        self.count += 1;
        self.latest.insert(node, self.count);
    }

    /// A listener for the teleports from now on.
    pub(crate) fn listen(&self) -> TeleportListener {
        TeleportListener { heard: self.count }
    }

    pub(super) fn forget_deleted(&mut self, graph: &Graph) {
        self.latest.retain(|&node, _| graph.is_valid_handle(node));
    }
}

/// Hears each teleport of one node once, whichever script runs first in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TeleportListener {
    heard: u64,
}

impl TeleportListener {
    /// Whether a teleport of `node`, or of a node above it, was announced since the last call.
    pub(crate) fn hears(
        &mut self,
        teleports: &Teleports,
        graph: &Graph,
        node: Handle<Node>,
    ) -> bool {
        let heard = std::mem::replace(&mut self.heard, teleports.count);
        let is_new = |link: &Node| teleports.latest.get(&link.handle()) > Some(&heard);
        heard < teleports.count && lineage(graph, node).any(is_new)
    }
}
