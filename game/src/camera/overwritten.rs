//! A property of the camera's node that both the script and the game may set.

use fyrox::core::visitor::prelude::*;

/// Remembers the game's value underneath the script's.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Overwritten<T: Copy + Default + PartialEq + Visit> {
    own: T,
    /// What the script left there.
    pub written: T,
}

impl<T: Copy + Default + PartialEq + Visit> Overwritten<T> {
    /// The game's value, which is the `present` one unless the script wrote that.
    pub fn own(&mut self, present: T) -> T {
        if present != self.written {
            self.own = present;
            self.written = present;
        }
        self.own
    }
}
