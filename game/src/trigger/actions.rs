//! Carries out one action.

use super::{
    bodies::{has_tag, is_free_body},
    messages::{TriggerCommand, TriggerEvent},
    respawn,
    settings::{Action, Effect, RaceCondition, TriggerSettings, When},
};
use crate::{
    camera::CameraCommand,
    engine::{allow_unheard, announce, lineage},
    ghost::GhostCommand,
    platform::PlatformCommand,
    world::ClockCommand,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, sound::Sound},
    script::{ScriptContext, ScriptMessagePayload, ScriptMessageSender},
};

/// The message that an effect stands for.
pub(super) enum ScriptCommand {
    Platform(PlatformCommand),
    Camera(CameraCommand),
    Ghost(GhostCommand),
}

impl ScriptCommand {
    /// `None` for an effect that the trigger has itself.
    pub fn of(effect: &Effect) -> Option<Self> {
        use ScriptCommand::{Camera, Ghost, Platform};
        Some(match *effect {
            Effect::PlatformStart => Platform(PlatformCommand::Start),
            Effect::PlatformGoTo { waypoint } => Platform(PlatformCommand::GoTo(waypoint as usize)),
            Effect::PlatformPause => Platform(PlatformCommand::Pause),
            Effect::PlatformReverse => Platform(PlatformCommand::Reverse),
            Effect::PlatformRestart => Platform(PlatformCommand::Restart),
            Effect::PlatformSpeed { speed } => Platform(PlatformCommand::SetSpeed(speed)),
            Effect::PlatformSeek { time } => Platform(PlatformCommand::Seek(time.into())),
            Effect::CameraFollow { target, blend } => Camera(CameraCommand::Follow {
                target,
                blend_seconds: blend,
            }),
            Effect::CameraCut => Camera(CameraCommand::Cut),
            Effect::CameraShake { degrees, seconds } => {
                Camera(CameraCommand::Shake { degrees, seconds })
            }
            Effect::CameraOrbit { yaw, pitch, zoom } => Camera(CameraCommand::Orbit {
                yaw_degrees: yaw,
                pitch_degrees: pitch,
                zoom,
            }),
            Effect::GhostRecord => Ghost(GhostCommand::Record),
            Effect::GhostStop => Ghost(GhostCommand::Stop),
            Effect::GhostPlay => Ghost(GhostCommand::Play),
            Effect::GhostPause => Ghost(GhostCommand::Pause),
            Effect::GhostResume => Ghost(GhostCommand::Resume),
            Effect::GhostReverse => Ghost(GhostCommand::Reverse),
            Effect::GhostSpeed { pace } => Ghost(GhostCommand::SetSpeed(pace)),
            Effect::GhostSeek { time } => Ghost(GhostCommand::Seek(time.into())),
            Effect::GhostMark { ref name } => Ghost(GhostCommand::Mark(name.clone())),
            Effect::AbandonLap => Ghost(GhostCommand::AbandonLap),
            Effect::Retry => Ghost(GhostCommand::Retry),
            Effect::WatchReplay => Ghost(GhostCommand::WatchReplay),
            Effect::ClearBest => Ghost(GhostCommand::ClearBest),
            Effect::Respawn
            | Effect::RespawnAtStart
            | Effect::SetRespawnPoint
            | Effect::Enable
            | Effect::Disable
            | Effect::PlaySound
            | Effect::Fire
            | Effect::PauseOrResume => return None,
        })
    }
}

/// Call in `on_start`. The set-up check says when an action reaches nobody.
pub(super) fn allow_unheard_commands(context: &mut ScriptContext) {
    allow_unheard::<PlatformCommand>(context);
    allow_unheard::<CameraCommand>(context);
    allow_unheard::<GhostCommand>(context);
    allow_unheard::<TriggerEvent>(context);
}

/// `body` set the trigger off, and may be none.
pub(super) fn carry_out(
    action: &Action,
    body: Handle<Node>,
    settings: &TriggerSettings,
    context: &mut ScriptContext,
) {
    let (graph, sender, trigger) = (
        &mut context.scene.graph,
        context.message_sender,
        context.handle,
    );
    let node = Some(action.node).filter(|node| node.is_some());
    match ScriptCommand::of(&action.effect) {
        Some(ScriptCommand::Platform(command)) => return send(sender, node, command),
        Some(ScriptCommand::Camera(command)) => return send(sender, node, command),
        Some(ScriptCommand::Ghost(command)) => return send(sender, node, command),
        None => {}
    }
    let own = node.unwrap_or(trigger);
    match action.effect {
        Effect::Respawn | Effect::RespawnAtStart => {
            let to_start = action.effect == Effect::RespawnAtStart;
            for body in bodies_meant(graph, node.unwrap_or(body), settings.tag) {
                if respawn::respawn(graph, sender, body, to_start) {
                    announce(sender, TriggerEvent::Respawned { trigger, body });
                }
            }
        }
        Effect::SetRespawnPoint => {
            let at_gate = node.is_none()
                && matches!(
                    settings.when,
                    When::Race {
                        event: RaceCondition::GatePassed,
                        ..
                    }
                );
            for body in bodies_meant(graph, body, settings.tag) {
                let gate = at_gate.then(|| respawn::nearest_gate(graph, body));
                respawn::set_point(graph, body, gate.flatten().unwrap_or(own));
            }
        }
        Effect::Enable | Effect::Disable => {
            if let Ok(node) = graph.try_get_node_mut(own) {
                node.set_enabled(action.effect == Effect::Enable);
            }
        }
        Effect::PlaySound => {
            if let Ok(sound) = graph.try_get_mut_of_type::<Sound>(own) {
                sound.set_playback_time(0.0);
                sound.play();
            }
        }
        Effect::Fire => sender.send_to_target(own, TriggerCommand::Fire(body)),
        Effect::PauseOrResume => {
            if crate::world::game_time(graph, crate::engine::Dimension::Three).is_paused {
                sender.send_global(ClockCommand::Resume);
            } else {
                sender.send_global(ClockCommand::Pause);
            }
        }
        _ => {}
    }
}

fn send(
    sender: &ScriptMessageSender,
    node: Option<Handle<Node>>,
    command: impl ScriptMessagePayload,
) {
    match node {
        Some(node) => sender.send_to_target(node, command),
        None => sender.send_global(command),
    }
}

/// The body that `node` is or is part of. With no node, each that has the tag.
pub(super) fn bodies_meant(graph: &Graph, node: Handle<Node>, tag: &str) -> Vec<Handle<Node>> {
    let is_body = |node: &&Node| is_free_body(graph, node);
    if node.is_some() {
        return Vec::from_iter(lineage(graph, node).find(is_body).map(|body| body.handle()));
    }
    let bodies = graph
        .linear_iter()
        .filter(is_body)
        .map(|body| body.handle());
    bodies.filter(|&body| has_tag(graph, body, tag)).collect()
}
