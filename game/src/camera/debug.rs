//! What the debug switch draws.

use fyrox::{
    core::{algebra::Vector3, color::Color},
    scene::debug::Line,
};
use motionkit_core::camera::ArcPreview;

/// The debug switch's picture. Seen from the camera the real arc is edge-on and mostly off screen,
/// so a small copy of it stands over the target, turned side-on.
pub(super) fn debug_lines(arc: &ArcPreview, camera_right: Vector3<f32>) -> Vec<Line> {
    const SCALE: f32 = 0.25;
    let line = |begin, end, color| Line { begin, end, color };
    let small = |point: Vector3<f32>| {
        let offset = (point - arc.focus) * SCALE;
        arc.focus + camera_right * offset.xz().norm() + Vector3::y() * offset.y
    };
    let mut lines = Vec::new();
    let views: [&dyn Fn(Vector3<f32>) -> Vector3<f32>; 2] = [&|point| point, &small];
    for view in views {
        for pair in arc.points.windows(2) {
            lines.push(line(view(pair[0]), view(pair[1]), Color::WHITE));
        }
        for place in &arc.places {
            let color = if place.sees_target {
                Color::GREEN
            } else {
                Color::RED
            };
            lines.push(line(arc.focus, view(place.position), color));
        }
    }
    lines.push(line(
        arc.focus,
        small(arc.chosen),
        Color::opaque(255, 255, 0),
    ));
    lines
}
