//! What can be wrong with a player.

use super::{
    body::PlayerBody,
    clips::missing_clips,
    settings::{PlayerSettings, ACCELERATION, JUMP_HEIGHT, SPEED},
};
use crate::{
    engine::Dimension,
    problem::{Problem, SettingsCheck},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::player::Gait;

/// The body and how it moves, if it can, and the problems.
pub(super) fn check(
    graph: &Graph,
    node: Handle<Node>,
    settings: &PlayerSettings,
) -> (Option<(PlayerBody, Gait)>, Vec<Problem>) {
    let mut check = SettingsCheck::new(graph, node, "PlayerController");
    let mut number = |field, value, usual| check.number(field, value, 0.0..=1e4, usual);
    let speed = number("speed", settings.speed, SPEED);
    let jump_height = number("jump_height", settings.jump_height, JUMP_HEIGHT);
    let acceleration = number("acceleration", settings.acceleration, ACCELERATION);
    let body = PlayerBody::read(graph, node);
    let is_body = || graph.try_get_node(node).ok().and_then(Dimension::of_body);
    match body {
        Some(_) => {}
        None if is_body().is_none() => check.report(
            "speed",
            "moves nothing, because the node is not a rigid body. Move the script to one.",
        ),
        None => check.report(
            "speed",
            "moves nothing, because the body has no capsule, ball, box or cylinder collider. \
            Add one as its child.",
        ),
    }
    for (field, name) in missing_clips(graph, node, settings.clips) {
        let advice = format!(
            "is {name:?}, but no clip's name contains that, so none plays. \
            Type part of a clip's name, or leave it empty."
        );
        check.report(field, advice);
    }
    let gait = |body: &PlayerBody| Gait {
        speed,
        acceleration,
        jump_height,
        air_jumps: settings.air_jumps,
        rolls: body.rolls(),
    };
    (body.map(|body| (body, gait(&body))), check.problems)
}
