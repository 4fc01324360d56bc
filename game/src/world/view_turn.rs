//! Lets a camera tell a player's controls how much of its turning was the player's own doing.

use fyrox::{core::pool::Handle, scene::node::Node};

/// A component of a camera's script.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ViewTurn {
    /// The body that the camera follows.
    pub target: Handle<Node>,
    /// All that the player has turned the view by hand, in radians, less whole turns.
    pub by_hand: f32,
}
