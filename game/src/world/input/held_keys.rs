//! Keys that act while they are held.

use super::Input;
use fyrox::gui::key::KeyBinding;

/// About as long as a finger stays on a key.
const TAP_SECONDS: f32 = 0.12;

/// The keys of one control, such as "walk left". A key that goes down and up within one slow frame
/// is never seen down, so it is held for the length of a tap.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeldKeys {
    tap_seconds_left: f32,
}

impl HeldKeys {
    /// Whether any of the keys is held. Call it once a tick.
    pub fn read(&mut self, input: Input, bindings: &[&KeyBinding], dt: f32) -> bool {
        let is_down = bindings.iter().any(|binding| input.is_down(binding));
        let was_pressed = bindings.iter().any(|binding| input.was_pressed(binding));
        if was_pressed && !is_down {
            self.tap_seconds_left = TAP_SECONDS;
        } else {
            self.tap_seconds_left -= dt;
        }
        is_down || self.tap_seconds_left > 0.0
    }
}
