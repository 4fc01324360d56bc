//! The box around what a node draws.

use crate::{
    engine::{world_matrix, Physics},
    problem::{node_name, SettingsCheck},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::Graph, node::Node, rigidbody::RigidBodyType, terrain::Terrain, tilemap::TileMap,
    },
};
use motionkit_core::{camera::Bounds, Pose};

/// Measuring a tile map reads every tile, so a node's contents are measured only this often. Its
/// own moves count at once.
const MEASURE_TICKS: u32 = 60;

/// The nodes that have been measured lately.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeBounds {
    /// Each in its own space.
    known: Vec<(Handle<Node>, Bounds)>,
    ticks: u32,
    /// What the camera follows, which would otherwise drag its bounds along.
    left_out: Handle<Node>,
}

impl NodeBounds {
    pub fn begin_tick(&mut self, left_out: Handle<Node>) {
        self.ticks += 1;
        if self.ticks == MEASURE_TICKS || self.left_out != left_out {
            self.known.clear();
            (self.ticks, self.left_out) = (0, left_out);
        }
    }

    /// The box around `node` in world space, unless `own_box` says that it has one of its own.
    pub fn checked(
        &mut self,
        check: &mut SettingsCheck,
        node: Handle<Node>,
        own_box: fn(&Graph, Handle<Node>) -> Option<Bounds>,
    ) -> Option<Bounds> {
        let graph = check.graph;
        let found = own_box(graph, node).or_else(|| self.measured(graph, node));
        if found.is_none() {
            let fault = match graph.is_valid_handle(node) {
                true => format!("is {}, which has no size", node_name(graph, node)),
                false => "names no node".to_owned(),
            };
            let advice = format!(
                "{fault}, so it bounds nothing. Choose a tile map, rectangle, mesh, terrain or \
                CameraZone, or a node that has some under it."
            );
            check.report("bounds.node", advice);
        }
        found
    }

    fn measured(&mut self, graph: &Graph, node: Handle<Node>) -> Option<Bounds> {
        let index = self.known.iter().position(|it| it.0 == node);
        let index = index.unwrap_or_else(|| {
            let bounds = self.around(graph, node, &Matrix4::identity());
            self.known.push((node, bounds));
            self.known.len() - 1
        });
        transformed(&self.known[index].1, &world_matrix(graph, node))
    }

    /// Around what the node draws, or if it draws nothing, around its children that stand still.
    fn around(&self, graph: &Graph, node: Handle<Node>, matrix: &Matrix4<f32>) -> Bounds {
        let Ok(node) = graph.try_get_node(node) else {
            return Bounds::EMPTY;
        };
        let has_area = node.cast::<TileMap>().is_some() || node.cast::<Terrain>().is_some();
        if has_area || node.is_mesh() || node.is_rectangle() {
            let own = node.local_bounding_box();
            let (low, high) = (own.min, own.max);
            return transformed(&Bounds { low, high }, matrix).unwrap_or(Bounds::EMPTY);
        }
        let moves = |child: &Node| {
            let body = <dyn Physics>::of(child);
            child.is_camera() || body.is_some_and(|(_, it)| it.kind != RigidBodyType::Static)
        };
        (node.children().iter())
            .filter(|&&child| child != self.left_out && !moves(&graph[child]))
            .map(|&child| {
                self.around(
                    graph,
                    child,
                    &(matrix * graph[child].local_transform().matrix()),
                )
            })
            .fold(Bounds::EMPTY, |all, part| all.union(&part))
    }
}

/// `None` if it is empty, or the result is not finite.
fn transformed(bounds: &Bounds, matrix: &Matrix4<f32>) -> Option<Bounds> {
    let half = Some(bounds.size() / 2.0).filter(|half| half.min() >= 0.0)?;
    let corners =
        box_corners(&bounds.centre().into(), half).map(|it| (matrix * it.push(1.0)).xyz());
    let is_finite = corners.iter().all(|corner| corner.norm().is_finite());
    is_finite.then(|| Bounds::around(&corners, 0.0))
}

/// Bits 0, 1 and 2 of an index choose the side along X, Y and Z.
pub(super) fn box_corners(pose: &Pose, half: Vector3<f32>) -> [Vector3<f32>; 8] {
    std::array::from_fn(|index| {
        let side = |axis: usize, _| (2.0 * (index >> axis & 1) as f32 - 1.0) * half[axis];
        pose.transform_point(&Vector3::from_fn(side).into()).coords
    })
}
