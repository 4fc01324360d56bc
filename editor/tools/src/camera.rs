//! The selected camera's target, arc, tried places and framing, and the camera zones.

use crate::{sketch::Sketch, stage::Stage};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::{
    camera::{CameraPreview, ObstacleCache, ZoneView},
    editor_support::world_pose,
    CameraMovement, CameraZone,
};
use motionkit_core::camera::Survey;
use std::cell::RefCell;

pub(crate) const SEEN: Color = Color::opaque(70, 230, 90);
pub(crate) const HIDDEN: Color = Color::opaque(255, 70, 60);
pub(crate) const VIEW: Color = Color::opaque(90, 200, 255);
pub(crate) const DEAD_ZONE: Color = Color::opaque(255, 220, 70);
pub(crate) const BOUNDS: Color = Color::opaque(255, 140, 50);
pub(crate) const ZONE: Color = Color::opaque(230, 120, 255);

/// The camera that was selected last. It stays in view while the selection is something that could
/// be its target or a wall, since those must be selected to be dragged.
#[derive(Default)]
pub(crate) struct CameraView {
    camera: Handle<Node>,
    obstacles: RefCell<ObstacleCache>,
}

impl CameraView {
    pub fn read(&mut self, stage: Stage) {
        let before = self.camera;
        if let Some((camera, _)) = stage.selected::<CameraMovement>().next() {
            self.camera = camera;
        } else if stage.selection.is_empty() {
            self.camera = Handle::NONE;
        }
        if self.camera != before {
            self.obstacles.take();
        }
    }

    /// Casts again on every frame, to keep up with a drag.
    pub fn sketch(&self, stage: Stage, sketch: &mut Sketch) {
        sketch_zones(stage, sketch);
        let node = stage.graph.try_get_node(self.camera).ok();
        let script = node.and_then(|node| node.try_get_script::<CameraMovement>());
        let obstacles = &mut self.obstacles.borrow_mut();
        if let Some(found) =
            script.and_then(|it| it.preview_with(stage.graph, self.camera, obstacles))
        {
            sketch_framing(&found, sketch);
            sketch_survey(&found.survey, sketch);
        }
    }
}

fn sketch_survey(survey: &Survey, sketch: &mut Sketch) {
    sketch.curve(&survey.arc, 2.0, Color::WHITE);
    sketch.dot(survey.chosen, 9.0, Color::WHITE);
    for place in &survey.places {
        let color = if place.sees_target { SEEN } else { HIDDEN };
        sketch.line(survey.focus, place.position, 1.5, color);
        sketch.dot(place.position, 6.0, color);
    }
    sketch.dot(survey.focus, 4.0, Color::WHITE);
    sketch.label(survey.focus, "Target");
}

fn sketch_framing(preview: &CameraPreview, sketch: &mut Sketch) {
    for (corners, color, name) in [
        (preview.bounds, BOUNDS, "Bounds"),
        (preview.dead_zone, DEAD_ZONE, ""),
    ] {
        if let Some(corners) = corners {
            sketch_box(&corners, 2.0, color, name, sketch);
        }
    }
    let [a, b, c, d] = preview.view;
    sketch.curve(&[a, b, c, d, a], 2.0, VIEW);
    sketch.label(a, "View");
}

fn sketch_zones(stage: Stage, sketch: &mut Sketch) {
    for (node, zone) in stage.scripts::<CameraZone>() {
        let is_selected = stage.selection.contains(&node);
        if let Some(corners) = zone.corners(stage.graph, node) {
            let (width, name) = if is_selected {
                (2.5, stage.graph[node].name())
            } else {
                (1.0, "")
            };
            sketch_box(&corners, width, ZONE, name, sketch);
        }
        let (ZoneView::Node(view), true) = (&*zone.view, is_selected) else {
            continue;
        };
        if let [Some(from), Some(to)] = [view.node, node].map(|it| world_pose(stage.graph, it)) {
            sketch.line(from.translation.vector, to.translation.vector, 1.5, ZONE);
            sketch.dot(from.translation.vector, 6.0, ZONE);
        }
    }
}

/// Corners whose indices differ in one bit share an edge.
fn sketch_box(
    corners: &[Vector3<f32>; 8],
    width: f32,
    color: Color,
    name: &str,
    sketch: &mut Sketch,
) {
    for (index, corner) in corners.iter().enumerate() {
        for bit in [1, 2, 4].into_iter().filter(|bit| index & bit == 0) {
            sketch.line(*corner, corners[index | bit], width, color);
        }
    }
    if !name.is_empty() {
        sketch.label(corners[3], name);
    }
}
