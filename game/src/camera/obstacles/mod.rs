//! The scene's colliders, as the solver's surroundings.

mod convex;
mod filter;
mod surface;

pub(super) use filter::ObstacleFilter;

use crate::scene::{cast_shape, world_pose};
use convex::Convex;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit_core::{
    camera::{NearestSurface, RodSweep, Surroundings, SweepHit},
    Pose,
};
use parry3d::shape::Cuboid;
use std::cell::{Cell, RefCell};
use surface::Surface;

/// How far a script may have moved an obstacle since the physics engine last placed it, in metres.
const STALE_MARGIN: f32 = 0.5;
/// Obstacles that come from further away than this speed explains are noticed later.
const FORESEEN_SPEED: f32 = 3.0;

enum ObstacleShape<'a> {
    Convex(Convex),
    Surface(Surface<'a>),
}

struct Obstacle<'a> {
    solid: ObstacleShape<'a>,
    velocity: Vector3<f32>,
    is_thin: bool,
}

impl Obstacle<'_> {
    fn nearest(&self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        match &self.solid {
            ObstacleShape::Convex(convex) => {
                Some(convex.nearest(point)).filter(|it| it.distance < within)
            }
            ObstacleShape::Surface(surface) => surface.nearest(point, within),
        }
    }

    fn sweep(&self, sweep: &RodSweep) -> Option<SweepHit> {
        let mut relative = *sweep;
        relative.from = sweep.from.map(|end| end - self.velocity * sweep.seconds[0]);
        relative.to = sweep.to.map(|end| end - self.velocity * sweep.seconds[1]);
        match &self.solid {
            ObstacleShape::Convex(convex) => convex.sweep(&relative),
            ObstacleShape::Surface(surface) => surface.sweep(&relative),
        }
    }
}

/// One tick's view of the scene.
pub(super) struct Obstacles<'a> {
    graph: &'a Graph,
    rules: ObstacleFilter<'a>,
    /// Colliders that the physics engine may not know yet.
    unstepped: Vec<Handle<Node>>,
    met_thin: Cell<bool>,
    casts: u32,
}

impl<'a> Obstacles<'a> {
    pub fn new(graph: &'a Graph, rules: ObstacleFilter<'a>) -> Self {
        Self {
            graph,
            rules,
            unstepped: Vec::new(),
            met_thin: Cell::new(false),
            casts: 0,
        }
    }

    /// Finds the primitives within `reach` of `centre` by reading the whole graph. Colliders join
    /// the physics engine only at the first or second step.
    pub fn include_unstepped(&mut self, centre: Vector3<f32>, reach: f32) {
        let is_near = |collider: &&Collider| match self.obstacle(collider) {
            Some(Obstacle {
                solid: ObstacleShape::Convex(convex),
                ..
            }) => convex.nearest(centre).distance < reach,
            _ => false,
        };
        let colliders = self
            .graph
            .linear_iter()
            .filter_map(|node| node.cast::<Collider>());
        self.unstepped = colliders.filter(is_near).map(|it| it.handle()).collect();
    }

    pub fn casts(&self) -> u32 {
        self.casts
    }

    /// Visits each obstacle whose bounds come within `margin` of the box around `points`.
    fn for_each_near(&mut self, points: &[Vector3<f32>], margin: f32, visit: impl FnMut(Obstacle)) {
        self.casts += 1;
        let low = points.iter().fold(points[0], |low, point| low.inf(point));
        let high = points.iter().fold(points[0], |high, point| high.sup(point));
        let half = ((high - low) / 2.0).add_scalar(margin + STALE_MARGIN);
        let visit = RefCell::new(visit);
        // The engine has no query for bounds alone, but it shows its filter every candidate.
        let look_and_refuse = |collider: &Collider| {
            if let Some(obstacle) = self.obstacle(collider) {
                self.met_thin.set(self.met_thin.get() || obstacle.is_thin);
                visit.borrow_mut()(obstacle);
            }
            false
        };
        if half.norm().is_finite() {
            let (bounds, centre) = (Cuboid::new(half.into()), Pose::from((low + high) / 2.0));
            let (travel, groups) = (Vector3::y() * 0.01, self.rules.groups());
            cast_shape(
                self.graph,
                &bounds,
                &centre,
                travel,
                groups,
                look_and_refuse,
            );
        }
        for &handle in &self.unstepped {
            self.graph[handle].cast().map(look_and_refuse);
        }
    }

