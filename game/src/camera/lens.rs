//! Reads and writes a camera's projection.

use super::overwritten::Overwritten;
use crate::engine::frame_size;
use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
        Scene,
    },
};
use motionkit_core::camera::Lens;

/// The node's lens as it is now, at 16:9. `None` unless it is a camera that shows something.
pub(super) fn lens_of(graph: &Graph, node: Handle<Node>) -> Option<Lens> {
    let camera = graph.try_get_of_type::<Camera>(node).ok()?;
    lens_with(camera, setting(camera))
}

/// The lens without this script's zoom, in the shape of the picture.
pub(super) fn read_lens(
    scene: &Scene,
    graphics: &GraphicsContext,
    node: Handle<Node>,
    memory: &mut Overwritten<f32>,
) -> Option<Lens> {
    let camera = scene.graph.try_get_of_type::<Camera>(node).ok()?;
    let frame = frame_size(camera, scene, graphics).map(|it| it.cast::<f32>());
    // The engine shapes the projection by the whole frame, even for part of a split screen.
    let viewport = frame.map(|it| camera.viewport_pixels(it).size);
    Some(Lens {
        aspect: frame.map_or(1.0, |it| it.x / it.y),
        pixels: viewport.map(|it| [it.x as u32, it.y as u32]),
        ..lens_with(camera, memory.own(setting(camera)))?
    })
}

/// Gives the camera a [`Lens::size`].
pub(super) fn write_lens(
    graph: &mut Graph,
    node: Handle<Node>,
    size: f32,
    memory: &mut Overwritten<f32>,
) {
    let Ok(camera) = graph.try_get_mut_of_type::<Camera>(node) else {
        return;
    };
    let own = memory.own(setting(camera));
    let value = match lens_with(camera, own) {
        Some(lens) if lens.size == size || !size.is_normal() => own,
        Some(lens) if lens.is_orthographic => size.copysign(own),
        Some(_) => (2.0 * size.atan()).min(3.1),
        None => return,
    };
    // Any write marks the projection as no longer its prefab's.
    if std::mem::replace(&mut memory.written, value) != value {
        match camera.projection_mut() {
            Projection::Perspective(it) => it.fov = value,
            Projection::Orthographic(it) => it.vertical_size = value,
        }
    }
}

/// The field of view, or the orthographic size.
fn setting(camera: &Camera) -> f32 {
    match camera.projection() {
        Projection::Perspective(it) => it.fov,
        Projection::Orthographic(it) => it.vertical_size,
    }
}

fn lens_with(camera: &Camera, setting: f32) -> Option<Lens> {
    let is_orthographic = camera.projection().is_orthographic();
    let size = if is_orthographic {
        setting.abs()
    } else {
        (setting / 2.0).tan()
    };
    (1e-4..1e6).contains(&size).then(|| Lens {
        is_orthographic,
        size,
        ..Lens::default()
    })
}
