//! The arc and its tried places, for the editor and for the debug switch.

use super::{obstacles::Obstacles, problems::CameraCheck, CameraMovement};
use crate::scene::world_pose;
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    scene::{debug::Line, graph::Graph, node::Node},
};
use motionkit_core::camera::Survey;

/// What a camera would find if the game started now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraPreview {
    /// The node that it would follow.
    pub target: Handle<Node>,
    /// Its arc, and each place that it would try.
    pub survey: Survey,
}

impl CameraMovement {
    /// Runs the game's own search for the camera at `node`, from the home that it would take. It
    /// needs no running game, but sees mesh and terrain colliders only once physics has been
    /// stepped, as the editor does. `None` if there is no usable target.
    pub fn preview(&self, graph: &Graph, node: Handle<Node>) -> Option<CameraPreview> {
        let mut check = CameraCheck::new(graph, node);
        let checked = check.settings(self);
        let target = check.target(self, Handle::NONE)?;
        let tuning = &checked.tuning;
        let rig = check.rig(self, &target, tuning);
        let mut obstacles = Obstacles::new(graph, self.rules(node, &target, &checked));
        let focus = target.subject.focus(tuning);
        obstacles.include_unstepped(focus, reach(graph, node, focus));
        Some(CameraPreview {
            target: target.node,
            survey: rig.survey(tuning, &mut obstacles),
        })
    }
}

/// A distance from `focus` that takes in the whole arc of the camera at `node`, with room to spare.
pub(super) fn reach(graph: &Graph, node: Handle<Node>, focus: Vector3<f32>) -> f32 {
    let camera = world_pose(graph, node).map_or(focus, |pose| pose.translation.vector);
    (camera - focus).norm() + 8.0
}

/// The debug switch's picture. Seen from the camera the real arc is edge-on and mostly off screen,
/// so a small copy of it stands over the target, turned side-on.
pub(super) fn debug_lines(survey: &Survey, camera_right: Vector3<f32>) -> Vec<Line> {
    const SCALE: f32 = 0.25;
    let line = |begin, end, color| Line { begin, end, color };
    let small = |point: Vector3<f32>| {
        let offset = (point - survey.focus) * SCALE;
        survey.focus + camera_right * offset.xz().norm() + Vector3::y() * offset.y
    };
    let mut lines = Vec::new();
    let views: [&dyn Fn(Vector3<f32>) -> Vector3<f32>; 2] = [&|point| point, &small];
    for view in views {
        for pair in survey.arc.windows(2) {
            lines.push(line(view(pair[0]), view(pair[1]), Color::WHITE));
        }
        for place in &survey.places {
            let color = if place.sees_target {
                Color::GREEN
            } else {
                Color::RED
            };
            lines.push(line(survey.focus, view(place.position), color));
        }
    }
    lines.push(line(
        survey.focus,
        small(survey.chosen),
        Color::opaque(255, 255, 0),
    ));
    lines
}
