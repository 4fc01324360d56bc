//! A gate's hooks into the engine.

use super::{home::GateHome, messages::GateAdded, settings::RaceGate};
use crate::{
    engine::{allow_unheard, announce},
    problem::ProblemLog,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

impl RaceGate {
    fn lacks_home(&self, node: Handle<Node>) -> bool {
        self.home.is_none_or(|home| home.node != node)
    }

    fn find_home(&mut self, graph: &Graph, node: Handle<Node>) {
        if self.lacks_home(node) {
            self.home = GateHome::here(graph, node);
        }
    }
}

/// For the other gates too: a disabled one does not run, but may be carried off all the same.
fn find_homes(graph: &mut Graph) {
    let homeless = graph.pair_iter().filter(|(handle, node)| {
        let gate = || node.try_get_script::<RaceGate>();
        gate().is_some_and(|gate| gate.lacks_home(*handle))
    });
    for node in homeless.map(|(handle, _)| handle).collect::<Vec<_>>() {
        let home = GateHome::here(graph, node);
        if let Some(gate) = graph[node].try_get_script_mut::<RaceGate>() {
            gate.home = home;
        }
    }
}

impl ScriptTrait for RaceGate {
    /// Nothing has moved yet.
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        if self.lacks_home(context.handle) {
            self.find_home(&context.scene.graph, context.handle);
            find_homes(&mut context.scene.graph);
        }
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.checked = None;
        self.log = ProblemLog::default();
        allow_unheard::<GateAdded>(context);
        announce(context.message_sender, GateAdded(context.handle));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.find_home(&context.scene.graph, context.handle);
        if let Some(home) = &mut self.home {
            home.watch(&context.scene.graph);
        }
        let (size, direction) = (
            self.size.map(f32::to_bits),
            self.direction.map(f32::to_bits),
        );
        let settings = Some((*self.kind, size, direction));
        if std::mem::replace(&mut self.checked, settings) != settings {
            let problems = self.problems(&context.scene.graph, context.handle);
            self.log.update(problems);
        }
        Ok(())
    }
}
