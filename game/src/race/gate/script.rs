//! A gate's hooks into the engine.

use super::{home::GateHome, messages::GateAdded, settings::RaceGate};
use crate::{
    engine::{allow_unheard, announce, Dimension},
    problem::ProblemLog,
    world::{begin_tick, with_origin_finder, SettingsWatcher},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

impl RaceGate {
    fn moves(&self) -> bool {
        self.home.is_some_and(|home| home.moves)
    }

    /// Gates may be all that a level has to show a shift of the origin by.
    fn offer_as_witness(&self, graph: &mut Graph, node: Handle<Node>) {
        with_origin_finder(graph, |finder, graph| {
            if self.moves() {
                finder.add_mover(graph, node);
            } else {
                finder.add_landmark(graph, node);
            }
        });
    }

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
        if crate::engine::rebuild_for_hot_reload(self, context) {
            return Ok(());
        }
        if self.lacks_home(context.handle) {
            self.find_home(&context.scene.graph, context.handle);
            find_homes(&mut context.scene.graph);
        }
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.checked = SettingsWatcher::default();
        self.log = ProblemLog::default();
        allow_unheard::<GateAdded>(context);
        announce(context.message_sender, GateAdded(context.handle));
        begin_tick(context, Dimension::Three);
        self.offer_as_witness(&mut context.scene.graph, context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        self.find_home(&context.scene.graph, context.handle);
        if let Some(home) = &mut self.home {
            home.watch(&context.scene.graph, context.dt);
        }
        let moves = self.moves();
        if self.witnessed.needs_review(&[&moves]) {
            self.offer_as_witness(&mut context.scene.graph, context.handle);
        }
        if self
            .checked
            .has_changed(&[&self.kind, &self.size, &self.direction])
        {
            let problems = self.problems(&context.scene.graph, context.handle);
            self.log.update(problems);
        }
        Ok(())
    }
}
