//! Finds the colliders around the camera once a tick, and answers the rig's casts from those.

use super::{filter::ObstacleFilter, mesh_copies::MeshCopies, obstacle::Obstacle};
use crate::engine::{cast_shape, collider_pose, stepped_colliders};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::{
    geometry::{aabb_around, Aabb, CapsuleSweep, CollisionWorld, NearestSurface, SweepHit},
    Pose,
};
use parry3d::{bounding_volume::BoundingVolume, shape::Cuboid};
use std::cell::{LazyCell, RefCell};

/// How far a script may have moved an obstacle since the physics engine last placed it, in metres.
const STALE_MARGIN: f32 = 0.5;
/// In metres a second. An obstacle that comes faster than this is noticed later.
const FORESEEN_SPEED: f32 = 3.0;
/// Metres that are searched beyond what the last tick needed, so that one search usually serves.
const USUAL_MARGIN: f32 = 2.0;
/// Metres that are searched round a cast that falls outside, since more such casts will follow.
const SURPRISE_MARGIN: f32 = 8.0;

/// What a camera keeps of the scene's colliders from one tick to the next.
#[derive(Clone, Debug, Default)]
pub(in crate::camera) struct NearObstacles {
    near: Vec<Obstacle>,
    /// What the last tick's casts covered, relative to its centre.
    used: Option<Aabb>,
}

/// One tick's view of the scene.
pub(in crate::camera) struct Obstacles<'a> {
    graph: &'a Graph,
    filter: ObstacleFilter<'a>,
    meshes: &'a mut MeshCopies,
    cache: &'a mut NearObstacles,
    centre: Vector3<f32>,
    /// Where the physics world has been searched.
    searched: Aabb,
    searches: u32,
}

impl<'a> Obstacles<'a> {
    /// The casts are expected around `centre`. If the whole world has just moved by `shift`, the
    /// physics engine does not know yet.
    pub fn new(
        graph: &'a Graph,
        filter: ObstacleFilter<'a>,
        meshes: &'a mut MeshCopies,
        cache: &'a mut NearObstacles,
        centre: Vector3<f32>,
        shift: Vector3<f32>,
    ) -> Self {
        let used = cache.used.take();
        let mut obstacles = Self {
            graph,
            filter,
            meshes,
            cache,
            centre,
            searched: Aabb::new_invalid(),
            searches: 0,
        };
        if shift == Vector3::zeros() {
            obstacles.cache.near.clear();
        } else {
            obstacles.carry_over(shift);
        }
        if let Some(used) = used {
            obstacles.search(used.translated(centre.into()).loosened(USUAL_MARGIN));
        }
        obstacles
    }

    /// Finds the colliders around an arc of `distance` by reading the whole graph. They join the
    /// physics engine only at the first or second step.
    pub fn include_unstepped(&mut self, distance: f32) {
        let around = aabb_around(&[self.centre]).loosened(distance + SURPRISE_MARGIN);
        let stepped = LazyCell::new(|| stepped_colliders(self.graph));
        let colliders = self.graph.linear_iter();
        for collider in colliders.filter_map(|node| node.cast::<Collider>()) {
            // A search finds a mesh that physics has, and its copy can then take its time.
            let is_mesh = matches!(collider.shape(), ColliderShape::Trimesh(_));
            if is_mesh && stepped.contains(&collider.handle()) {
                continue;
            }
            let cache = &mut *self.cache;
            let found = Obstacle::read(self.graph, collider, &self.filter, self.meshes, false);
            let is_wanted = |it: &Obstacle| {
                it.aabb.is_none_or(|aabb| aabb.intersects(&around)) && !cache.has(it.collider)
            };
            if let Some(found) = found.filter(is_wanted) {
                cache.near.push(found);
            }
        }
    }

    /// How many times the physics world has been searched.
    pub fn searches(&self) -> u32 {
        self.searches
    }

    /// Keeps those of the last tick's obstacles that have moved by `shift`.
    fn carry_over(&mut self, shift: Vector3<f32>) {
        let graph = self.graph;
        self.cache.near.retain_mut(|obstacle| {
            let Some(pose) = collider_pose(graph, obstacle.collider) else {
                return false;
            };
            let moved = pose.translation.vector - obstacle.pose.translation.vector;
            obstacle.pose = pose;
            obstacle.aabb = None;
            obstacle.note_unstepped_move(shift);
            (moved - shift).norm() < 0.5 * shift.norm()
        });
    }

    /// Makes sure that every obstacle that may come within `aabb` in `seconds` is known.
    fn cover(&mut self, aabb: &Aabb, seconds: f32) {
        let needed = aabb.loosened(FORESEEN_SPEED * seconds);
        let relative = needed.translated((-self.centre).into());
        self.cache.used = Some(self.cache.used.map_or(relative, |it| it.merged(&relative)));
        if !self.searched.contains(&needed) {
            self.search(self.searched.merged(&needed.loosened(SURPRISE_MARGIN)));
        }
    }

    fn search(&mut self, aabb: Aabb) {
        let half = aabb.half_extents() + STALE_MARGIN;
        if !half.length().is_finite() {
            return;
        }
        self.searches += 1;
        self.searched = aabb;
        let graph = self.graph;
        let filter = &self.filter;
        let known = self.cache.near.len();
        let cache = RefCell::new((&mut *self.meshes, &mut self.cache.near));
        // The engine has no query for an AABB alone, but it shows its filter every candidate.
        let note_and_refuse = |collider: &Collider| {
            let (meshes, near) = &mut *cache.borrow_mut();
            if near[..known]
                .iter()
                .all(|it| it.collider != collider.handle())
            {
                near.extend(Obstacle::read(graph, collider, filter, meshes, true));
            }
            false
        };
        let shape = Cuboid::new(half);
        let start = Pose::from(Vector3::<f32>::from(aabb.center()));
        let travel = Vector3::y() * 0.01;
        cast_shape(
            graph,
            &shape,
            &start,
            travel,
            filter.groups(),
            note_and_refuse,
        );
    }
}

impl NearObstacles {
    fn has(&self, collider: Handle<Node>) -> bool {
        self.near.iter().any(|it| it.collider == collider)
    }
}

fn touching<'a>(near: &'a [Obstacle], aabb: &'a Aabb) -> impl Iterator<Item = &'a Obstacle> {
    near.iter()
        .filter(|it| it.aabb.as_ref().is_none_or(|own| own.intersects(aabb)))
}

impl CollisionWorld for Obstacles<'_> {
    fn sweep(&mut self, sweep: &CapsuleSweep) -> Option<SweepHit> {
        let aabb = sweep.aabb();
        self.cover(&aabb, sweep.to_seconds[1]);
        touching(&self.cache.near, &aabb)
            .filter(|it| !it.is_thin)
            .filter_map(|it| it.sweep(self.graph, self.meshes, sweep))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    fn nearest(&mut self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        let aabb = aabb_around(&[point]).loosened(within);
        self.cover(&aabb, 0.0);
        touching(&self.cache.near, &aabb)
            .filter(|it| !it.is_thin)
            .filter_map(|it| it.nearest(self.graph, self.meshes, point, within))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn touches_thin(&mut self, point: Vector3<f32>, within: f32) -> bool {
        let aabb = aabb_around(&[point]).loosened(within);
        self.cover(&aabb, 0.0);
        let mut candidates = touching(&self.cache.near, &aabb);
        candidates.any(|it| it.touches_thin(self.graph, self.meshes, point, within))
    }
}
