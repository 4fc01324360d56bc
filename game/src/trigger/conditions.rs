//! Matches the other scripts' events to a trigger's `when`.

use super::settings::{CameraCondition, PlatformCondition, RaceCondition, When};
use crate::{camera::CameraEvent, engine::subscribe, ghost::GhostEvent, platform::PlatformEvent};
use fyrox::{
    core::pool::Handle,
    scene::node::Node,
    script::{ScriptContext, ScriptMessagePayload},
};

pub(super) fn subscribe_for(when: &When, context: &mut ScriptContext) {
    match when {
        When::Platform { .. } => subscribe::<PlatformEvent>(context),
        When::Race { .. } => subscribe::<GhostEvent>(context),
        When::Camera { .. } => subscribe::<CameraEvent>(context),
        _ => {}
    }
}

/// If the message is what `when` waits for, the body that it is about, which may be none.
pub(super) fn heard(when: &When, message: &dyn ScriptMessagePayload) -> Option<Handle<Node>> {
    let (sender, body) = match when {
        When::Platform { event, .. } => platform(event, message.downcast_ref()?)?,
        When::Race { event, .. } => (race(event, message.downcast_ref()?)?, Handle::NONE),
        When::Camera { event, .. } => (camera(event, message.downcast_ref()?)?, Handle::NONE),
        _ => return None,
    };
    (when.source().is_none() || when.source() == sender).then_some(body)
}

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
        | (Condition::ReplayFinished, Event::PlaybackFinished { node, .. }) => Some(*node),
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
