//! Stops a kinematic rider at what stands in its way. Physics does that only for dynamic ones.

use super::{context::RideContext, rider_body::RiderBody};
use crate::engine::{Physics, Touch};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};

/// Metres by which the rider is shrunk, to miss the floor and the walls that it slides along.
const SKIN: f32 = 0.01;
/// A rider that is still obstructed after this many sweeps is wedged, and stays.
const MOST_SWEEPS: usize = 8;

/// As much of `shift` as the level allows, sliding along what is in the way. `carrier` is the one
/// that gives the shift, whose decks and riders move along too.
pub(super) fn allowed_shift(
    context: &RideContext,
    body: &RiderBody,
    carrier: Handle<Node>,
    mut shift: Vector3<f32>,
) -> Vector3<f32> {
    let mut passed = Vec::new();
    for _ in 0..MOST_SWEEPS {
        let Some(direction) = shift.try_normalize(0.0) else {
            return shift;
        };
        let travel = shift + direction * SKIN;
        let Some(touch) = first_wall(context, body, carrier, travel, &passed) else {
            return shift;
        };
        let room = (-touch.normal.dot(&direction) * touch.distance - SKIN).max(0.0);
        let retreat = -touch.normal.dot(&wall_shift(context, body, touch.body));
        let excess = -touch.normal.dot(&shift) - room - retreat.max(0.0);
        if excess > shift.norm() * 1e-4 {
            shift += touch.normal * excess;
        } else {
            passed.push(touch.body);
        }
    }
    Vector3::zeros()
}

fn first_wall(
    context: &RideContext,
    body: &RiderBody,
    carrier: Handle<Node>,
    travel: Vector3<f32>,
    passed: &[Handle<Node>],
) -> Option<Touch> {
    let graph = context.preview.map_or(&*context.graph, |it| it.graph());
    let is_wall = |other: Handle<Node>| {
        let state = || <dyn Physics>::of(graph.try_get_node(other).ok()?);
        context.registry.carrier_of(other) != Some(carrier)
            && !passed.contains(&other)
            && state().is_some_and(|(_, state)| state.kind != RigidBodyType::Dynamic)
    };
    let touches = body
        .solids(graph)
        .filter_map(|solid| body.sweep(graph, solid, solid.shape?.shrunk(SKIN), travel, &is_wall));
    touches.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// How far another carrier takes `wall` in this tick, beside the rider.
fn wall_shift(context: &RideContext, body: &RiderBody, wall: Handle<Node>) -> Vector3<f32> {
    let carrier = context.registry.carrier_of(wall);
    let surface = carrier.and_then(|carrier| context.registry.surface(carrier));
    let point = context.graph[body.node].global_position();
    surface.map_or_else(Vector3::zeros, |it| it.motion.shift_at(point))
}
