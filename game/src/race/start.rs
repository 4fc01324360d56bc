//! Where the racer starts, and holding it there whatever controls it.

use super::context::RaceContext;
use crate::{
    engine::{lineage, set_world_pose, world_pose, Physics},
    world::is_carrier,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// The pose of the racer's body, in the course's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct StartPlace {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

/// The moving body that the target is part of, or else the target.
pub(super) fn racer(context: &RaceContext) -> Handle<Node> {
    let mut own = lineage(context.graph, context.target).take_while(|link| !is_carrier(link));
    let moves = |link: &&Node| {
        <dyn Physics>::of(link).is_some_and(|(_, body)| body.kind != RigidBodyType::Static)
    };
    own.find(moves).map_or(context.target, |body| body.handle())
}

impl StartPlace {
    /// `None` if there is no target. `origin` is where the course's frame is in the world.
    pub(super) fn here(origin: Vector3<f32>, context: &RaceContext) -> Option<Self> {
        let pose = world_pose(context.graph, racer(context))?;
        Some(Self {
            position: pose.translation.vector - origin,
            rotation: pose.rotation,
        })
    }

    /// Puts the racer here. With `may_fall`, a body that was placed above the ground can land.
    pub(super) fn put(&self, may_fall: bool, origin: Vector3<f32>, context: &mut RaceContext) {
        let racer = racer(context);
        let Some(now) = world_pose(context.graph, racer) else {
            return;
        };
        let mut position = self.position + origin;
        position += fall(
            context.graph,
            racer,
            now.translation.vector - position,
            may_fall,
        );
        let pose = Pose::from_parts(position.into(), self.rotation);
        set_world_pose(context.graph, racer, &pose);
        // Its own script may have given it an order for the coming step.
        if let Some((physics, _)) = <dyn Physics>::of(&context.graph[racer]) {
            physics.move_to(&mut context.graph[racer], position);
            physics.turn_to(&mut context.graph[racer], self.rotation);
        }
    }
}

/// Takes away the velocity of the racer's bodies. With `may_fall`, they keep that of a fall.
pub(super) fn stop(may_fall: bool, context: &mut RaceContext) {
    let racer = racer(context);
    if !context.graph.is_valid_handle(racer) {
        return;
    }
    for node in context
        .graph
        .traverse_handle_iter(racer)
        .collect::<Vec<_>>()
    {
        if let Some((physics, body)) = <dyn Physics>::of(&context.graph[node]) {
            let kept = fall(context.graph, node, body.velocity, may_fall);
            physics.set_velocity(&mut context.graph[node], kept);
            physics.set_spin(&mut context.graph[node], Vector3::zeros());
        }
    }
}

/// The part of `motion` that goes the way that gravity pulls this node, if it does.
fn fall(graph: &Graph, node: Handle<Node>, motion: Vector3<f32>, may_fall: bool) -> Vector3<f32> {
    let body = <dyn Physics>::of(&graph[node]);
    let body = body.filter(|(_, body)| may_fall && body.kind == RigidBodyType::Dynamic);
    let weight = match &graph[node] {
        solid if solid.is_rigid_body() => solid.as_rigid_body().gravity_scale(),
        flat if flat.is_rigid_body2d() => flat.as_rigid_body2d().gravity_scale(),
        _ => 0.0,
    };
    let down = body.and_then(|(physics, _)| (physics.gravity(graph) * weight).try_normalize(1e-6));
    down.map_or_else(Vector3::zeros, |down| down * motion.dot(&down).max(0.0))
}
