//! Script messages to a player.

use fyrox::{core::algebra::Vector3, script::ScriptMessagePayload};

/// Moves a [`PlayerController`](super::PlayerController) without a keyboard, as for a gamepad. It
/// takes effect in the tick after it is delivered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlayerCommand {
    /// Keeps going along this world direction; a length of 1 is full speed. Keys override it.
    Steer(Vector3<f32>),
    /// The same as a press of the jump key.
    Jump,
}

impl ScriptMessagePayload for PlayerCommand {}
