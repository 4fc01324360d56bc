//! The bodies that can set a trigger off. A scene's triggers share one look at them in each tick.

use super::progress::RespawnPoints;
use crate::{
    engine::{collider_pose, lineage, local_pose, set_world_pose, world_pose, Dimension, Physics},
    world::{is_carrier, SceneSystem, SystemContext},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use motionkit_core::Pose;
use std::sync::mpsc::{channel, Receiver};

/// A change of body type sends no event, so every node is looked at within this many ticks.
const TICKS_A_ROUND: u32 = 32;
/// Metres that anything may move in a tick, whatever its velocity says.
const FREE_MOVE: f32 = 0.5;

/// Where something is, and how it got there in the last tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Travel {
    pub pose: Pose,
    /// The way that it has come. Zero after a teleport, which touches nothing on the way.
    pub swept: Vector3<f32>,
    moved: Vector3<f32>,
    speed: f32,
}

impl Travel {
    pub fn at(pose: Pose, speed: f32) -> Self {
        Self {
            pose,
            swept: Vector3::zeros(),
            moved: Vector3::zeros(),
            speed,
        }
    }

    /// What a script moves has no velocity, so a move much like the one before is travel too.
    pub fn advance(&mut self, pose: Pose, speed: f32, seconds: f32) {
        let moved = pose.translation.vector - self.pose.translation.vector;
        let is_travel = moved.norm() <= FREE_MOVE + 1.5 * speed.max(self.speed) * seconds
            || (moved - self.moved).norm() <= 0.7 * moved.norm().max(self.moved.norm());
        *self = Self {
            pose,
            swept: if is_travel { moved } else { Vector3::zeros() },
            moved,
            speed,
        };
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TrackedBody {
    pub node: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub travel: Travel,
    /// Of a ball round its origin that holds its colliders.
    pub radius: f32,
}

#[derive(Debug, Default)]
pub(super) struct BodyTracker {
    bodies: Vec<TrackedBody>,
    indices: FxHashMap<Handle<Node>, usize>,
    points: FxHashMap<Handle<Node>, RespawnPoints>,
    /// Counts the changes to `points`.
    pub points_version: u64,
    /// Those that were respawned in this tick, and where to.
    respawned: Vec<(Handle<Node>, Pose)>,
    events: Option<Receiver<GraphEvent>>,
    next_index: u32,
    tick: u64,
}

impl BodyTracker {
    pub fn bodies(&self) -> &[TrackedBody] {
        &self.bodies
    }

    /// Does nothing after the first call in a tick. `seconds` have passed since the tick before.
    pub fn update(&mut self, graph: &mut Graph, tick: u64, seconds: f32) {
        let last_tick = std::mem::replace(&mut self.tick, tick);
        if last_tick == tick {
            return;
        }
        let count = self.bodies.len();
        self.bodies.retain_mut(|body| {
            let now = read(graph, body.node);
            match now {
                Some((_, pose, speed)) if last_tick + 1 == tick => {
                    body.travel.advance(pose, speed, seconds);
                }
                Some((_, pose, speed)) => body.travel = Travel::at(pose, speed),
                None => {}
            }
            now.is_some()
        });
        if self.bodies.len() < count {
            let bodies = self.bodies.iter().enumerate();
            self.indices = bodies.map(|(index, body)| (body.node, index)).collect();
        }
        self.find_bodies(graph);
    }

    pub fn points(&self, body: Handle<Node>) -> Option<RespawnPoints> {
        self.points.get(&body).copied()
    }

    pub fn all_points(&self) -> impl Iterator<Item = &RespawnPoints> {
        self.points.values()
    }

    pub fn set_points(&mut self, points: RespawnPoints) {
        if self.points.insert(points.body, points) != Some(points) {
            self.points_version += 1;
        }
    }

    /// Notes a teleport, and keeps the body's own script from undoing it in this tick.
    pub fn hold_at(&mut self, body: Handle<Node>, pose: Pose) {
        if let Some(&index) = self.indices.get(&body) {
            self.bodies[index].travel = Travel::at(pose, 0.0);
        }
        self.respawned.push((body, pose));
    }

    fn find_bodies(&mut self, graph: &mut Graph) {
        let events = self.events.take().unwrap_or_else(|| {
            let (sender, receiver) = channel();
            graph.event_broadcaster.subscribe(sender);
            for (node, _) in graph.pair_iter() {
                self.inspect(graph, node);
            }
            receiver
        });
        for event in events.try_iter() {
            match event {
                GraphEvent::Added(node) => self.inspect(graph, node),
                GraphEvent::Removed(node) => {
                    self.points_version += u64::from(self.points.remove(&node).is_some());
                }
            }
        }
        self.events = Some(events);
        let capacity = graph.capacity();
        for _ in 0..(capacity / TICKS_A_ROUND).max(16).min(capacity) {
            self.next_index = (self.next_index + 1) % capacity;
            self.inspect(graph, graph.handle_from_index(self.next_index));
        }
    }

    fn inspect(&mut self, graph: &Graph, node: Handle<Node>) {
        let Some((physics, pose, speed)) = read(graph, node) else {
            return;
        };
        let index = *self.indices.entry(node).or_insert(self.bodies.len());
        if index == self.bodies.len() {
            self.bodies.push(TrackedBody {
                node,
                physics,
                travel: Travel::at(pose, speed),
                radius: 0.0,
            });
        }
        let reaches = physics.solids(graph, node).filter_map(|solid| {
            let (shape, at) = (solid.shape?, collider_pose(graph, solid.collider)?);
            let half = Vector3::from_fn(|axis, _| shape.reach(&Vector3::ith(axis, 1.0)));
            let offset = (at.translation.vector - pose.translation.vector).norm();
            Some(offset + shape.centre().norm() + half.norm())
        });
        self.bodies[index].radius = reaches.fold(0.0, f32::max);
        if let (None, Some(local)) = (self.points(node), local_pose(&graph[node])) {
            self.set_points(RespawnPoints {
                body: node,
                parent: graph[node].parent(),
                position: local.translation.vector,
                rotation: local.rotation,
                point: Handle::NONE,
            });
        }
    }
}

impl SceneSystem for BodyTracker {
    fn after_scripts(&mut self, context: &mut SystemContext) {
        let graph = &mut context.scene.graph;
        for (node, pose) in self.respawned.drain(..) {
            let body = graph.try_get_node(node).ok().and_then(<dyn Physics>::of);
            let Some((physics, body)) = body else {
                continue;
            };
            set_world_pose(graph, node, &pose);
            if body.kind == RigidBodyType::KinematicPositionBased {
                physics.move_to(&mut graph[node], pose.translation.vector);
                physics.turn_to(&mut graph[node], pose.rotation);
            }
        }
    }
}

/// Whether a node is a body that moves of its own accord: not a platform, and not a hit box.
pub(super) fn is_free_body(graph: &Graph, node: &Node) -> bool {
    let kind = |node: &Node| Some(<dyn Physics>::of(node)?.1.kind);
    let can_move = |node: &Node| kind(node).is_some_and(|kind| kind != RigidBodyType::Static);
    let moves_it = |above: &Node| is_carrier(above) || can_move(above);
    can_move(node)
        && !is_carrier(node)
        && (kind(node) == Some(RigidBodyType::Dynamic)
            || !lineage(graph, node.parent()).any(moves_it))
}

/// Whether a body, or one of its children, has the tag. Every body has the empty tag.
pub(super) fn has_tag(graph: &Graph, body: Handle<Node>, tag: &str) -> bool {
    let is_tagged = |node: &Node| {
        node.tag() == tag
            || node
                .children()
                .iter()
                .any(|&child| graph[child].tag() == tag)
    };
    tag.is_empty() || graph.try_get_node(body).is_ok_and(is_tagged)
}

fn read(graph: &Graph, node: Handle<Node>) -> Option<(&'static dyn Physics, Pose, f32)> {
    let found = graph.try_get_node(node).ok()?;
    Dimension::of_body(found).filter(|_| is_free_body(graph, found))?;
    let (physics, body) = <dyn Physics>::of(found)?;
    Some((physics, world_pose(graph, node)?, body.velocity.norm()))
}
