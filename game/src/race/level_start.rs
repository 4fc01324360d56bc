//! The level as a race found it, which Retry puts back.
//!
//! Loose bodies are kept here. Triggers, platforms and cameras each keep their own state, on a cue.

use super::{
    context::RaceContext,
    level_hook::{LevelCue, LevelHook},
    racers::racers,
};
use crate::{
    engine::{announce, is_within, world_pose, Dimension, Physics},
    world::{
        game_time, is_free_body, placement, teleport_to_rest, with_joined_bodies, AnchoredPose,
        RetryCue, World,
    },
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// Metres that a resting body may sink before the scene's scripts start.
const SETTLING: f32 = 0.05;

#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct LevelStart {
    bodies: Vec<LooseBody>,
}

/// A dynamic body. What is kinematic is moved by a script, whose state is its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
struct LooseBody {
    node: Handle<Node>,
    place: AnchoredPose,
    velocity: Vector3<f32>,
    spin: Vector3<f32>,
}

impl LevelStart {
    /// Call before `racer` is added to the scene's racers.
    pub(super) fn remember(racer: Handle<Node>, context: &mut RaceContext) -> Self {
        let graph = &*context.graph;
        let is_rival = |&other: &Handle<Node>| other != racer && graph.is_valid_handle(other);
        let joins_a_race = racers(graph).iter().any(is_rival);
        let moving = World::of(graph)
            .into_iter()
            .flat_map(|it| it.bodies.moving());
        let bodies = moving.filter_map(|node| LooseBody::read(node, context));
        let bodies = bodies.collect();
        if !joins_a_race {
            LevelHook::find(graph).call(context.graph, context.sender, LevelCue::Remember);
            announce(context.sender, RetryCue::Remember);
        }
        Self { bodies }
    }

    /// For a racer that has been given another start: its parts go back with it.
    pub(super) fn forget_parts_of(&mut self, racer: Handle<Node>, graph: &Graph) {
        let parts = with_joined_bodies(graph, racer);
        self.bodies
            .retain(|body| !is_part_of(graph, body.node, &parts));
    }

    /// Leaves `racer` to its own start, and other racers to their own races.
    pub(super) fn restore(&self, racer: Handle<Node>, context: &mut RaceContext) {
        let graph = &mut *context.graph;
        let rivals = racers(graph).iter().filter(|&&other| other != racer);
        let rivals = rivals.flat_map(|&rival| with_joined_bodies(graph, rival));
        let rivals: Vec<Handle<Node>> = rivals.collect();
        for body in &self.bodies {
            if body.node != racer && !is_part_of(graph, body.node, &rivals) {
                body.restore(graph, context.origin);
            }
        }
        LevelHook::find(graph).call(graph, context.sender, LevelCue::Restore { racer });
        announce(context.sender, RetryCue::Restore);
    }
}

impl LooseBody {
    fn read(node: Handle<Node>, context: &RaceContext) -> Option<Self> {
        let graph = &*context.graph;
        let found = graph.try_get_node(node).ok()?;
        let (_, body) = <dyn Physics>::of(found)?;
        if body.kind != RigidBodyType::Dynamic || !is_free_body(graph, found) {
            return None;
        }
        let pose = starting_pose(graph, node)?;
        let moved = world_pose(graph, node)?.translation.vector - pose.translation.vector;
        // One that is still in its place keeps its present velocity, which includes that of a deck.
        let placed = placement(graph, node).filter(|_| moved.norm() > SETTLING);
        Some(Self {
            node,
            place: AnchoredPose::new(graph, found.parent(), &pose, context.origin)?,
            velocity: placed.map_or(body.velocity, |placed| placed.velocity),
            spin: placed.map_or(body.spin, |placed| placed.spin),
        })
    }

    fn restore(&self, graph: &mut Graph, origin: Vector3<f32>) {
        let found = graph.try_get_node(self.node).ok();
        let Some((physics, _)) = found.and_then(<dyn Physics>::of) else {
            return;
        };
        let pose = self.place.pose(graph, origin);
        teleport_to_rest(graph, self.node, &pose);
        // A damaged saved game must not hand physics a NaN.
        if (self.velocity + self.spin).norm().is_finite() {
            physics.set_velocity(&mut graph[self.node], self.velocity);
            physics.set_spin(&mut graph[self.node], self.spin);
        }
    }
}

/// Where a node is. Physics runs ahead of a scene's first tick, so in that it is where it was placed.
pub(super) fn starting_pose(graph: &Graph, node: Handle<Node>) -> Option<Pose> {
    let is_first_tick = game_time(graph, Dimension::Three).tick <= 1;
    let placed = placement(graph, node).filter(|_| is_first_tick);
    placed.map(|it| it.pose).or_else(|| world_pose(graph, node))
}

fn is_part_of(graph: &Graph, node: Handle<Node>, bodies: &[Handle<Node>]) -> bool {
    bodies.iter().any(|&body| is_within(graph, node, body))
}
