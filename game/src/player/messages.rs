//! Script messages to and from a player.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};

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

/// What a [`PlayerController`](super::PlayerController) tells every script that subscribes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlayerEvent {
    /// It has jumped, from the ground or in the air.
    Jumped {
        /// The player's body.
        player: Handle<Node>,
    },
    /// It has come down from a jump or a fall.
    Landed {
        /// The player's body.
        player: Handle<Node>,
        /// How fast it fell, in metres a second.
        speed: f32,
    },
}

impl ScriptMessagePayload for PlayerEvent {}
