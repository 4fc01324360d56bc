//! Carries out one action.

use super::{
    effects::{Action, Effect},
    launch,
    messages::{TriggerCommand, TriggerEvent},
    next_scene,
    progress::Firing,
    respawn::{self, Passage, RespawnPoint},
    settings::{usable_seconds, TriggerSettings},
    shots::TimedShot,
    sounds,
    switches::{switch, Switch},
};
use crate::{
    camera::CameraCommand,
    engine::{allow_unheard, announce, lineage, world_pose, Dimension},
    ghost::GhostCommand,
    platform::PlatformCommand,
    race::racers,
    world::{game_time, has_tag, is_free_body, ClockCommand, RespawnCue, World},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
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
            | Effect::Launch { .. }
            | Effect::CameraShot { .. }
            | Effect::LoadScene { .. }
            | Effect::PauseOrResume => return None,
        })
    }
}

/// Call in `on_start`. The set-up check says when an action reaches nobody.
pub(super) fn allow_unheard_commands(context: &mut ScriptContext) {
    allow_unheard::<PlatformCommand>(context);
    allow_unheard::<CameraCommand>(context);
    allow_unheard::<GhostCommand>(context);
    allow_unheard::<RespawnCue>(context);
    allow_unheard::<TriggerEvent>(context);
}

/// `switches` are the nodes that this trigger has enabled or disabled.
pub(super) fn carry_out(
    action: &Action,
    firing: &Firing,
    settings: &TriggerSettings,
    switches: &mut Vec<Switch>,
    context: &mut ScriptContext,
) {
    let graph = &mut context.scene.graph;
    let sender = context.message_sender;
    let trigger = context.handle;
    match ScriptCommand::of(&action.effect) {
        Some(ScriptCommand::Platform(command)) => return send(sender, action.node, command),
        Some(ScriptCommand::Camera(command)) => return send(sender, action.node, command),
        Some(ScriptCommand::Ghost(command)) => return send(sender, action.node, command),
        None => {}
    }
    let node = action.node_or(trigger);
    match action.effect {
        Effect::Respawn | Effect::RespawnAtStart => {
            let named = action.node_or(firing.body);
            for body in bodies_meant(graph, named, firing, settings.tag) {
                if action.effect == Effect::RespawnAtStart {
                    respawn::set_point(graph, body, None);
                }
                if respawn::respawn(graph, sender, body) {
                    announce(sender, TriggerEvent::Respawned { trigger, body });
                }
            }
        }
        Effect::SetRespawnPoint if action.node.is_none() && settings.sets_points_at_gates() => {
            set_point_at_gate(graph, firing, settings);
        }
        Effect::SetRespawnPoint => {
            for body in bodies_meant(graph, firing.body, firing, settings.tag) {
                let point = RespawnPoint {
                    node,
                    passage: Passage::through(graph, node, body),
                    is_of_race: firing.passage.is_some(),
                };
                respawn::set_point(graph, body, Some(point));
            }
        }
        Effect::Launch { velocity } if launch::is_usable(&velocity) => {
            let rotation = world_pose(graph, trigger).unwrap_or_default().rotation;
            let named = action.node_or(firing.body);
            for body in bodies_meant(graph, named, firing, settings.tag) {
                launch::launch(graph, body, rotation * velocity);
            }
        }
        Effect::CameraShot {
            view,
            seconds,
            blend,
        } if graph.is_valid_handle(view) => {
            let shot = TimedShot {
                camera: action.node,
                blend_seconds: usable_seconds(blend),
                seconds_left: usable_seconds(blend) + usable_seconds(seconds),
            };
            shot.show(view, graph, sender);
        }
        Effect::LoadScene { ref path } if !path.as_os_str().is_empty() => {
            next_scene::request(graph, trigger, path);
        }
        Effect::Enable => switch(graph, node, true, switches),
        Effect::Disable => switch(graph, node, false, switches),
        Effect::PlaySound => sounds::play(graph, node),
        Effect::Fire => sender.send_to_target(node, TriggerCommand::Fire(firing.body)),
        Effect::PauseOrResume if game_time(graph, Dimension::Three).is_paused => {
            sender.send_global(ClockCommand::Resume);
        }
        Effect::PauseOrResume => sender.send_global(ClockCommand::Pause),
        _ => {}
    }
}

/// Only for the racer that passed it. A trigger that names its recorder need not name its tag too.
fn set_point_at_gate(graph: &mut Graph, firing: &Firing, settings: &TriggerSettings) {
    let is_meant = settings.when.source().is_some() || has_tag(graph, firing.racer, settings.tag);
    if let Some(passage) = firing.passage.filter(|_| is_meant) {
        let point = RespawnPoint {
            node: passage.gate,
            passage: Some(passage),
            is_of_race: true,
        };
        respawn::set_point(graph, firing.racer, Some(point));
    }
}

/// With no `node`, it goes to all.
pub(super) fn send(
    sender: &ScriptMessageSender,
    node: Handle<Node>,
    command: impl ScriptMessagePayload,
) {
    if node.is_some() {
        sender.send_to_target(node, command);
    } else {
        sender.send_global(command);
    }
}

/// The body of `node`. With no node, each that has the tag, but one racer's event leaves out the
/// other racers.
fn bodies_meant(
    graph: &Graph,
    node: Handle<Node>,
    firing: &Firing,
    tag: &str,
) -> Vec<Handle<Node>> {
    if node.is_some() {
        return Vec::from_iter(body_of(graph, node));
    }
    let mut bodies = bodies_with_tag(graph, tag);
    if firing.racer.is_some() {
        bodies.retain(|body| *body == firing.racer || !racers(graph).contains(body));
    }
    bodies
}

/// The free body that `node` is, or is part of.
pub(super) fn body_of(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let body = lineage(graph, node).find(|link| is_free_body(graph, link));
    body.map(|body| body.handle())
}

/// It reads the whole scene in the editor, which has no index.
pub(super) fn bodies_with_tag(graph: &Graph, tag: &str) -> Vec<Handle<Node>> {
    if let Some(world) = World::of(graph) {
        return world.bodies.free_with_tag(graph, tag).to_vec();
    }
    let free = graph.linear_iter().filter(|node| is_free_body(graph, node));
    let bodies = free.map(|body| body.handle());
    bodies.filter(|&body| has_tag(graph, body, tag)).collect()
}
