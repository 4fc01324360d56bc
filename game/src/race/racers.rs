//! The bodies that race in a scene.

use super::context::RaceContext;
use crate::{
    engine::lineage,
    world::{is_carrier, is_moving_body, system, with_system, SceneSystem},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

#[derive(Debug, Default)]
struct Racers(Vec<Handle<Node>>);

impl SceneSystem for Racers {}

/// Each racer's body, or its target if it has none. One may have been deleted.
pub(crate) fn racers(graph: &Graph) -> &[Handle<Node>] {
    system::<Racers>(graph).map_or(&[], |racers| &racers.0)
}

pub(super) fn racer(context: &RaceContext) -> Handle<Node> {
    racer_of(context.graph, context.target)
}

/// The moving body that the target is part of, or else the target.
pub(super) fn racer_of(graph: &Graph, target: Handle<Node>) -> Handle<Node> {
    let mut own = lineage(graph, target).take_while(|link| !is_carrier(link));
    let body = own.find(|link| is_moving_body(link));
    body.map_or(target, |body| body.handle())
}

pub(super) fn add_racer(graph: &mut Graph, racer: Handle<Node>) {
    with_system(graph, |racers: &mut Racers, graph| {
        let is_kept = |&other: &Handle<Node>| other != racer && graph.is_valid_handle(other);
        racers.0.retain(is_kept);
        racers.0.push(racer);
    });
}
