//! What one call from the engine gives a running `GhostMove` to work with.

use super::{
    messages::GhostEvent,
    settings::{Accuracy, Ghosts, Parts, Race, Trail},
};
use crate::{
    engine::{announce, Dimension},
    problem::node_name,
    world::Setting,
    Problem,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle, variable::InheritableVariable},
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessageSender},
};
use std::fmt::Display;

/// A `GhostMove`'s fields, lent to its running state.
#[derive(Clone, Copy)]
pub(super) struct GhostSettings<'a> {
    pub record_cycle: &'a InheritableVariable<f32>,
    pub record_minutes: &'a InheritableVariable<f32>,
    pub target: &'a InheritableVariable<Handle<Node>>,
    pub target_tag: &'a InheritableVariable<String>,
    /// The node that was last found to have that tag.
    pub tagged: Handle<Node>,
    pub ghost: &'a InheritableVariable<Handle<Node>>,
    pub accuracy: &'a Accuracy,
    pub race: &'a Race,
    pub ghosts: &'a Ghosts,
    pub parts: &'a Parts,
    pub trail: &'a Trail,
}

impl<'a> GhostSettings<'a> {
    /// The node to record, for a script on `own`.
    pub fn target_or(&self, own: Handle<Node>) -> Handle<Node> {
        if self.target.is_some() {
            **self.target
        } else if self.seeks_tag() {
            self.tagged
        } else {
            own
        }
    }

    pub fn seeks_tag(&self) -> bool {
        self.target.is_none() && !self.target_tag.is_empty()
    }

    /// For the settings watcher.
    pub fn watched(&self) -> [&'a dyn Setting; 10] {
        [
            self.record_cycle,
            self.record_minutes,
            self.target,
            self.target_tag,
            self.ghost,
            self.accuracy,
            self.race,
            self.ghosts,
            self.parts,
            self.trail,
        ]
    }
}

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
    pub fn in_update(settings: GhostSettings<'a>, context: &'a mut ScriptContext) -> Self {
        Self {
            settings,
            graph: &mut context.scene.graph,
            node: context.handle,
            dt: usable(context.dt),
            sender: context.message_sender,
            resources: context.resource_manager,
            script_index: context.script_index,
        }
    }

    pub fn in_message(settings: GhostSettings<'a>, context: &'a mut ScriptMessageContext) -> Self {
        Self {
            settings,
            graph: &mut context.scene.graph,
            node: context.handle,
            dt: usable(context.dt),
            sender: context.message_sender,
            resources: context.resource_manager,
            script_index: context.script_index,
        }
    }

    pub fn target(&self) -> Handle<Node> {
        self.settings.target_or(self.node)
    }

    /// Whether the target is 2D. This visits every node below it.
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

fn usable(dt: f32) -> f32 {
    if dt.is_finite() {
        dt.max(0.0)
    } else {
        0.0
    }
}
