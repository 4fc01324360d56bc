//! Gets physics ready ahead of a scene's first step.

use super::{dimension::Dimension, step_meter::with_physics_on};
use fyrox::{
    core::algebra::Vector2,
    scene::graph::{Graph, GraphUpdateSwitches},
};

/// Creates every body and collider and finds their contacts, with no time passing and no node
/// updated, even in a game that starts paused. The engine alone takes two ticks to get there.
pub(crate) fn prime_physics(graph: &mut Graph) {
    // A collider that precedes its body in the graph is created only by the second pass.
    for step in [false, true] {
        let switches = GraphUpdateSwitches {
            physics: step,
            physics2d: step,
            physics_dt: false,
            node_overrides: Some(Default::default()),
            ..Default::default()
        };
        let update = |graph: &mut Graph| graph.update(Vector2::repeat(1.0), 0.0, switches);
        with_physics_on(graph, Dimension::Two, |graph| {
            with_physics_on(graph, Dimension::Three, update);
        });
    }
}
