//! The triangles of a mesh collider. The engine keeps its own copy private, so they are read again
//! from the meshes that it was made from.

use super::pose::{world_matrix, world_pose};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::{SurfaceData, SurfaceResource},
            Mesh,
        },
        node::Node,
    },
};
use std::ops::Range;

/// What a collider's triangles would be made from now.
#[derive(Clone, Debug)]
pub(crate) struct MeshSources(Vec<SourceSurface>);

#[derive(Clone, Debug)]
struct SourceSurface {
    data: SurfaceResource,
    /// How often its vertices and its triangles have been edited.
    edits: [u64; 2],
    /// Of its triangles, among those of all the surfaces.
    indices: Range<usize>,
    to_collider: Matrix4<f32>,
    /// How far rounding may have moved the translation of `to_collider`, in metres.
    rounding: f32,
}

impl MeshSources {
    /// `None` unless it is a triangle-mesh collider whose meshes all exist and are loaded.
    pub(crate) fn of(graph: &Graph, collider: Handle<Node>) -> Option<Self> {
        let node = graph.try_get_of_type::<Collider>(collider).ok()?;
        let ColliderShape::Trimesh(shape) = node.shape() else {
            return None;
        };
        let pose = world_pose(graph, collider)?;
        // The engine leaves the collider's scale out, so that the meshes' is baked in.
        let from_world = graph.isometric_global_transform(collider).try_inverse()?;
        let mut surfaces = Vec::new();
        let mut count = 0;
        for source in &shape.sources {
            let mesh = graph.try_get_of_type::<Mesh>(source.0).ok()?;
            let to_collider = from_world * world_matrix(graph, source.0);
            for surface in mesh.surfaces() {
                let data = Some(surface.data()).filter(|it| it.is_ok())?;
                let edits = count_edits(&data.data_ref());
                let first = count;
                count += data.data_ref().geometry_buffer.len();
                surfaces.push(SourceSurface {
                    data,
                    edits,
                    indices: first..count,
                    to_collider,
                    rounding: 1e-3 + 1e-6 * pose.translation.vector.norm(),
                });
            }
        }
        Some(Self(surfaces))
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let same = |(a, b): (&SourceSurface, &SourceSurface)| {
            let moved = (a.to_collider - b.to_collider).amax();
            a.data == b.data && a.edits == b.edits && moved <= a.rounding + b.rounding
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(same)
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.0.last().map_or(0, |surface| surface.indices.end)
    }

    /// The triangles with these indices, in the collider's space. Broken ones are left out.
    pub(crate) fn triangles(&self, indices: Range<usize>) -> Vec<[Vector3<f32>; 3]> {
        let mut triangles = Vec::with_capacity(indices.len());
        for surface in &self.0 {
            let start = indices.start.max(surface.indices.start);
            let end = indices.end.min(surface.indices.end);
            if start >= end || !surface.data.is_ok() {
                continue;
            }
            let data = surface.data.data_ref();
            let point = |index: u32| {
                let vertex = data.vertex_buffer.get(index as usize)?;
                let point = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
                Some((surface.to_collider * point.push(1.0)).xyz())
            };
            let own = start - surface.indices.start..end - surface.indices.start;
            let definitions = data.geometry_buffer.triangles_ref().get(own);
            triangles.extend(definitions.into_iter().flatten().filter_map(|triangle| {
                let [a, b, c] = triangle.0;
                Some([point(a)?, point(b)?, point(c)?])
            }));
        }
        triangles
    }
}

fn count_edits(data: &SurfaceData) -> [u64; 2] {
    [
        data.vertex_buffer.modifications_count(),
        data.geometry_buffer.modifications_count(),
    ]
}
