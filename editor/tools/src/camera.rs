//! The selected camera's target, arc and tried places.

use crate::{sketch::Sketch, stage::Stage};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::{camera::ObstacleCache, CameraMovement};
use motionkit_core::camera::Survey;
use std::cell::RefCell;

pub(crate) const SEEN: Color = Color::opaque(70, 230, 90);
pub(crate) const HIDDEN: Color = Color::opaque(255, 70, 60);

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
        let node = stage.graph.try_get_node(self.camera).ok();
        let script = node.and_then(|node| node.try_get_script::<CameraMovement>());
        let obstacles = &mut self.obstacles.borrow_mut();
        if let Some(found) =
            script.and_then(|it| it.preview_with(stage.graph, self.camera, obstacles))
        {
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
