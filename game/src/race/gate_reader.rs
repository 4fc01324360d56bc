//! Reads the scene's gates.

use super::gate::RaceGate;
use crate::engine::Dimension;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::race::GateState;

#[derive(Default)]
pub(crate) struct GateReader {
    nodes: Vec<Handle<Node>>,
    states: Vec<GateState>,
}

impl GateReader {
    pub fn new(graph: &Graph) -> Self {
        let gates = graph
            .pair_iter()
            .filter(|(_, node)| node.has_script::<RaceGate>());
        Self {
            nodes: gates.map(|(handle, _)| handle).collect(),
            states: Vec::new(),
        }
    }

    pub fn add(&mut self, node: Handle<Node>) {
        if !self.nodes.contains(&node) {
            self.nodes.push(node);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Every gate that has a pose. Those that were deleted are forgotten.
    pub fn read(&mut self, racer: Dimension, graph: &Graph) -> &[GateState] {
        self.states.clear();
        self.nodes.retain(|&node| {
            let gate = graph.try_get_node(node).ok();
            let gate = gate.and_then(|node| node.try_get_script::<RaceGate>());
            self.states
                .extend(gate.and_then(|gate| gate.state(racer, graph, node)));
            gate.is_some()
        });
        &self.states
    }
}
