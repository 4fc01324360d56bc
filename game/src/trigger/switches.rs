//! Enables and disables nodes, and remembers how they were.

use crate::{
    engine::teleport_now,
    world::{with_system, SceneSystem, SystemContext},
};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A node that a trigger has enabled or disabled.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Switch {
    pub node: Handle<Node>,
    /// Before any trigger switched it, in this try.
    pub was_enabled: bool,
}

/// Every trigger's switches, so that two which switch one node agree on how it was.
#[derive(Debug, Default)]
struct SceneSwitches(FxHashMap<Handle<Node>, bool>);

impl SceneSystem for SceneSwitches {
    fn after_messages(&mut self, context: &mut SystemContext) {
        let graph = &context.scene.graph;
        self.0.retain(|&node, _| graph.is_valid_handle(node));
    }
}

/// Sets whether `node` is enabled, and notes it in the trigger's own `switches`.
pub(super) fn switch(graph: &mut Graph, node: Handle<Node>, on: bool, switches: &mut Vec<Switch>) {
    let Ok(found) = graph.try_get_node_mut(node) else {
        return;
    };
    let before = found.is_enabled();
    found.set_enabled(on);
    switches.retain(|it| it.node != node && graph.is_valid_handle(it.node));
    let first = with_system(graph, |scene: &mut SceneSwitches, _| {
        *scene.0.entry(node).or_insert(before)
    });
    let was_enabled = first.unwrap_or(before);
    switches.push(Switch { node, was_enabled });
}

/// Replaces what the scene knows of every trigger's switches.
pub(super) fn reset(graph: &mut Graph, switches: &[Switch]) {
    with_system(graph, |scene: &mut SceneSwitches, _| {
        scene.0 = switches
            .iter()
            .map(|it| (it.node, it.was_enabled))
            .collect();
    });
}

/// Puts the nodes back as they were. Their scripts hear the rest of this tick's messages, even if
/// they end up disabled.
pub(super) fn undo(graph: &mut Graph, switches: &[Switch]) {
    let is_there = |it: &&Switch| graph.is_valid_handle(it.node);
    let switches: Vec<Switch> = switches.iter().filter(is_there).copied().collect();
    for switch in &switches {
        graph[switch.node].set_enabled(true);
    }
    // The engine delivers messages by its cached flags, which this refreshes.
    for switch in &switches {
        teleport_now(graph, switch.node);
    }
    for switch in &switches {
        graph[switch.node].set_enabled(switch.was_enabled);
    }
}
