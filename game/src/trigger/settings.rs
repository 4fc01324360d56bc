//! A trigger's fields, and what can set it off.

use super::effects::{Action, Effect};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    gui::{key::KeyBinding, message::KeyCode},
    scene::node::Node,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Metres.
pub(super) const DEFAULT_SIDE: f32 = 2.0;

/// Seconds.
pub(super) const LONGEST_WAIT: f32 = 3600.0;

/// A delay or a duration, or zero if it is out of range.
pub(super) fn usable_seconds(seconds: f32) -> f32 {
    if (0.0..=LONGEST_WAIT).contains(&seconds) {
        seconds
    } else {
        0.0
    }
}

/// The script's fields, apart from its state.
#[derive(Clone, Copy)]
pub(super) struct TriggerSettings<'a> {
    pub when: &'a When,
    pub size: Vector3<f32>,
    pub tag: &'a str,
    pub once: bool,
    pub delay: f32,
    pub actions: &'a [Action],
}

impl<'a> TriggerSettings<'a> {
    pub fn usable_size(&self) -> Vector3<f32> {
        let usable = |side: f32| side > 0.0 && side.is_finite();
        self.size
            .map(|side| if usable(side) { side } else { DEFAULT_SIDE })
    }

    pub fn release_actions(&self) -> &'a [Action] {
        match self.when {
            When::Held { on_release } => on_release,
            _ => &[],
        }
    }

    pub fn every_action(&self) -> impl Iterator<Item = &'a Action> {
        self.actions.iter().chain(self.release_actions())
    }

    pub fn has_effect(&self, any_of: &[Effect]) -> bool {
        self.every_action().any(|it| any_of.contains(&it.effect))
    }

    pub fn sets_points_at_gates(&self) -> bool {
        let is_at_gates = matches!(
            self.when,
            When::Race {
                event: RaceCondition::GatePassed,
                ..
            }
        );
        is_at_gates && self.has_effect(&[Effect::SetRespawnPoint])
    }
}

/// What sets a trigger off.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b601")]
#[non_exhaustive]
pub enum When {
    /// Each body that enters the box.
    #[default]
    BodyEnters,
    /// Each body that leaves the box.
    BodyLeaves,
    /// The first body to enter the empty box, as on a pressure plate.
    Held {
        /// What it does when the last body has left.
        on_release: Vec<Action>,
    },
    /// A key, wherever the player is.
    Key {
        /// The key, by its place on a US keyboard.
        #[strum(default_with = "use_key")]
        key: KeyBinding,
    },
    /// A key, while a body is in the box.
    KeyInBox {
        /// The key, by its place on a US keyboard.
        #[strum(default_with = "use_key")]
        key: KeyBinding,
    },
    /// The start of the game, or the first time that the node is enabled.
    GameStarts,
    /// Something that a MovingPlatform does.
    Platform {
        /// What happens.
        event: PlatformCondition,
        /// The platform. With none, any.
        node: Handle<Node>,
    },
    /// Something in a GhostMove's race or replay.
    Race {
        /// What happens.
        event: RaceCondition,
        /// The node that has the GhostMove. With none, any.
        node: Handle<Node>,
    },
    /// Something that a CameraMovement notices.
    Camera {
        /// What happens.
        event: CameraCondition,
        /// The camera. With none, any.
        node: Handle<Node>,
    },
    /// Only another trigger's Fire, or a [`TriggerCommand`](super::TriggerCommand).
    OnMessage,
    /// Something that a PlayerController does.
    Player {
        /// What happens.
        event: PlayerCondition,
        /// The player. With none, any that has the trigger's tag.
        node: Handle<Node>,
    },
}

impl When {
    /// Whether the trigger's box plays a part.
    #[doc(hidden)]
    pub fn uses_box(&self) -> bool {
        matches!(
            self,
            Self::BodyEnters | Self::BodyLeaves | Self::Held { .. } | Self::KeyInBox { .. }
        )
    }

    /// The node that it listens to, if it names one.
    #[doc(hidden)]
    pub fn source(&self) -> Handle<Node> {
        match *self {
            Self::Platform { node, .. }
            | Self::Race { node, .. }
            | Self::Camera { node, .. }
            | Self::Player { node, .. } => node,
            _ => Handle::NONE,
        }
    }
}

/// A platform's event.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b602")]
#[non_exhaustive]
pub enum PlatformCondition {
    /// It comes to rest: at an end, where it was sent, or back at its start.
    #[default]
    Finished,
    /// It arrives at a waypoint, or passes through it.
    Reached {
        /// The waypoint's number, from 0.
        waypoint: u32,
    },
    /// A body with the trigger's tag steps on to it.
    RiderOn,
    /// Such a body leaves it.
    RiderOff,
    /// It stops or turns back so as not to crush such a body.
    Blocked,
}

/// An event of a race or a replay.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b603")]
#[non_exhaustive]
pub enum RaceCondition {
    /// A lap is finished.
    #[default]
    LapFinished,
    /// A lap begins.
    LapStarted,
    /// The racer passes the start, or the checkpoint that was due.
    GatePassed,
    /// The racer reaches a gate while an earlier one is still due.
    GateMissed,
    /// A lap is the fastest yet.
    NewBest,
    /// A recording reaches its longest time.
    TimeUp,
    /// Play sends the ghosts off, or a race's replay begins.
    ReplayStarted,
    /// Every ghost has reached its end, or a race's replay is over.
    ReplayFinished,
    /// Each second of a race's countdown.
    Countdown,
    /// A race of a set number of laps begins.
    RaceStarted,
    /// Its last lap is finished.
    RaceFinished,
    /// Retry has put the racer and the level back.
    RaceReset,
}

/// A camera's event.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b604")]
#[non_exhaustive]
pub enum CameraCondition {
    /// An obstacle comes between it and its target.
    #[default]
    TargetHidden,
    /// The target is in view again.
    TargetSeen,
}

/// A player's event.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b607")]
#[non_exhaustive]
pub enum PlayerCondition {
    /// It jumps, from the ground or in the air.
    #[default]
    Jumped,
    /// It comes down from a jump or a fall.
    Landed,
}

pub(super) fn use_key() -> KeyBinding {
    KeyBinding::Some(KeyCode::KeyE)
}
