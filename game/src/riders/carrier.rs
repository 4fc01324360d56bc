//! A carrier, which is anything that moves kinematic bodies, its decks, for others to ride on.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use motionkit_core::platform::DeckMotion;

/// Metres. Character controllers keep a small gap, and things are placed by eye.
pub(crate) const USUAL_HOVER: f32 = 0.1;

/// Metres by which a gap may exceed what is allowed, since a sweep is not exact.
pub(super) const GAP_ERROR: f32 = 0.005;

/// How much of a deck's velocity a rider takes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeptVelocity {
    All,
    Upward,
    None,
}

impl KeptVelocity {
    pub(super) fn of(self, velocity: Vector3<f32>, up: &Vector3<f32>) -> Vector3<f32> {
        match self {
            Self::All => velocity,
            Self::Upward => up * velocity.dot(up).max(0.0),
            Self::None => Vector3::zeros(),
        }
    }
}

/// Who may ride, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RiderRules {
    /// A rider is a member of one of these collision groups.
    pub groups: u32,
    /// How far above the deck it may be, in metres.
    pub hover: f32,
    pub kept: KeptVelocity,
}

impl RiderRules {
    /// Whether a member of these groups rides, this far above the deck.
    pub(super) fn admit(&self, groups: u32, gap: f32) -> bool {
        self.groups & groups != 0 && self.allows_gap(gap)
    }

    pub(super) fn allows_gap(&self, gap: f32) -> bool {
        gap <= self.hover + GAP_ERROR
    }
}

/// A carrier, as its riders see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    /// The latest motion that was planned.
    pub motion: DeckMotion,
    /// The carrier jumped to the start of that motion, which leaves its riders behind.
    pub jumped: bool,
    /// The sum of the teleports that the game has given the carrier, and perhaps its riders too.
    pub shift: Vector3<f64>,
    pub rules: RiderRules,
}

/// A rider has boarded or left. The carrier may have been deleted by now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RiderChange {
    pub carrier: Handle<Node>,
    pub rider: Handle<Node>,
    pub is_aboard: bool,
}
