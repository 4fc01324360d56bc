//! Where bodies are, and the way that they have come. A scene's triggers share one look in each tick.

use crate::{
    engine::{world_pose, Physics},
    world::{GameTime, Origin, SceneSystem, TeleportListener, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{teleport::TeleportDetector, Pose};

/// Where a node is, and how it got there in the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Travel {
    pub pose: Pose,
    /// The way that it has come. Zero after a teleport, which touches nothing on the way.
    pub swept: Vector3<f32>,
    /// The tick in which it was last seen.
    tick: Option<u64>,
    origin: Origin,
    detector: TeleportDetector,
    listener: TeleportListener,
}

impl Travel {
    /// Does nothing after the first call in a tick. `None` if the node has no pose.
    pub fn update(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        velocity: Vector3<f32>,
        time: &GameTime,
    ) -> Option<Self> {
        if self.tick == Some(time.tick) {
            return Some(*self);
        }
        let world = World::of(graph)?;
        let pose = world_pose(graph, node)?;
        let shift = self.origin.catch_up(world.origin());
        let step = pose.translation.vector - self.pose.translation.vector - shift;
        let was_announced = self.listener.hears(&world.teleports, graph, node);
        let was_just_seen = self.tick.is_some_and(|tick| tick + 1 == time.tick);
        self.swept = Vector3::zeros();
        if was_announced || !was_just_seen {
            self.detector = TeleportDetector::default();
        } else {
            let seconds = time.last_step.unwrap_or(0.0);
            if self.detector.jump_in(step, velocity, seconds).is_none() {
                self.swept = step;
            }
        }
        self.pose = pose;
        self.tick = Some(time.tick);
        Some(*self)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TravellingBody {
    pub node: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub position: Vector3<f32>,
    pub swept: Vector3<f32>,
    /// The radius of a sphere round `position` that holds its colliders, all the way that it came.
    pub radius: f32,
}

/// The free bodies that have one tag.
#[derive(Debug, Default)]
pub(super) struct TaggedBodies {
    /// Sorted along X, for the broad phase.
    bodies: Vec<TravellingBody>,
    indices: FxHashMap<Handle<Node>, usize>,
    largest_radius: f32,
}

impl TaggedBodies {
    /// At least those that reach to within `distance` of `x`.
    pub fn near(&self, x: f32, distance: f32) -> &[TravellingBody] {
        let reach = distance + self.largest_radius;
        let first = self.bodies.partition_point(|it| it.position.x < x - reach);
        let rest = &self.bodies[first..];
        &rest[..rest.partition_point(|it| it.position.x <= x + reach)]
    }

    pub fn get(&self, node: Handle<Node>) -> Option<&TravellingBody> {
        self.bodies.get(*self.indices.get(&node)?)
    }
}

#[derive(Debug, Default)]
pub(super) struct BodyTravels {
    travels: FxHashMap<Handle<Node>, Travel>,
    /// Those that were asked for in `tick`.
    by_tag: Vec<(String, TaggedBodies)>,
    tick: u64,
}

impl BodyTravels {
    pub fn with_tag(&mut self, graph: &Graph, tag: &str, time: &GameTime) -> &TaggedBodies {
        if self.tick != time.tick {
            let last_tick = std::mem::replace(&mut self.tick, time.tick);
            self.travels.retain(|_, it| it.tick == Some(last_tick));
            self.by_tag.clear();
        }
        let known = self.by_tag.iter().position(|(known, _)| known == tag);
        let index = known.unwrap_or_else(|| {
            let found = self.read_all(graph, tag, time);
            self.by_tag.push((tag.to_owned(), found));
            self.by_tag.len() - 1
        });
        &self.by_tag[index].1
    }

    fn read_all(&mut self, graph: &Graph, tag: &str, time: &GameTime) -> TaggedBodies {
        let Some(world) = World::of(graph) else {
            return TaggedBodies::default();
        };
        let nodes = world.bodies.free_with_tag(graph, tag);
        let bodies = nodes.iter().filter_map(|&it| self.read(graph, it, time));
        let mut bodies: Vec<TravellingBody> = bodies.collect();
        bodies.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        let numbered = bodies.iter().enumerate();
        TaggedBodies {
            indices: numbered.map(|(index, body)| (body.node, index)).collect(),
            largest_radius: bodies.iter().map(|body| body.radius).fold(0.0, f32::max),
            bodies,
        }
    }

    fn read(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        time: &GameTime,
    ) -> Option<TravellingBody> {
        let (physics, body) = <dyn Physics>::of(graph.try_get_node(node).ok()?)?;
        // Such a body's velocity is worked out from its move, so it says nothing about the move.
        let velocity = if body.kind == RigidBodyType::KinematicPositionBased {
            Vector3::zeros()
        } else {
            body.velocity
        };
        let travel = self.travels.entry(node).or_default();
        let travel = travel.update(graph, node, velocity, time)?;
        Some(TravellingBody {
            node,
            physics,
            position: travel.pose.translation.vector,
            swept: travel.swept,
            radius: bounding_radius(graph, physics, node) + travel.swept.norm(),
        })
    }
}

impl SceneSystem for BodyTravels {}

fn bounding_radius(graph: &Graph, physics: &'static dyn Physics, body: Handle<Node>) -> f32 {
    let radii = physics.solids(graph, body).filter_map(|solid| {
        let shape = solid.shape?;
        let offset = graph[solid.collider].local_transform().position().norm();
        let half_size = Vector3::from_fn(|axis, _| shape.reach(&Vector3::ith(axis, 1.0)));
        Some(offset + shape.centre().norm() + half_size.norm())
    });
    radii.fold(0.0, f32::max)
}
