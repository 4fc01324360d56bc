//! Finds the colliders around the camera once a tick, and answers the solver's casts from those.

use super::{filter::ObstacleFilter, mesh_copies::MeshCopies, obstacle::Obstacle};
use crate::engine::{cast_shape, collider_pose};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{collider::Collider, graph::Graph, node::Node},
};
use motionkit_core::{
    camera::{Bounds, NearestSurface, RodSweep, Surroundings, SweepHit},
    Pose,
};
use parry3d::shape::Cuboid;
use std::cell::RefCell;

/// How far a script may have moved an obstacle since the physics engine last placed it, in metres.
const STALE_MARGIN: f32 = 0.5;
/// Obstacles that come from further away than this speed explains are noticed later.
const FORESEEN_SPEED: f32 = 3.0;
/// How much more is searched than the last tick needed, and than a cast that falls outside, in
/// metres.
const USUAL_MARGIN: f32 = 2.0;
const SURPRISE_MARGIN: f32 = 8.0;

/// What a camera keeps of the scene's colliders from one tick to the next.
#[derive(Clone, Debug, Default)]
pub struct ObstacleCache {
    meshes: MeshCopies,
    near: Vec<Obstacle>,
    /// What the last tick's casts covered, relative to its centre.
    used: Option<Bounds>,
}

/// One tick's view of the scene.
pub(in crate::camera) struct Obstacles<'a> {
    graph: &'a Graph,
    filter: ObstacleFilter<'a>,
    cache: &'a mut ObstacleCache,
    centre: Vector3<f32>,
    /// Where the physics world has been searched.
    searched: Bounds,
    searches: u32,
}

impl<'a> Obstacles<'a> {
    /// The casts are expected around `centre`. If the whole world has just moved by `shift`, the
    /// physics engine does not know yet.
    pub fn new(
        graph: &'a Graph,
        filter: ObstacleFilter<'a>,
        cache: &'a mut ObstacleCache,
        centre: Vector3<f32>,
        shift: Option<Vector3<f32>>,
    ) -> Self {
        cache.meshes.begin_tick(graph);
        let expected = (cache.used.take()).map(|it| it.placed(&centre.into()).grown(USUAL_MARGIN));
        let mut obstacles = Self {
            graph,
            filter,
            cache,
            centre,
            searched: Bounds::EMPTY,
            searches: 0,
        };
        match shift {
            Some(shift) => obstacles.carry_over(shift),
            None => obstacles.cache.near.clear(),
        }
        if let Some(expected) = expected {
            obstacles.search(expected);
        }
        obstacles
    }

    /// Finds the colliders around an arc of `distance` by reading the whole graph. They join the
    /// physics engine only at the first or second step.
    pub fn include_unstepped(&mut self, distance: f32) {
        let around = Bounds::around(&[self.centre], distance + SURPRISE_MARGIN);
        let colliders = self.graph.linear_iter();
        for collider in colliders.filter_map(|node| node.cast::<Collider>()) {
            let cache = &mut *self.cache;
            let found =
                Obstacle::read(self.graph, collider, &self.filter, &mut cache.meshes, false);
            let is_wanted = |it: &Obstacle| {
                it.bounds.is_none_or(|bounds| bounds.touches(&around)) && !cache.has(it.collider)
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
            obstacle.bounds = None;
            obstacle.note_unstepped_move(shift);
            (moved - shift).norm() < 0.5 * shift.norm()
        });
    }

    /// Makes sure that every obstacle that may come within `bounds` in `seconds` is known.
    fn cover(&mut self, bounds: &Bounds, seconds: f32) {
        let needed = bounds.grown(FORESEEN_SPEED * seconds);
        let relative = Bounds {
            low: needed.low - self.centre,
            high: needed.high - self.centre,
        };
        self.cache.used = Some(self.cache.used.map_or(relative, |it| it.union(&relative)));
        if !self.searched.contains(&needed) {
            self.search(self.searched.union(&needed.grown(SURPRISE_MARGIN)));
        }
    }

    fn search(&mut self, bounds: Bounds) {
        let half = (bounds.size() / 2.0).add_scalar(STALE_MARGIN);
        if !half.norm().is_finite() {
            return;
        }
        self.searches += 1;
        self.searched = bounds;
        let (graph, filter) = (self.graph, &self.filter);
        let known = self.cache.near.len();
        let cache = RefCell::new(&mut *self.cache);
        // The engine has no query for bounds alone, but it shows its filter every candidate.
        let note_and_refuse = |collider: &Collider| {
            let ObstacleCache { meshes, near, .. } = &mut **cache.borrow_mut();
            if near[..known]
                .iter()
                .all(|it| it.collider != collider.handle())
            {
                near.extend(Obstacle::read(graph, collider, filter, meshes, true));
            }
            false
        };
        let (shape, start) = (Cuboid::new(half.into()), Pose::from(bounds.centre()));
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

impl ObstacleCache {
    fn has(&self, collider: Handle<Node>) -> bool {
        self.near.iter().any(|it| it.collider == collider)
    }
}

fn touching<'a>(near: &'a [Obstacle], bounds: &'a Bounds) -> impl Iterator<Item = &'a Obstacle> {
    (near.iter()).filter(|it| it.bounds.as_ref().is_none_or(|own| own.touches(bounds)))
}

impl Surroundings for Obstacles<'_> {
    fn sweep(&mut self, sweep: &RodSweep) -> Option<SweepHit> {
        let bounds = Bounds::of_sweep(sweep);
        self.cover(&bounds, sweep.to_seconds[1]);
        let ObstacleCache { meshes, near, .. } = &mut *self.cache;
        touching(near, &bounds)
            .filter(|it| !it.is_thin)
            .filter_map(|it| it.sweep(self.graph, meshes, sweep))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    fn nearest(&mut self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        let bounds = Bounds::around(&[point], within);
        self.cover(&bounds, 0.0);
        let ObstacleCache { meshes, near, .. } = &mut *self.cache;
        touching(near, &bounds)
            .filter(|it| !it.is_thin)
            .filter_map(|it| it.nearest(self.graph, meshes, point, within))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn touches_thin(&mut self, point: Vector3<f32>, within: f32) -> bool {
        let bounds = Bounds::around(&[point], within);
        self.cover(&bounds, 0.0);
        let ObstacleCache { meshes, near, .. } = &mut *self.cache;
        let mut candidates = touching(near, &bounds);
        candidates.any(|it| it.touches_thin(self.graph, meshes, point, within))
    }
}
