//! Throws a body, as a spring does.

use crate::{
    engine::{wake, Dimension, Physics},
    world::with_joined_bodies,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

/// Metres a second.
pub(super) const FASTEST_LAUNCH: f32 = 1000.0;
/// A launch whose level part is below this share of its speed is straight up or down.
const STRAIGHT: f32 = 1e-3;

pub(super) fn is_usable(velocity: &Vector3<f32>) -> bool {
    velocity.norm() <= FASTEST_LAUNCH
}

/// Gives `body` and those joined to it a world velocity, whatever they had, so that every launch
/// flies the same arc. One that is straight up leaves them running on.
pub(super) fn launch(graph: &mut Graph, body: Handle<Node>, mut velocity: Vector3<f32>) {
    if Dimension::of(graph, body) == Dimension::Two {
        velocity.z = 0.0;
    }
    let is_straight = velocity.xz().norm() <= STRAIGHT * velocity.norm();
    for part in with_joined_bodies(graph, body) {
        let found = graph.try_get_node(part).ok().and_then(<dyn Physics>::of);
        let Some((physics, state)) = found.filter(|it| it.1.kind == RigidBodyType::Dynamic) else {
            continue;
        };
        let mut own = velocity;
        if is_straight {
            own.x = state.velocity.x;
            own.z = state.velocity.z;
        }
        physics.set_velocity(&mut graph[part], own);
        wake(&mut graph[part]);
    }
}
