//! What can be wrong with a `GhostMove`'s settings, and what is used instead.

use super::{
    course::Course,
    script::{DEFAULT_CYCLE, DEFAULT_MINUTES},
    storage, GhostMove,
};
use crate::{
    scene::{is_within, world_pose, Physics},
    Problem,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

pub(crate) fn problem(
    graph: &Graph,
    node: Handle<Node>,
    field: &'static str,
    advice: String,
) -> Problem {
    Problem::new(graph, node, "GhostMove", field, advice)
}

pub(super) fn target(script: &GhostMove, node: Handle<Node>) -> Handle<Node> {
    if script.target.is_some() {
        *script.target
    } else {
        node
    }
}

/// The node that the user chose as the ghost, if it can be used.
pub(super) fn own_ghost(script: &GhostMove, graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let ghost = *script.ghost;
    if graph.is_valid_handle(ghost) && !is_within(graph, target(script, node), ghost) {
        ghost
    } else {
        Handle::NONE
    }
}

pub(super) fn positive_or(value: f32, fallback: f32) -> f32 {
    if value > 0.0 {
        value
    } else {
        fallback
    }
}

/// For a setting that may be 0.
pub(super) fn or_default(value: f32, fallback: f32) -> f32 {
    if is_amount(value) {
        value
    } else {
        fallback
    }
}

fn is_amount(value: f32) -> bool {
    value >= 0.0 && value.is_finite()
}

/// The problems of the settings and of the files that they name.
pub(super) fn all(script: &GhostMove, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
    let mut problems = of_settings(script, graph, node);
    if !script.ghosts.files.is_empty() {
        let course = Course::survey(graph);
        let track_id = course.track_id(&script.race);
        for (index, file) in script.ghosts.files.iter().enumerate() {
            if let Err(advice) = storage::read_file(index, file, track_id) {
                problems.push(problem(graph, node, "ghosts.files", advice));
            }
        }
    }
    problems
}

pub(super) fn of_settings(script: &GhostMove, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |field, advice: String| problems.push(problem(graph, node, field, advice));
    for (field, value, fallback) in [
        ("record_cycle", *script.record_cycle, DEFAULT_CYCLE),
        ("record_minutes", *script.record_minutes, DEFAULT_MINUTES),
    ] {
        if positive_or(value, fallback) != value {
            let advice = format!("is {value}, so {fallback} is used. Set it above 0.");
            report(field, advice);
        }
    }
    let (accuracy, usual) = (&script.accuracy, "the default is used");
    let (fade, width) = (*script.ghosts.fade_distance, *script.trail.width);
    for (field, value, outcome) in [
        ("accuracy.position", *accuracy.position, usual),
        ("accuracy.angle", *accuracy.angle, usual),
        ("accuracy.channels", *accuracy.channels, usual),
        ("accuracy.teleport", *accuracy.teleport, "none are found"),
        ("ghosts.fade_distance", fade, "ghosts do not fade"),
        ("trail.width", width, "there is no trail"),
    ] {
        if !is_amount(value) {
            let advice = format!("is {value}, so {outcome}. Set it to 0 or more.");
            report(field, advice);
        }
    }
    let height = *script.trail.height;
    if !height.is_finite() {
        let advice = format!("is {height}, so 0 is used. Set it to a number.");
        report("trail.height", advice);
    }
    if let Some(advice) = target_fault(graph, target(script, node)) {
        report("target", advice.into());
    }
    if let Some(advice) = ghost_fault(script, graph, node) {
        report("ghost", advice.into());
    }
    problems
}

fn target_fault(graph: &Graph, target: Handle<Node>) -> Option<&'static str> {
    if !graph.is_valid_handle(target) {
        Some("was deleted, so nothing can be recorded. Pick another node, or none for this one.")
    } else if world_pose(graph, target).is_none() {
        Some("has a transform that is not finite, so it cannot be recorded. Check what moves it.")
    } else {
        None
    }
}

fn ghost_fault(script: &GhostMove, graph: &Graph, node: Handle<Node>) -> Option<&'static str> {
    if script.ghost.is_none() {
        return None;
    }
    let Ok(ghost) = graph.try_get_node(*script.ghost) else {
        return Some("was deleted, so a see-through copy is used. Pick another node, or none.");
    };
    if own_ghost(script, graph, node).is_none() {
        Some("is the target or contains it, so a see-through copy is used. Pick another node.")
    } else if <dyn Physics>::of(ghost).is_some_and(|(_, body)| body.kind == RigidBodyType::Dynamic)
    {
        Some("is a dynamic body, so physics pulls it off its route. Pick a mesh or a plain node.")
    } else {
        None
    }
}
