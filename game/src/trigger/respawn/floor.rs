//! Finds the floor under a body, and how high the body is when it stands there.

use crate::{
    engine::{collider_pose, is_within, world_pose, Physics, Primitive, Sweep, Touch},
    world::{is_free_body, with_joined_bodies},
};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// Metres below a respawn point within which a floor is looked for.
pub(super) const FLOOR_SEARCH: f32 = 5.0;
/// Metres of air under a body's feet at which it still counts as standing, as on a slope or springs.
const STANDING_GAP: f32 = 0.3;
/// Metres above a point from which the floor is probed. The second is for a point that is sunk in it.
const PROBE_HEIGHTS: [f32; 2] = [0.05, 0.3];
const PROBE_RADIUS: f32 = 0.01;
/// Metres by which a body is raised, in turn, until it is clear of a slope. The smallest that
/// works is used, so that a low ceiling is not in the way.
const LIFTS: [f32; 6] = [0.02, 0.06, 0.12, 0.25, 0.5, 1.0];
/// Metres by which colliders are shrunk, so that a wall which they merely touch does not block them.
const SKIN: f32 = 0.02;
/// Metres of air that are left under a body.
const CLEARANCE: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub body: Handle<Node>,
    height: f32,
}

/// The colliders of a body and of those that are joined to it, as they would be at some pose.
pub(super) struct Silhouette {
    physics: &'static dyn Physics,
    parts: Vec<Handle<Node>>,
    position: Vector3<f32>,
    /// Each collider as a sweep that goes nowhere.
    colliders: Vec<Sweep>,
}

impl Silhouette {
    /// `None` if it is no body, or has no collider that can be swept.
    pub fn at(graph: &Graph, body: Handle<Node>, pose: &Pose) -> Option<Self> {
        let (physics, _) = <dyn Physics>::of(graph.try_get_node(body).ok()?)?;
        let before = world_pose(graph, body)?;
        let parts = with_joined_bodies(graph, body);
        let solids = parts.iter().flat_map(|&part| physics.solids(graph, part));
        let colliders = solids.filter_map(|solid| {
            Some(Sweep {
                shape: solid.shape?,
                start: pose * before.inv_mul(&collider_pose(graph, solid.collider)?),
                travel: Vector3::zeros(),
                solid,
            })
        });
        let colliders: Vec<Sweep> = colliders.collect();
        (!colliders.is_empty()).then_some(Self {
            physics,
            parts,
            position: pose.translation.vector,
            colliders,
        })
    }

    /// What is under its origin, no more than `depth` below where it would stand.
    pub fn floor(&self, graph: &Graph, depth: f32) -> Option<Floor> {
        let lowest = self.feet().min(self.position.y) - STANDING_GAP - depth;
        let probe = |above: f32, ignores_free_bodies: bool| {
            let start = self.position + Vector3::y() * above;
            let sweep = Sweep {
                shape: Primitive::ball(PROBE_RADIUS),
                start: start.into(),
                travel: Vector3::y() * (lowest - start.y),
                ..self.colliders[0]
            };
            let touch = self.sweep(graph, &sweep, ignores_free_bodies)?;
            (touch.distance > 0.0).then_some(Floor {
                body: touch.body,
                height: start.y - touch.distance - PROBE_RADIUS,
            })
        };
        // Another racer or a crate may be standing on the very point.
        let from_any_height = |ignores_free_bodies: bool| {
            let mut heights = PROBE_HEIGHTS.into_iter();
            heights.find_map(|above| probe(above, ignores_free_bodies))
        };
        from_any_height(false).or_else(|| from_any_height(true))
    }

    /// How far it must rise to stand on `floor`. It is negative if it must come down.
    pub fn rise_to_stand_on(&self, graph: &Graph, floor: &Floor) -> f32 {
        let onto_level_floor = floor.height - self.feet();
        let mut lifts = LIFTS.into_iter();
        let over_slope = lifts.find_map(|lift| {
            let fall = self.free_fall(graph, onto_level_floor + lift, lift + SKIN)?;
            Some(lift + SKIN - fall)
        });
        onto_level_floor + over_slope.unwrap_or(0.0) + CLEARANCE
    }

    /// How far it can come down once it is raised by `rise`, up to `most`. `None` if it is stuck.
    fn free_fall(&self, graph: &Graph, rise: f32, most: f32) -> Option<f32> {
        let falls = self.colliders.iter().map(|collider| {
            let sweep = Sweep {
                shape: collider.shape.shrunk(SKIN),
                start: Pose::translation(0.0, rise, 0.0) * collider.start,
                travel: Vector3::y() * -most,
                ..*collider
            };
            let touch = self.sweep(graph, &sweep, true);
            touch.map_or(most, |touch| touch.distance)
        });
        Some(falls.fold(most, f32::min)).filter(|&fall| fall > 0.0)
    }

    /// The height of its lowest point.
    fn feet(&self) -> f32 {
        let heights = self.colliders.iter().map(|Sweep { shape, start, .. }| {
            let centre = start * Point3::from(shape.centre());
            centre.y - shape.reach(&(start.rotation.inverse() * Vector3::y()))
        });
        heights.fold(f32::INFINITY, f32::min)
    }

    fn sweep(&self, graph: &Graph, sweep: &Sweep, ignores_free_bodies: bool) -> Option<Touch> {
        self.physics.sweep(graph, sweep, &|other| {
            let is_own = self.parts.iter().any(|&part| is_within(graph, other, part));
            let is_free = |node: &Node| is_free_body(graph, node);
            let is_ignored = ignores_free_bodies && graph.try_get_node(other).is_ok_and(is_free);
            !is_own && !is_ignored
        })
    }
}
