//! Measures what a node draws.

use fyrox::{
    core::{
        algebra::{Matrix4, Point3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait, VertexViewRef},
            surface::Surface,
            Mesh,
        },
        node::Node,
    },
};

/// The world AABB of the meshes and rectangles at or below `node`. `None` if there are none.
pub(crate) fn drawn_box(graph: &Graph, node: Handle<Node>) -> Option<AxisAlignedBoundingBox> {
    drawn_box_in(graph, node, &Matrix4::identity())
}

/// The same, or else the point where the node is.
pub(crate) fn bounds(graph: &Graph, node: &Node) -> AxisAlignedBoundingBox {
    let origin = AxisAlignedBoundingBox::from_point(node.global_position());
    drawn_box(graph, node.handle()).unwrap_or(origin)
}

/// Like [`drawn_box`], after `from_world` is applied to each point. It reads the vertices, because
/// the engine's box of a skinned mesh that was moved still holds the bones' old places.
pub(crate) fn drawn_box_in(
    graph: &Graph,
    node: Handle<Node>,
    from_world: &Matrix4<f32>,
) -> Option<AxisAlignedBoundingBox> {
    graph.try_get_node(node).ok()?;
    let mut bounds = AxisAlignedBoundingBox::default();
    let mut add = |point: Point3<f32>| bounds.add_point(from_world.transform_point(&point).coords);
    for (_, part) in graph.traverse_iter(node) {
        let to_world = part.global_transform();
        if part.is_rectangle() {
            for (x, y) in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)] {
                add(to_world.transform_point(&Point3::new(x, y, 0.0)));
            }
        }
        for surface in part.cast::<Mesh>().map_or(&[][..], Mesh::surfaces) {
            visit_vertices(graph, surface, &to_world, &mut add);
        }
    }
    let is_finite = (bounds.max - bounds.min).norm().is_finite();
    (bounds.is_valid() && is_finite).then_some(bounds)
}

/// Gives `visit` each vertex where it is drawn in the world.
fn visit_vertices(
    graph: &Graph,
    surface: &Surface,
    to_world: &Matrix4<f32>,
    visit: &mut impl FnMut(Point3<f32>),
) {
    let bone_matrix = |&bone: &Handle<Node>| match graph.try_get_node(bone) {
        Ok(bone) => bone.global_transform() * bone.inv_bind_pose_transform(),
        Err(_) => *to_world,
    };
    let bones: Vec<Matrix4<f32>> = surface.bones().iter().map(bone_matrix).collect();
    let data = surface.data_ref().data_ref();
    let Some(data) = data.as_loaded_ref() else {
        return;
    };
    for vertex in data.vertex_buffer.iter() {
        if let Ok(position) = vertex.read_3_f32(VertexAttributeUsage::Position) {
            let matrix = skin_matrix(&vertex, &bones).unwrap_or(*to_world);
            visit(matrix.transform_point(&position.into()));
        }
    }
}

/// `None` for a vertex that no bone moves.
fn skin_matrix(vertex: &VertexViewRef, bones: &[Matrix4<f32>]) -> Option<Matrix4<f32>> {
    let indices = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).ok()?;
    let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).ok()?;
    let mut sum = Matrix4::zeros();
    for (&index, &weight) in indices.iter().zip(weights.iter()) {
        sum += bones.get(usize::from(index))? * weight;
    }
    (weights.sum() > 0.0).then_some(sum)
}
