//! The keys that roll the marble.

use fyrox::{core::algebra::Vector2, engine::input::InputState, keyboard::KeyCode};

/// Ahead, back, left and right.
const KEYS: [[KeyCode; 2]; 4] = [
    [KeyCode::KeyW, KeyCode::ArrowUp],
    [KeyCode::KeyS, KeyCode::ArrowDown],
    [KeyCode::KeyA, KeyCode::ArrowLeft],
    [KeyCode::KeyD, KeyCode::ArrowRight],
];
/// About as long as a finger stays on a key.
const TAP_SECONDS: f32 = 0.12;

/// A key that goes down and up within one slow frame is never seen down, so it counts as a tap.
#[derive(Clone, Debug, Default)]
pub(super) struct SteeringKeys {
    tap_seconds_left: [f32; 4],
}

impl SteeringKeys {
    /// Leftward and ahead, each -1, 0 or 1, for a tick of `dt` seconds.
    pub(super) fn read(&mut self, input: &InputState, dt: f32) -> Vector2<f32> {
        let [ahead, back, left, right]: [f32; 4] = std::array::from_fn(|index| {
            let is_down = KEYS[index].iter().any(|&key| input.is_key_down(key));
            let was_pressed = KEYS[index].iter().any(|&key| input.is_key_pressed(key));
            let seconds_left = &mut self.tap_seconds_left[index];
            if was_pressed && !is_down {
                *seconds_left = TAP_SECONDS;
            } else {
                *seconds_left -= dt;
            }
            if is_down || *seconds_left > 0.0 {
                1.0
            } else {
                0.0
            }
        });
        Vector2::new(left - right, ahead - back)
    }
}
