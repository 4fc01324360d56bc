//! What can be wrong with a gate, or with the course that it is part of.

use super::settings::{GateKind, RaceGate, DEFAULT_SIDE};
use crate::{problem::SettingsCheck, race::RACER_SCRIPT_ID, Problem};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

impl RaceGate {
    /// What is wrong with this gate on `node`, or with the course that it is part of.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        let mut check = SettingsCheck::new(graph, node, "RaceGate");
        if self.usable_size() != *self.size {
            let width = self.size.x;
            let height = self.size.y;
            let advice = format!("so {DEFAULT_SIDE} m is used instead. Set both sides above 0.");
            check.report("size", format!("is {width} by {height}, {advice}"));
        }
        if self.way_through().is_none() {
            let advice = "points nowhere, so +Z is used. Set it to the way through the gate.";
            check.report("direction", advice);
        }
        if let Some(advice) = self.course_fault(graph, node) {
            check.report("kind", format!("is {}, but {advice}", self.kind.as_ref()));
        }
        check.problems
    }

    /// A fault of the whole course is reported by one gate: the first start, or the first gate.
    fn course_fault(&self, graph: &Graph, node: Handle<Node>) -> Option<&'static str> {
        // A running script is taken out of its node, so this one is added by hand.
        let gates: Vec<_> = graph
            .pair_iter()
            .filter_map(|(handle, other)| {
                let own = (handle == node).then_some(self);
                Some((handle, *own.or(other.try_get_script::<Self>())?.kind))
            })
            .collect();
        let first = |kind| {
            let serves = |gate: &&(_, GateKind)| gate.1 == kind || gate.1 == GateKind::StartFinish;
            gates.iter().find(serves)
        };
        let start = first(GateKind::Start);
        if start.or(gates.first())?.0 != node {
            None
        } else if start.is_none() {
            Some("the scene has no start, so no lap can begin. Make a gate Start or StartFinish.")
        } else if first(GateKind::Finish).is_none() {
            Some("the scene has no finish, so no lap can end. Add one, or make this StartFinish.")
        } else if !graph
            .linear_iter()
            .flat_map(|node| node.scripts())
            .any(|script| script.id() == RACER_SCRIPT_ID)
        {
            Some("the scene has no GhostMove yet, so nobody is timed. Add one to the racer.")
        } else {
            None
        }
    }
}
