//! The AABB of what a node draws.

use crate::{
    engine::world_matrix,
    problem::{node_name, SettingsCheck},
    world::{is_moving_body, SettingsWatcher},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, terrain::Terrain, tilemap::TileMap},
};
use motionkit_core::{
    geometry::{aabb_around, Aabb},
    Pose,
};
use parry3d::bounding_volume::BoundingVolume;

/// Measuring a tile map reads every tile, so a node's contents are measured once for each review.
/// The node's own moves count at once.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeBounds {
    /// Each in its node's own space.
    known: Vec<(Handle<Node>, Aabb)>,
    watcher: SettingsWatcher,
    /// What the camera follows, which would otherwise drag its bounds along.
    left_out: Handle<Node>,
}

impl NodeBounds {
    pub fn begin_tick(&mut self, left_out: Handle<Node>) {
        self.left_out = left_out;
        if self.watcher.needs_review(&[&left_out]) {
            self.known.clear();
        }
    }

    /// The AABB of `node` in world space, unless `own_box` says that the node has a box of its own.
    pub fn checked(
        &mut self,
        check: &mut SettingsCheck,
        node: Handle<Node>,
        own_box: fn(&Graph, Handle<Node>) -> Option<Aabb>,
    ) -> Option<Aabb> {
        let graph = check.graph;
        let found = own_box(graph, node).or_else(|| self.measured(graph, node));
        if found.is_none() {
            let fault = if graph.is_valid_handle(node) {
                format!("is {}, which has no size", node_name(graph, node))
            } else {
                "names no node".to_owned()
            };
            let advice = format!(
                "{fault}, so it bounds nothing. Choose a tile map, rectangle, mesh, terrain or \
                CameraZone, or a node that has some under it."
            );
            check.report("bounds.node", advice);
        }
        found
    }

    fn measured(&mut self, graph: &Graph, node: Handle<Node>) -> Option<Aabb> {
        let known = self.known.iter().find(|(other, _)| *other == node).copied();
        let (_, local) = known.unwrap_or_else(|| {
            let entry = (node, self.around(graph, node, &Matrix4::identity()));
            self.known.push(entry);
            entry
        });
        transformed(&local, &world_matrix(graph, node))
    }

    /// Around what the node draws, or if it draws nothing, around its children that stand still.
    fn around(&self, graph: &Graph, node: Handle<Node>, matrix: &Matrix4<f32>) -> Aabb {
        let mut all = Aabb::new_invalid();
        let Ok(node) = graph.try_get_node(node) else {
            return all;
        };
        let has_area = node.cast::<TileMap>().is_some() || node.cast::<Terrain>().is_some();
        if has_area || node.is_mesh() || node.is_rectangle() {
            let own = node.local_bounding_box();
            return transformed(&Aabb::new(own.min.into(), own.max.into()), matrix).unwrap_or(all);
        }
        for &child in node.children() {
            if child != self.left_out && !moves(&graph[child]) {
                let matrix = matrix * graph[child].local_transform().matrix();
                all.merge(&self.around(graph, child, &matrix));
            }
        }
        all
    }
}

fn moves(node: &Node) -> bool {
    node.is_camera() || is_moving_body(node)
}

/// `None` if `aabb` is empty, or the result is not finite.
fn transformed(aabb: &Aabb, matrix: &Matrix4<f32>) -> Option<Aabb> {
    let corners = aabb_corners(aabb).map(|corner| (matrix * corner.push(1.0)).xyz());
    let is_empty = aabb.extents().min_element() < 0.0;
    let is_finite = corners.iter().all(|corner| corner.norm().is_finite());
    (is_finite && !is_empty).then(|| aabb_around(&corners))
}

/// In the order of [`box_corners`].
pub(super) fn aabb_corners(aabb: &Aabb) -> [Vector3<f32>; 8] {
    let centre: Vector3<f32> = aabb.center().into();
    box_corners(&centre.into(), aabb.half_extents().into())
}

/// Bits 0, 1 and 2 of an index choose the side along X, Y and Z.
pub(super) fn box_corners(pose: &Pose, half: Vector3<f32>) -> [Vector3<f32>; 8] {
    std::array::from_fn(|index| {
        let side = |axis: usize, _| {
            if index & (1 << axis) == 0 {
                -half[axis]
            } else {
                half[axis]
            }
        };
        pose.transform_point(&Vector3::from_fn(side).into()).coords
    })
}
