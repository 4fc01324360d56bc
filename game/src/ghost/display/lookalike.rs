//! Copies a model's looks. The copy is built from nothing, taking only shapes and transforms, so
//! it cannot have bodies, sensors, sounds, lights or scripts.

use crate::ghost::parts::{is_shown, transform_of, VisualParts};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        dim2::rectangle::{Rectangle, RectangleBuilder},
        graph::Graph,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            Mesh, MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        sprite::{Sprite, SpriteBuilder},
        transform::TransformBuilder,
    },
};

const STAND_IN_RADIUS: f32 = 0.25;

/// Adds a copy to the scene, and returns a node for each part. Something with no looks gets a
/// small ball.
pub(super) fn copy_looks(model: &VisualParts, graph: &mut Graph) -> Vec<Handle<Node>> {
    if model.drawn.is_empty() {
        let ball = SurfaceData::make_sphere(16, 16, STAND_IN_RADIUS, &Matrix4::identity());
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(ball)).build();
        let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]);
        return vec![graph.add_node(mesh.build_node())];
    }
    let mut copies = Vec::with_capacity(model.nodes.len());
    for (index, (&handle, part)) in model.nodes.iter().zip(&model.parts).enumerate() {
        let original = &graph[handle];
        let parent = (index > 0).then(|| model.nodes[part.parent]);
        let local = transform_of(graph, handle, parent).unwrap_or_default();
        let transform = TransformBuilder::new()
            .with_local_position(local.position)
            .with_local_rotation(local.rotation)
            .with_local_scale(local.scale);
        let base = BaseBuilder::new()
            .with_name(format!("Ghost of {}", original.name()))
            .with_local_transform(transform.build())
            .with_inv_bind_pose_transform(original.inv_bind_pose_transform())
            .with_cast_shadows(original.cast_shadows())
            .with_visibility(is_shown(original));
        let mut node = if model.drawn.contains(&index) {
            lookalike(original, base)
        } else {
            PivotBuilder::new(base).build_node()
        };
        node.render_mask = (*original.render_mask).into();
        copies.push(graph.add_node(node));
        if index > 0 {
            graph.link_nodes(copies[index], copies[part.parent]);
        }
    }
    // Bones are bound last, since a bone may come after its mesh.
    let copy_of =
        |bone: &Handle<Node>| model.indices.get(bone).map_or(Handle::NONE, |&i| copies[i]);
    for &index in &model.drawn {
        if let Some(mesh) = graph[copies[index]].cast_mut::<Mesh>() {
            for surface in mesh.surfaces_mut() {
                *surface.bones = surface.bones().iter().map(copy_of).collect();
            }
        }
    }
    copies
}

fn lookalike(original: &Node, base: BaseBuilder) -> Node {
    if let Some(rectangle) = original.cast::<Rectangle>() {
        RectangleBuilder::new(base)
            .with_material((**rectangle.material()).clone())
            .with_color(rectangle.color())
            .with_uv_rect(rectangle.uv_rect())
            .with_flip_x(rectangle.is_flip_x())
            .with_flip_y(rectangle.is_flip_y())
            .build_node()
    } else if let Some(sprite) = original.cast::<Sprite>() {
        SpriteBuilder::new(base)
            .with_material((**sprite.material()).clone())
            .with_color(sprite.color())
            .with_uv_rect(sprite.uv_rect())
            .with_flip_x(sprite.is_flip_x())
            .with_flip_y(sprite.is_flip_y())
            .with_size(sprite.size())
            .with_rotation(sprite.rotation())
            .build_node()
    } else {
        let mesh = original.as_mesh();
        let surfaces = mesh.surfaces().iter().map(|surface| {
            SurfaceBuilder::new(surface.data())
                .with_material(surface.material().clone())
                .with_bones(surface.bones().to_vec())
                .build()
        });
        MeshBuilder::new(base)
            .with_surfaces(surfaces.collect())
            .with_blend_shapes(mesh.blend_shapes().to_vec())
            .with_render_path(mesh.render_path())
            .build_node()
    }
}
