//! The selected camera's target, arc, tried places and framing, and the camera zones.

use crate::{open_scene::OpenScene, painter::Painter};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::{
    camera::ZoneView,
    editor_support::{world_pose, CameraPreview, ObstacleCache},
    CameraMovement, CameraZone,
};
use motionkit_core::camera::ArcPreview;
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
    pub fn read(&mut self, open_scene: OpenScene) {
        let before = self.camera;
        if let Some((camera, _)) = open_scene.selected::<CameraMovement>().next() {
            self.camera = camera;
        } else if open_scene.selection.is_empty() {
            self.camera = Handle::NONE;
        }
        if self.camera != before {
            self.obstacles.take();
        }
    }

    /// Casts again on every frame, to keep up with a drag.
    pub fn paint(&self, open_scene: OpenScene, painter: &mut Painter) {
        sketch_zones(open_scene, painter);
        let node = open_scene.graph.try_get_node(self.camera).ok();
        let script = node.and_then(|node| node.try_get_script::<CameraMovement>());
        let obstacles = &mut self.obstacles.borrow_mut();
        if let Some(found) =
            script.and_then(|it| it.preview_with(open_scene.graph, self.camera, obstacles))
        {
            sketch_framing(&found, painter);
            sketch_arc(&found.arc, painter);
        }
    }
}

fn sketch_arc(arc: &ArcPreview, painter: &mut Painter) {
    painter.curve(&arc.points, 2.0, Color::WHITE);
    painter.dot(arc.chosen, 9.0, Color::WHITE);
    for place in &arc.places {
        let color = if place.sees_target { SEEN } else { HIDDEN };
        painter.line(arc.focus, place.position, 1.5, color);
        painter.dot(place.position, 6.0, color);
    }
    painter.dot(arc.focus, 4.0, Color::WHITE);
    painter.label(arc.focus, "Target");
}

fn sketch_framing(preview: &CameraPreview, painter: &mut Painter) {
    for (corners, color, name) in [
        (preview.bounds, BOUNDS, "Bounds"),
        (preview.dead_zone, DEAD_ZONE, ""),
    ] {
        if let Some(corners) = corners {
            sketch_box(&corners, 2.0, color, name, painter);
        }
    }
    let [a, b, c, d] = preview.view;
    painter.curve(&[a, b, c, d, a], 2.0, VIEW);
    painter.label(a, "View");
}

fn sketch_zones(open_scene: OpenScene, painter: &mut Painter) {
    for (node, zone) in open_scene.scripts::<CameraZone>() {
        let is_selected = open_scene.selection.contains(&node);
        if let Some(corners) = zone.corners(open_scene.graph, node) {
            let (width, name) = if is_selected {
                (2.5, open_scene.graph[node].name())
            } else {
                (1.0, "")
            };
            sketch_box(&corners, width, ZONE, name, painter);
        }
        let (ZoneView::Node(view), true) = (&*zone.view, is_selected) else {
            continue;
        };
        if let [Some(from), Some(to)] = [view.node, node].map(|it| world_pose(open_scene.graph, it))
        {
            painter.line(from.translation.vector, to.translation.vector, 1.5, ZONE);
            painter.dot(from.translation.vector, 6.0, ZONE);
        }
    }
}

/// Corners whose indices differ in one bit share an edge.
fn sketch_box(
    corners: &[Vector3<f32>; 8],
    width: f32,
    color: Color,
    name: &str,
    painter: &mut Painter,
) {
    for (index, corner) in corners.iter().enumerate() {
        for bit in [1, 2, 4].into_iter().filter(|bit| index & bit == 0) {
            painter.line(*corner, corners[index | bit], width, color);
        }
    }
    if !name.is_empty() {
        painter.label(corners[3], name);
    }
}
