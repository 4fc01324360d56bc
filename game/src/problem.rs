//! Set-up mistakes, worded once for both the game's log and the editor's check.

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{fmt, ops::RangeInclusive};

/// Something wrong with how a script is set up. `Display` gives the whole message.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The node that has the script.
    pub node: Handle<Node>,
    /// The setting at fault, as its Rust path: `speed`, `waypoints`.
    pub field: &'static str,
    script: &'static str,
    node_name: String,
    advice: String,
}

impl Problem {
    /// `advice` continues the sentence that `field` begins, and then gives the remedy:
    /// "is -1, so the platform stands still. Set it above 0."
    pub(crate) fn new(
        graph: &Graph,
        node: Handle<Node>,
        script: &'static str,
        field: &'static str,
        advice: impl Into<String>,
    ) -> Self {
        Self {
            node,
            field,
            script,
            node_name: node_name(graph, node),
            advice: advice.into(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            script,
            node_name,
            field,
            advice,
            ..
        } = self;
        write!(formatter, "{script} on {node_name}: `{field}` {advice}")
    }
}

/// Beyond this, a setting's upper limit is left out of its remedy.
const LARGE: f32 = 1e6;

/// Checks one script's settings: it gives the value to use for each, and collects the problems.
pub(crate) struct SettingsCheck<'a> {
    pub graph: &'a Graph,
    pub node: Handle<Node>,
    pub problems: Vec<Problem>,
    script: &'static str,
}

impl<'a> SettingsCheck<'a> {
    pub(crate) fn new(graph: &'a Graph, node: Handle<Node>, script: &'static str) -> Self {
        Self {
            graph,
            node,
            problems: Vec::new(),
            script,
        }
    }

    /// See [`Problem::new`] for the wording.
    pub(crate) fn report(&mut self, field: &'static str, advice: impl Into<String>) {
        let problem = Problem::new(self.graph, self.node, self.script, field, advice);
        self.problems.push(problem);
    }

    /// `value` if it is allowed, and otherwise `fallback`.
    pub(crate) fn number(
        &mut self,
        field: &'static str,
        value: f32,
        allowed: RangeInclusive<f32>,
        fallback: f32,
    ) -> f32 {
        if self.allows(field, value, allowed, format_args!("{fallback} is used")) {
            value
        } else {
            fallback
        }
    }

    /// Whether `value` is allowed. `outcome` says what happens if not: "there is no trail".
    pub(crate) fn allows(
        &mut self,
        field: &'static str,
        value: f32,
        allowed: RangeInclusive<f32>,
        outcome: impl fmt::Display,
    ) -> bool {
        if allowed.contains(&value) {
            return true;
        }
        let (low, high) = allowed.into_inner();
        let remedy = if high < LARGE || (value > high && value.is_finite()) {
            format!("from {low} to {high}")
        } else if low > 0.0 {
            "above 0".to_owned()
        } else if low == 0.0 {
            "to 0 or more".to_owned()
        } else {
            "to a number".to_owned()
        };
        self.report(field, format!("is {value}, so {outcome}. Set it {remedy}."));
        false
    }
}

/// A node's name in quotes, or its handle if it has no name.
pub(crate) fn node_name(graph: &Graph, node: Handle<Node>) -> String {
    match graph.try_get_node(node).map(|found| found.name()) {
        Ok(name) if !name.is_empty() => format!("{name:?}"),
        _ => format!("node {node}"),
    }
}

/// Logs each problem once, and again only if it was mended and came back.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProblemLog {
    standing: Vec<Problem>,
}

impl ProblemLog {
    /// Takes everything that is wrong now, and logs what was not wrong at the last call.
    pub(crate) fn update(&mut self, problems: Vec<Problem>) {
        for problem in &problems {
            // By field, so that a bad value which keeps changing does not flood the log.
            if self.standing.iter().all(|old| old.field != problem.field) {
                Log::warn(problem.to_string());
            }
        }
        self.standing = problems;
    }
}
