//! Keeps the racer still, whatever controls it.
//!
//! After every script has run, its body is put back and stopped. Nothing about the body is switched
//! off, so a saved game holds no trace of it.

use super::{context::RaceContext, racers::racer};
use crate::{
    engine::{body_gravity, force_teleport, world_pose, Physics},
    world::{is_dynamic_body, pin_body, with_joined_bodies},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// How a racer is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hold {
    /// A body that is above the ground can land.
    MayLand,
    /// For a replay, which may move the ground from under it.
    Rigid,
}

impl Hold {
    /// Keeps the racer at `place`.
    pub fn pin(self, mut place: Pose, context: &mut RaceContext) {
        let racer = racer(context);
        let Some(now) = world_pose(context.graph, racer) else {
            return;
        };
        let offset = now.translation.vector - place.translation.vector;
        place.translation.vector += self.fall(context.graph, racer, offset);
        pin_body(context.graph, racer, &place);
        // The engine last saw it at this very place, so it would lose the move and let it creep.
        let has_strayed = now != place;
        let body = <dyn Physics>::of(&context.graph[racer]).filter(|_| has_strayed);
        if let Some((physics, _)) = body.filter(|(_, it)| it.kind == RigidBodyType::Dynamic) {
            force_teleport(context.graph, physics, racer);
        }
    }

    /// Takes away the velocity of the racer's bodies, but for that of a fall.
    pub fn brake(self, context: &mut RaceContext) {
        let racer = racer(context);
        let graph = &mut *context.graph;
        if !graph.is_valid_handle(racer) {
            return;
        }
        let mut nodes = with_joined_bodies(graph, racer);
        nodes.extend(graph.traverse_handle_iter(racer).skip(1));
        for node in nodes {
            if let Some((physics, body)) = <dyn Physics>::of(&graph[node]) {
                let kept = self.fall(graph, node, body.velocity);
                physics.set_velocity(&mut graph[node], kept);
                physics.set_spin(&mut graph[node], Vector3::zeros());
            }
        }
    }

    /// The part of `motion` that goes the way that gravity pulls this node, if it may fall.
    fn fall(self, graph: &Graph, node: Handle<Node>, motion: Vector3<f32>) -> Vector3<f32> {
        let may_fall = self == Self::MayLand && is_dynamic_body(&graph[node]);
        let (gravity, _) = body_gravity(graph, &graph[node]);
        let down = gravity.try_normalize(1e-6).filter(|_| may_fall);
        down.map_or_else(Vector3::zeros, |down| down * motion.dot(&down).max(0.0))
    }
}
