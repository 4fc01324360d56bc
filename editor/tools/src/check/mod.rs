//! Finds set-up mistakes: those that the game would log, and those that only a designer can judge.

mod course;
mod model;
mod window;

pub(crate) use course::{Course, PlacedGate};
pub(crate) use window::CheckWindow;

use crate::open_scene::OpenScene;
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit::{
    CameraMovement, CameraZone, GhostMove, MovingPlatform, PlayerController, Problem, RaceGate,
    Trigger,
};

/// One row of the check.
#[derive(Clone, Debug, PartialEq)]
struct Mistake {
    /// The node to select.
    node: Handle<Node>,
    text: String,
}

fn mistakes(open_scene: OpenScene) -> Vec<Mistake> {
    let logged = problems(open_scene).into_iter().map(|problem| Mistake {
        node: problem.node,
        text: problem.to_string(),
    });
    logged
        .chain(course::mistakes(open_scene))
        .chain(model::mistakes(open_scene))
        .collect()
}

/// The scripts word these, as they do for the game's log.
fn problems(open_scene: OpenScene) -> Vec<Problem> {
    let graph = open_scene.graph;
    let mut problems = Vec::new();
    for (handle, node) in open_scene.nodes() {
        for script in node.scripts() {
            if let Some(platform) = script.cast::<MovingPlatform>() {
                problems.extend(platform.problems(graph, handle));
            } else if let Some(camera) = script.cast::<CameraMovement>() {
                problems.extend(camera.problems(graph, handle));
            } else if let Some(zone) = script.cast::<CameraZone>() {
                problems.extend(zone.problems(graph, handle));
            } else if let Some(recorder) = script.cast::<GhostMove>() {
                problems.extend(recorder.problems(graph, handle));
            } else if let Some(gate) = script.cast::<RaceGate>() {
                problems.extend(gate.problems(graph, handle));
            } else if let Some(player) = script.cast::<PlayerController>() {
                problems.extend(player.problems(graph, handle));
            } else if let Some(trigger) = script.cast::<Trigger>() {
                problems.extend(trigger.problems(graph, handle));
            }
        }
    }
    problems.extend(Trigger::unstarted_platforms(graph));
    problems
}
