//! Set-up mistakes, worded once for both the game's log and the editor's check.

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::fmt;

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
