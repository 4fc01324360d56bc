//! The meshes near a camera. The engine has no index of them, so each tick reviews a slice of the
//! scene's nodes.

use super::{shaders, SightLine};
use crate::engine::lineage;
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{BatchingMode, Mesh},
        node::{Node, NodeTrait},
    },
};

/// The ticks that it takes to review a large scene.
const SLICES: u32 = 32;
/// Nodes.
const SMALLEST_SLICE: u32 = 64;
/// Metres that are reviewed beyond what the camera can reach before the next review.
const MARGIN: f32 = 3.0;
/// Metres by which the engine's AABB of a moving mesh may be out of date.
const STALE_MARGIN: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct NearbyMeshes {
    meshes: Vec<Handle<Node>>,
    next_index: u32,
    last_focus: Option<Vector3<f32>>,
}

impl NearbyMeshes {
    /// Call once a tick.
    pub fn update(&mut self, graph: &Graph, eye: Vector3<f32>, focus: Vector3<f32>) {
        let step = focus - self.last_focus.replace(focus).unwrap_or(focus);
        let reach = (eye - focus).norm() + MARGIN + step.norm() * SLICES as f32;
        let mut around = AxisAlignedBoundingBox::from_point(focus);
        around.inflate(Vector3::repeat(2.0 * reach));

        let capacity = graph.capacity();
        let start = self.next_index.min(capacity);
        let slice = start..capacity.min(start + (capacity / SLICES).max(SMALLEST_SLICE));
        self.next_index = if slice.end < capacity { slice.end } else { 0 };
        self.meshes.retain(|mesh| !slice.contains(&mesh.index()));
        for index in slice {
            let node = graph.try_get_node(graph.handle_from_index(index)).ok();
            let mesh = node.and_then(Node::cast::<Mesh>);
            let is_near = |mesh: &&Mesh| mesh.world_bounding_box().is_intersects_aabb(&around);
            if let Some(mesh) = mesh.filter(is_near) {
                shaders::prepare_for(mesh);
                self.meshes.push(mesh.handle());
            }
        }
    }

    /// Those that are drawn.
    pub fn meshes<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Mesh> {
        let nodes = self.meshes.iter();
        nodes
            .filter_map(|&mesh| graph.try_get_node(mesh).ok()?.cast::<Mesh>())
            .filter(|mesh| mesh.global_visibility() && mesh.is_globally_enabled())
    }
}

/// A quick test, which is false only if the mesh is well clear of the line.
pub(super) fn may_touch(mesh: &Mesh, line: &SightLine) -> bool {
    let mut around = AxisAlignedBoundingBox::from_points(&[line.from, line.to]);
    around.inflate(Vector3::repeat(2.0 * (line.radius + STALE_MARGIN)));
    mesh.world_bounding_box().is_intersects_aabb(&around)
}

/// Whether the engine merges the mesh with others, for good, with the material that it has then.
pub(super) fn is_batched(graph: &Graph, mesh: Handle<Node>) -> bool {
    let mut meshes = lineage(graph, mesh).filter_map(Node::cast::<Mesh>);
    meshes.any(|mesh| mesh.batching_mode() == BatchingMode::Static)
}
