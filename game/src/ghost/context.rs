//! What one call from the engine gives a running `GhostMove` to work with.

use super::{messages::GhostEvent, settings::GhostSettings};
use crate::{
    engine::{announce, Dimension},
    problem::node_name,
    race::{PoseTimes, RaceContext},
    Problem,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use std::fmt::Display;

pub(super) struct GhostContext<'a> {
    pub settings: GhostSettings<'a>,
    pub graph: &'a mut Graph,
    pub node: Handle<Node>,
    /// The engine's tick, which goes on in a pause. Lifetimes run on it.
    pub dt: f32,
    pub sender: &'a ScriptMessageSender,
    /// No script can keep this, since on the web it cannot be sent between threads.
    pub resources: &'a ResourceManager,
    pub script_index: usize,
}

impl<'a> GhostContext<'a> {
    pub fn new(
        settings: GhostSettings<'a>,
        graph: &'a mut Graph,
        sender: &'a ScriptMessageSender,
        resources: &'a ResourceManager,
        (node, script_index): (Handle<Node>, usize),
        dt: f32,
    ) -> Self {
        Self {
            settings,
            graph,
            node,
            dt: if dt.is_finite() { dt.max(0.0) } else { 0.0 },
            sender,
            resources,
            script_index,
        }
    }

    pub fn target(&self) -> Handle<Node> {
        self.settings.target_or(self.node)
    }

    pub fn for_race(&mut self, times: PoseTimes) -> RaceContext<'_> {
        RaceContext {
            target: self.target(),
            graph: self.graph,
            sender: self.sender,
            times,
        }
    }

    /// It visits every node below the target.
    pub fn is_flat(&self) -> bool {
        Dimension::of(self.graph, self.target()) == Dimension::Two
    }

    pub fn announce(&self, event: GhostEvent) {
        announce(self.sender, event);
    }

    pub fn problem(&self, field: &'static str, advice: String) -> Problem {
        Problem::new(self.graph, self.node, "GhostMove", field, advice)
    }

    /// Logs something that is not a setting's fault.
    pub fn warn(&self, text: impl Display) {
        Log::warn(self.signed(text));
    }

    pub fn inform(&self, text: impl Display) {
        Log::info(self.signed(text));
    }

    /// `text`, after the script and its node.
    pub fn signed(&self, text: impl Display) -> String {
        format!("GhostMove on {}: {text}", node_name(self.graph, self.node))
    }
}
