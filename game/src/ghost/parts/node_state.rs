//! Reads and writes what a recording keeps of one node.

use crate::engine::{local_pose, world_matrix};
use fyrox::{
    core::{
        algebra::{Matrix3, Rotation3, UnitQuaternion, Vector3},
        math::Rect,
        pool::Handle,
    },
    material::MaterialResource,
    scene::{dim2::rectangle::Rectangle, graph::Graph, mesh::Mesh, node::Node, sprite::Sprite},
};
use motionkit_core::ghost::parts::{LocalTransform, SpriteFrame};

/// The engine counts a blend shape's weight in per cent.
const FULL_WEIGHT: f32 = 100.0;

/// A node's transform in the space of `parent`, which need not be its parent in the scene. The
/// origin has no `parent`: the ghost's pose places it, and only its scale is its own.
pub(in crate::ghost) fn transform_of(
    graph: &Graph,
    handle: Handle<Node>,
    parent: Option<Handle<Node>>,
) -> Option<LocalTransform> {
    let node = &graph[handle];
    let Some(parent) = parent else {
        return Some(LocalTransform {
            scale: graph.global_scale(handle),
            ..LocalTransform::default()
        });
    };
    if node.parent() == parent {
        return local_pose(node).map(|pose| LocalTransform {
            position: pose.translation.vector,
            rotation: pose.rotation,
            scale: **node.local_transform().scale(),
        });
    }
    // In 64 bits, since both may be far from the world's origin.
    let [above, own] = [parent, handle].map(|node| world_matrix(graph, node).cast::<f64>());
    let matrix = (above.try_inverse()? * own).cast::<f32>();
    let mut axes: Matrix3<f32> = matrix.fixed_view::<3, 3>(0, 0).into();
    let mut scale = Vector3::from_fn(|axis, _| axes.column(axis).norm());
    scale.x = scale.x.copysign(axes.determinant());
    axes *= Matrix3::from_diagonal(&scale.map(f32::recip));
    let rotation = UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes));
    let rotation = UnitQuaternion::try_new(rotation.into_inner(), 1e-6);
    matrix.sum().is_finite().then(|| LocalTransform {
        position: matrix.column(3).xyz(),
        rotation: rotation
            .filter(|turn| turn.w.is_finite())
            .unwrap_or_default(),
        scale,
    })
}

/// Gives a node this transform, whatever pre-rotation and pivots its model came with.
pub(super) fn set_imported_transform(node: &mut Node, local: &LocalTransform) {
    let transform = node.local_transform_mut();
    let rotation =
        transform.pre_rotation().inverse() * local.rotation * **transform.post_rotation();
    transform.set_rotation(rotation).set_scale(local.scale);
    let shift = transform
        .set_position(Vector3::zeros())
        .matrix()
        .column(3)
        .xyz();
    transform.set_position(local.position - shift);
}

pub(in crate::ghost) fn is_shown(node: &Node) -> bool {
    node.visibility() && node.is_enabled()
}

/// A mesh's blend shapes, or the size and rotation of a sprite that faces the camera.
pub(super) fn number_names(node: &Node) -> Vec<String> {
    match node.cast::<Mesh>() {
        Some(mesh) => mesh.blend_shapes().iter().map(|s| s.name.clone()).collect(),
        None if node.is_sprite() => vec!["size".into(), "rotation".into()],
        None => Vec::new(),
    }
}

pub(super) fn number(node: &Node, index: usize) -> Option<f32> {
    match node.cast::<Sprite>() {
        Some(sprite) => [sprite.size(), sprite.rotation()].get(index).copied(),
        None => Some(node.cast::<Mesh>()?.blend_shapes().get(index)?.weight / FULL_WEIGHT),
    }
}

pub(super) fn set_number(node: &mut Node, index: usize, value: f32) {
    if let Some(sprite) = node.cast_mut::<Sprite>() {
        match index {
            0 => sprite.set_size(value),
            _ => sprite.set_rotation(value),
        };
    } else if let Some(mesh) = node.cast_mut::<Mesh>() {
        if let Some(shape) = mesh.blend_shapes_mut().get_mut(index) {
            shape.weight = value * FULL_WEIGHT;
        }
    }
}

/// The material of a rectangle or a sprite.
pub(in crate::ghost) fn material_of(node: &Node) -> Option<&MaterialResource> {
    let of_rectangle = node.cast::<Rectangle>().map(|found| &**found.material());
    of_rectangle.or_else(|| Some(&**node.cast::<Sprite>()?.material()))
}

/// The frame of a rectangle or a sprite, but for its sheet.
pub(super) fn frame_of(node: &Node) -> Option<SpriteFrame> {
    let (area, flip_x, flip_y) = match (node.cast::<Rectangle>(), node.cast::<Sprite>()) {
        (Some(found), _) => (found.uv_rect(), found.is_flip_x(), found.is_flip_y()),
        (_, Some(found)) => (found.uv_rect(), found.is_flip_x(), found.is_flip_y()),
        _ => return None,
    };
    Some(SpriteFrame {
        sheet: 0,
        rectangle: [area.x(), area.y(), area.w(), area.h()],
        flip_x,
        flip_y,
    })
}

/// Sets the frame of a rectangle or a sprite, but for its sheet.
pub(super) fn set_frame(node: &mut Node, frame: &SpriteFrame) {
    let [x, y, width, height] = frame.rectangle;
    let area = Rect::new(x, y, width, height);
    if let Some(rectangle) = node.cast_mut::<Rectangle>() {
        rectangle.set_uv_rect(area);
        rectangle.set_flip_x(frame.flip_x);
        rectangle.set_flip_y(frame.flip_y);
    } else if let Some(sprite) = node.cast_mut::<Sprite>() {
        sprite.set_uv_rect(area);
        sprite.set_flip_x(frame.flip_x);
        sprite.set_flip_y(frame.flip_y);
    }
}
