//! Copies of mesh colliders, which all the cameras of a scene share. Casting against them is exact,
//! and far cheaper than through the engine. A copy that may differ from the engine's is not used.

use crate::{
    engine::{cast_ray, MeshSources},
    world::{SceneSystem, SettingsWatcher, SystemContext},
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
use motionkit_core::{
    geometry::{MeshBuilder, TriangleMesh},
    Pose,
};
use std::fmt;

/// The work that a scene spends on copies in one tick: about a millisecond. Counting work, and not
/// time, makes the camera move the same on every machine.
const TICK_BUDGET: usize = 100_000;
/// The work of reading one triangle from its source.
const READ_WORK: usize = 20;

struct MeshCopy {
    sources: MeshSources,
    progress: Progress,
    /// A few triangles, to compare with the engine's. Emptied once they have agreed.
    samples: Vec<[Vector3<f32>; 3]>,
    /// Whether the copy is due to be compared with its sources.
    needs_review: bool,
    /// On how many ticks the engine has disagreed.
    doubts: u32,
    /// Whether it has been compared with the engine's in this tick.
    was_compared: bool,
}

enum Progress {
    /// With the number of triangles that have been read.
    Building(Box<MeshBuilder>, usize),
    Built(Box<TriangleMesh>),
}

pub(in crate::camera) struct MeshCopies {
    /// `None` for a collider that is left to the engine.
    copies: FxHashMap<Handle<Node>, Option<MeshCopy>>,
    watcher: SettingsWatcher,
    /// What is left of this tick's budget.
    budget: usize,
}

impl MeshCopies {
    /// At each review, forgets the colliders that have been deleted, and has the others checked.
    pub fn begin_tick(&mut self, graph: &Graph) {
        self.budget = TICK_BUDGET;
        let needs_review = self.watcher.needs_review(&[]);
        if needs_review {
            self.copies
                .retain(|collider, _| graph.is_valid_handle(*collider));
        }
        for copy in self.copies.values_mut().flatten() {
            copy.needs_review |= needs_review;
            copy.was_compared = false;
        }
    }

    /// The copy of a collider that is at `pose`, or `None` while it is being built.
    /// `is_stepped` says that the physics engine has the collider.
    pub(super) fn prepare(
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
        slot.take_if(|copy| !copy.is_sound(graph, collider, pose, is_stepped));
        // Without the engine's casts to stand in, the copy cannot wait. That is as a level loads,
        // in a tick in which physics builds the whole of its own.
        let mut unlimited = usize::MAX;
        let budget = if is_stepped {
            &mut self.budget
        } else {
            &mut unlimited
        };
        slot.as_mut()?.build(budget);
        self.get(collider)
    }

    pub(super) fn is_building(&self, collider: Handle<Node>) -> bool {
        let copy = self.copies.get(&collider).and_then(Option::as_ref);
        copy.is_some_and(|copy| matches!(copy.progress, Progress::Building(..)))
    }

    pub(super) fn get(&mut self, collider: Handle<Node>) -> Option<&mut TriangleMesh> {
        match &mut self.copies.get_mut(&collider)?.as_mut()?.progress {
            Progress::Built(mesh) => Some(mesh),
            Progress::Building(..) => None,
        }
    }
}

impl SceneSystem for MeshCopies {
    fn before_scripts(&mut self, context: &mut SystemContext) {
        self.begin_tick(&context.scene.graph);
    }
}

impl MeshCopy {
    fn new(graph: &Graph, collider: Handle<Node>) -> Option<Self> {
        let sources = MeshSources::of(graph, collider)?;
        let count = sources.triangle_count();
        let has_area = |[a, b, c]: &[Vector3<f32>; 3]| (b - a).cross(&(c - a)).norm() > 1e-3;
        let indices = (0..count).step_by(count / 4 + 1);
        let samples = indices.flat_map(|index| sources.triangles(index..index + 1));
        Some(Self {
            samples: samples.filter(has_area).collect(),
            sources,
            progress: Progress::Building(Box::default(), 0),
            needs_review: false,
            doubts: 0,
            was_compared: false,
        })
    }

    fn build(&mut self, budget: &mut usize) {
        let Progress::Building(builder, read) = &mut self.progress else {
            return;
        };
        let unread = self.sources.triangle_count() - *read;
        let count = unread.min(*budget / READ_WORK);
        if count > 0 {
            builder.add(&self.sources.triangles(*read..*read + count));
            *read += count;
            *budget -= count * READ_WORK;
        }
        if count == unread {
            if let Some(mesh) = builder.advance(budget) {
                self.progress = Progress::Built(Box::new(mesh));
            }
        }
    }

    /// The engine reads the sources again only when told to, and does not say when that was.
    fn is_sound(
        &mut self,
        graph: &Graph,
        collider: Handle<Node>,
        pose: &Pose,
        is_stepped: bool,
    ) -> bool {
        let mut is_sound = true;
        if std::mem::take(&mut self.needs_review) {
            // Physics outlives meshes that were deleted once it had read them.
            is_sound =
                MeshSources::of(graph, collider).is_none_or(|it| it.is_same_as(&self.sources));
        }
        if is_stepped && !self.samples.is_empty() && !self.was_compared {
            self.was_compared = true;
            is_sound &= self.compare_with_engine(graph, collider, pose);
        }
        is_sound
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

impl Default for MeshCopies {
    fn default() -> Self {
        Self {
            copies: FxHashMap::default(),
            watcher: SettingsWatcher::default(),
            budget: TICK_BUDGET,
        }
    }
}

impl fmt::Debug for MeshCopies {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.copies.keys()).finish()
    }
}