    fn obstacle(&self, collider: &Collider) -> Option<Obstacle<'a>> {
        let graph = self.graph;
        let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
        if !self.rules.blocks(graph, collider) {
            return None;
        }
        let pose = world_pose(graph, collider.handle())?;
        let (solid, width) = match Convex::new(collider.shape(), pose) {
            Some(convex) => (ObstacleShape::Convex(convex), convex.width()),
            None => {
                let surface = Surface {
                    graph,
                    collider: collider.handle(),
                    groups: self.rules.groups(),
                    is_terrain: matches!(collider.shape(), ColliderShape::Heightfield(_)),
                };
                (
                    ObstacleShape::Surface(surface),
                    mesh_width(graph, collider.shape()),
                )
            }
        };
        let moves = body.body_type() != RigidBodyType::Static && body.lin_vel().norm().is_finite();
        Some(Obstacle {
            solid,
            velocity: if moves {
                body.lin_vel()
            } else {
                Vector3::zeros()
            },
            is_thin: width < self.rules.thin_size,
        })
    }
}

impl Surroundings for Obstacles<'_> {
    fn sweep(&mut self, sweep: &RodSweep) -> Option<SweepHit> {
        let mut first: Option<SweepHit> = None;
        let corners = [sweep.from[0], sweep.from[1], sweep.to[0], sweep.to[1]];
        let margin = sweep.radius + FORESEEN_SPEED * sweep.seconds[1];
        self.for_each_near(&corners, margin, |obstacle| {
            let best = first.map_or(f32::INFINITY, |hit| hit.fraction);
            if !obstacle.is_thin && best > 0.0 {
                first = obstacle
                    .sweep(sweep)
                    .filter(|hit| hit.fraction < best)
                    .or(first);
            }
        });
        first
    }

    fn nearest(&mut self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        let mut nearest: Option<NearestSurface> = None;
        self.for_each_near(&[point], within, |obstacle| {
            let best = nearest.map_or(within, |contact| contact.distance);
            if !obstacle.is_thin {
                let contact = obstacle.nearest(point, within);
                nearest = contact.filter(|it| it.distance < best).or(nearest);
            }
        });
        nearest
    }

    fn touches_thin(&mut self, point: Vector3<f32>, within: f32) -> bool {
        let mut touches = false;
        if self.met_thin.get() {
            self.for_each_near(&[point], within, |obstacle| {
                touches |= obstacle.is_thin && obstacle.nearest(point, within).is_some();
            });
        }
        touches
    }
}

/// The middle dimension of a collider that is made from one mesh; infinite for any other.
fn mesh_width(graph: &Graph, shape: &ColliderShape) -> f32 {
    let source = match shape {
        ColliderShape::Trimesh(mesh) if mesh.sources.len() == 1 => mesh.sources[0].0,
        ColliderShape::Polyhedron(mesh) => mesh.geometry_source.0,
        _ => Handle::NONE,
    };
    graph.try_get_node(source).map_or(f32::INFINITY, |mesh| {
        let (bounds, matrix) = (mesh.local_bounding_box(), mesh.global_transform());
        let scale = Vector3::from_fn(|axis, _| matrix.column(axis).xyz().norm());
        convex::middle((bounds.max - bounds.min).component_mul(&scale).abs())
    })
}

/// A distance from `focus` that takes in the whole arc of the camera at `node`, with room to spare.
pub(super) fn reach(graph: &Graph, node: Handle<Node>, focus: Vector3<f32>) -> f32 {
    let camera = world_pose(graph, node).map_or(focus, |pose| pose.translation.vector);
    (camera - focus).norm() + 8.0
}
