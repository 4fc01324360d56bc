//! The camera's own copies of mesh colliders. Casting against them is exact, and far cheaper than
//! through the engine. A copy that may differ from the engine's is not used.

use crate::{
    engine::{cast_ray, MeshSources},
    world::SettingsWatcher,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        collider::{Collider, InteractionGroups},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::{geometry::TriangleMesh, Pose};
use std::fmt;

struct MeshCopy {
    sources: MeshSources,
    mesh: TriangleMesh,
    /// A few triangles, to compare with the engine's. Emptied once they have agreed.
    samples: Vec<[Vector3<f32>; 3]>,
    /// Whether the copy is due to be compared with its sources.
    needs_review: bool,
    /// On how many ticks the engine has disagreed.
    doubts: u32,
}

#[derive(Default)]
pub(super) struct MeshCopies {
    /// `None` for a collider that is left to the engine.
    copies: FxHashMap<Handle<Node>, Option<MeshCopy>>,
    watcher: SettingsWatcher,
}

impl MeshCopies {
    /// At each review, forgets the colliders that have been deleted, and has the others checked.
    pub fn begin_tick(&mut self, graph: &Graph) {
        if self.watcher.needs_review(&[]) {
            self.copies
                .retain(|collider, _| graph.is_valid_handle(*collider));
            for copy in self.copies.values_mut().flatten() {
                copy.needs_review = true;
            }
        }
    }

    /// The copy of a collider that is at `pose`, made if this is the first call for it.
    /// `is_stepped` says that the physics engine has the collider.
    pub fn prepare(
        &mut self,
        graph: &Graph,
        collider: Handle<Node>,
        pose: &Pose,
        is_stepped: bool,
    ) -> Option<&mut TriangleMesh> {
        let slot = self
            .copies
            .entry(collider)
            .or_insert_with(|| MeshCopy::new(graph, collider));
        let copy = slot.as_mut()?;
        // The engine reads the sources again only when told to, and does not say when that was.
        let mut is_sound = true;
        if std::mem::take(&mut copy.needs_review) {
            // Physics outlives meshes that were deleted once it had read them.
            is_sound =
                MeshSources::of(graph, collider).is_none_or(|it| it.is_same_as(&copy.sources));
        }
        if is_stepped && !copy.samples.is_empty() {
            is_sound &= copy.compare_with_engine(graph, collider, pose);
        }
        if !is_sound {
            *slot = None;
        }
        slot.as_mut().map(|copy| &mut copy.mesh)
    }

    pub fn get(&mut self, collider: Handle<Node>) -> Option<&mut TriangleMesh> {
        Some(&mut self.copies.get_mut(&collider)?.as_mut()?.mesh)
    }
}

impl MeshCopy {
    fn new(graph: &Graph, collider: Handle<Node>) -> Option<Self> {
        let sources = MeshSources::of(graph, collider)?;
        let triangles = sources.triangles();
        let has_area = |[a, b, c]: &[Vector3<f32>; 3]| (b - a).cross(&(c - a)).norm() > 1e-3;
        let samples = triangles.iter().step_by(triangles.len() / 4 + 1);
        Some(Self {
            sources,
            samples: samples.copied().filter(has_area).collect(),
            mesh: TriangleMesh::new(triangles),
            needs_review: false,
            doubts: 0,
        })
    }

    /// False if the sources must have changed since the engine read them.
    fn compare_with_engine(&mut self, graph: &Graph, collider: Handle<Node>, pose: &Pose) -> bool {
        /// A body that a script has just moved is elsewhere in the physics engine until it steps.
        const MAX_DOUBTS: u32 = 3;
        let is_there = |corners: &[Vector3<f32>; 3]| {
            let [a, b, c] = corners.map(|corner| pose.transform_point(&corner.into()).coords);
            let across = (b - a).cross(&(c - a)).normalize() * 0.02;
            let is_own = |found: &Collider| found.handle() == collider;
            let groups = InteractionGroups::default();
            cast_ray(
                graph,
                (a + b + c) / 3.0 + across,
                -2.0 * across,
                groups,
                is_own,
            )
            .is_some()
        };
        if self.samples.iter().all(is_there) {
            self.samples.clear();
        } else {
            self.doubts += 1;
        }
        self.doubts < MAX_DOUBTS
    }
}

/// A copied camera may be in another scene, and makes its own.
impl Clone for MeshCopies {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for MeshCopies {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.copies.keys()).finish()
    }
}
