//! Matches the other scripts' events to a trigger's `when`.

use super::{
    actions::body_of,
    settings::{CameraCondition, PlatformCondition, PlayerCondition, RaceCondition, When},
};
use crate::{
    camera::CameraEvent, engine::subscribe, ghost::GhostEvent, platform::PlatformEvent,
    player::PlayerEvent, GhostMove,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessagePayload},
};

/// What an event is about. Each handle may be none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heard {
    sender: Handle<Node>,
    /// A player, the rider of a platform, or the body that blocks one.
    pub body: Handle<Node>,
    pub racer: Handle<Node>,
    /// The gate that the racer passed.
    pub gate: Handle<Node>,
}

pub(super) fn subscribe_for(when: &When, context: &mut ScriptContext) {
    match when {
        When::Platform { .. } => subscribe::<PlatformEvent>(context),
        When::Race { .. } => subscribe::<GhostEvent>(context),
        When::Camera { .. } => subscribe::<CameraEvent>(context),
        When::Player { .. } => subscribe::<PlayerEvent>(context),
        _ => {}
    }
}

/// `None` unless the message is what `when` waits for.
pub(super) fn heard(
    when: &When,
    message: &dyn ScriptMessagePayload,
    graph: &Graph,
) -> Option<Heard> {
    let mut heard = Heard::default();
    match when {
        When::Platform { event, .. } => {
            (heard.sender, heard.body) = platform(event, message.downcast_ref()?)?;
        }
        When::Race { event, .. } => {
            let message = message.downcast_ref()?;
            heard.sender = race(event, message)?;
            heard.racer = racer_of(graph, heard.sender).unwrap_or_default();
            if let GhostEvent::LapStarted { gate, .. } | GhostEvent::Split { gate, .. } = message {
                heard.gate = *gate;
            }
        }
        When::Camera { event, .. } => heard.sender = camera(event, message.downcast_ref()?)?,
        When::Player { event, .. } => {
            heard.sender = player(event, message.downcast_ref()?)?;
            heard.body = heard.sender;
        }
        _ => return None,
    }
    (when.source().is_none() || when.source() == heard.sender).then_some(heard)
}

fn racer_of(graph: &Graph, recorder: Handle<Node>) -> Option<Handle<Node>> {
    let script = graph.try_get_script_of::<GhostMove>(recorder).ok()?;
    body_of(graph, script.target_node(recorder))
}

/// The platform, and the body that the event is about.
fn platform(
    condition: &PlatformCondition,
    event: &PlatformEvent,
) -> Option<(Handle<Node>, Handle<Node>)> {
    use {PlatformCondition as Condition, PlatformEvent as Event};
    match (condition, *event) {
        (Condition::Finished, Event::Finished { platform }) => Some((platform, Handle::NONE)),
        (
            Condition::Reached { waypoint: wanted },
            Event::WaypointReached { platform, waypoint },
        ) => (*wanted as usize == waypoint).then_some((platform, Handle::NONE)),
        (Condition::RiderOn, Event::RiderOn { platform, rider })
        | (Condition::RiderOff, Event::RiderOff { platform, rider }) => Some((platform, rider)),
        (Condition::Blocked, Event::Blocked { platform, body }) => Some((platform, body)),
        _ => None,
    }
}

fn race(condition: &RaceCondition, event: &GhostEvent) -> Option<Handle<Node>> {
    use {GhostEvent as Event, RaceCondition as Condition};
    match (condition, event) {
        (Condition::LapFinished, Event::Lap { node, .. })
        | (Condition::LapStarted | Condition::GatePassed, Event::LapStarted { node, .. })
        | (Condition::GatePassed, Event::Split { node, .. })
        | (Condition::GateMissed, Event::CheckpointMissed { node, .. })
        | (Condition::NewBest, Event::NewBest { node, .. })
        | (Condition::Countdown, Event::Countdown { node, .. })
        | (Condition::RaceStarted, Event::RaceStarted { node, .. })
        | (Condition::RaceFinished, Event::RaceFinished { node, .. })
        | (Condition::RaceReset, Event::RaceReset { node, .. })
        | (Condition::TimeUp, Event::TimeUp { node, .. })
        | (Condition::ReplayStarted, Event::PlaybackStarted { node, .. })
        | (Condition::ReplayStarted, Event::ReplayStarted { node, .. })
        | (Condition::ReplayFinished, Event::ReplayEnded { node, .. })
        | (Condition::ReplayFinished, Event::PlaybackFinished { node, .. }) => Some(*node),
        _ => None,
    }
}

fn player(condition: &PlayerCondition, event: &PlayerEvent) -> Option<Handle<Node>> {
    match (condition, event) {
        (PlayerCondition::Jumped, PlayerEvent::Jumped { player, .. })
        | (PlayerCondition::Landed, PlayerEvent::Landed { player, .. }) => Some(*player),
        _ => None,
    }
}

fn camera(condition: &CameraCondition, event: &CameraEvent) -> Option<Handle<Node>> {
    match (condition, event) {
        (CameraCondition::TargetHidden, CameraEvent::TargetHidden { camera, .. })
        | (CameraCondition::TargetSeen, CameraEvent::TargetSeen { camera, .. }) => Some(*camera),
        _ => None,
    }
}
