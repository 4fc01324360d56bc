//! Puts a body back, and tells the scripts that watch it.

mod floor;
mod landing;
mod passage;
mod table;

pub(super) use passage::{GroundTracks, Passage};
pub(super) use table::{OldRespawnPoints, RespawnPoint, RespawnTable, Respawns};

use super::scene_scripts::SceneScripts;
use crate::{
    engine::{announce, is_within, readable},
    ghost::GhostCommand,
    world::{teleport_joined, with_system, RespawnCue},
    GhostMove,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

/// `None` has the body go back to its start.
pub(super) fn set_point(graph: &mut Graph, body: Handle<Node>, point: Option<RespawnPoint>) {
    with_system(graph, |respawns: &mut Respawns, graph| {
        respawns.set_point(graph, body, point);
    });
}

/// Returns whether there was such a body.
pub(super) fn respawn(graph: &mut Graph, sender: &ScriptMessageSender, body: Handle<Node>) -> bool {
    let cue = with_system(graph, |respawns: &mut Respawns, graph| {
        let (start, point) = respawns.start_and_point(graph, body)?;
        let at_point = point.and_then(|point| landing::pose_at(graph, body, &point, &start));
        let mut pose = at_point.unwrap_or(start);
        pose.rotation = readable(pose.rotation);
        respawns.pinned.extend(teleport_joined(graph, body, &pose));
        let gate = point.and_then(|point| passage::opening(graph, point.passage?.gate, body));
        Some(RespawnCue {
            body,
            is_at_start: at_point.is_none(),
            way_on: gate.map(|gate| gate.rotation * Vector3::z()),
        })
    });
    let Some(cue) = cue.flatten() else {
        return false;
    };
    announce(sender, cue);
    if cue.is_at_start {
        abandon_laps(graph, sender, body);
    }
    true
}

/// Only those that time this body: a crate's respawn must not end the player's lap.
fn abandon_laps(graph: &mut Graph, sender: &ScriptMessageSender, body: Handle<Node>) {
    for &recorder in &SceneScripts::of(graph).recorders {
        let script = graph.try_get_script_of::<GhostMove>(recorder);
        if script.is_ok_and(|script| is_within(graph, script.target_node(recorder), body)) {
            sender.send_to_target(recorder, GhostCommand::AbandonLap);
        }
    }
}
