//! Gets the bodies that we drive or carry ready for the coming step.
//!
//! The engine creates a body as it steps. Until the step after, the body obeys no order, and lacks
//! any collider that precedes it in the graph.

use super::{physics::Physics, preview::is_collider, teleport::teleport_now};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::{Graph, GraphUpdateSwitches, NodePool},
        node::{Node, SyncContext},
        pivot::Pivot,
        rigidbody::RigidBodyType,
    },
};
use std::mem::swap;

/// Has physics create `bodies` now, where that does not change the effect of an impulse.
pub(crate) fn create_bodies_early(graph: &mut Graph, bodies: impl Iterator<Item = Handle<Node>>) {
    let is_unstarted = has_never_stepped(graph);
    let mut needs_masses = false;
    for body in bodies {
        let Some((_, state)) = graph.try_get_node(body).ok().and_then(<dyn Physics>::of) else {
            continue;
        };
        if state.kind != RigidBodyType::Dynamic {
            create(graph, body);
        } else if is_unstarted && follows_its_colliders(graph, body) {
            create(graph, body);
            needs_masses = true;
        }
    }
    if needs_masses {
        step_for_no_time(graph);
    }
}

/// If so, physics holds none of the game's bodies yet. A browser's timer may read zero for a step,
/// so the contacts are asked too.
fn has_never_stepped(graph: &Graph) -> bool {
    graph.physics.performance_statistics.step_time.is_zero()
        && graph.physics2d.performance_statistics.step_time.is_zero()
        && graph.physics.contacts().next().is_none()
        && graph.physics2d.contacts().next().is_none()
}

/// If so, the engine gives the body its colliders' mass before it applies any impulse.
fn follows_its_colliders(graph: &Graph, body: Handle<Node>) -> bool {
    let children = graph[body].children().iter();
    let mut colliders = children.filter(|&&child| is_collider(&graph[child]));
    colliders.all(|collider| collider.index() < body.index())
}

fn create(graph: &mut Graph, body: Handle<Node>) {
    // The engine creates a body at its cached global transform.
    teleport_now(graph, body);
    // The node is held outside the graph meanwhile, so that both can be borrowed.
    let node = std::mem::replace(&mut graph[body], Node::new(Pivot::default()));
    let mut context = SyncContext {
        nodes: &NodePool::new(),
        physics: &mut graph.physics,
        physics2d: &mut graph.physics2d,
        sound_context: &mut graph.sound_context,
        switches: None,
    };
    node.sync_native(body, &mut context);
    graph[body] = node;
}

/// Only a step gives a body the mass that is set on its node. An empty graph takes the step, so
/// that no node is updated.
fn step_for_no_time(graph: &mut Graph) {
    let mut empty = Graph::default();
    let swap_physics = |one: &mut Graph, other: &mut Graph| {
        swap(&mut one.physics, &mut other.physics);
        swap(&mut one.physics2d, &mut other.physics2d);
        // The switches stay, so that it works in a game that starts paused.
        swap(&mut one.physics.enabled, &mut other.physics.enabled);
        swap(&mut one.physics2d.enabled, &mut other.physics2d.enabled);
    };
    let switches = GraphUpdateSwitches {
        physics_dt: false,
        ..Default::default()
    };
    swap_physics(graph, &mut empty);
    empty.update(Vector2::repeat(1.0), 0.0, switches);
    swap_physics(graph, &mut empty);
}
