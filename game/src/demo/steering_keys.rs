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
    /// Leftward and ahead, each -1, 0 or 1, for a tick of `seconds`.
    pub(super) fn read(&mut self, input: &InputState, seconds: f32) -> Vector2<f32> {
        let [ahead, back, left, right] = std::array::from_fn(|index| {
            let is_down = KEYS[index].iter().any(|&key| input.is_key_down(key));
            let was_pressed = KEYS[index].iter().any(|&key| input.is_key_pressed(key));
            let left = &mut self.tap_seconds_left[index];
            *left = if was_pressed && !is_down {
                TAP_SECONDS
            } else {
                *left - seconds
            };
            f32::from(is_down || *left > 0.0)
        });
        Vector2::new(left - right, ahead - back)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::event::ElementState;

    /// The seconds steered ahead, when `key` is pressed before the first tick and is down for `ticks`.
    fn seconds_ahead(key: KeyCode, ticks: usize) -> f32 {
        let mut keys = SteeringKeys::default();
        let steer = |tick: usize| {
            let mut input = InputState::default();
            input
                .keyboard
                .pressed_keys
                .extend((tick == 0).then_some(fyrox::keyboard::PhysicalKey::Code(key)));
            if tick < ticks {
                input
                    .keyboard
                    .keys
                    .insert(key.into(), ElementState::Pressed);
            }
            keys.read(&input, 1.0 / 60.0).y / 60.0
        };
        (0..60).map(steer).sum()
    }

    #[test]
    fn a_tap_within_one_frame_steers_and_a_held_key_stops_when_it_is_let_go() {
        assert!((seconds_ahead(KeyCode::KeyW, 0) - TAP_SECONDS).abs() < 0.02);
        assert!((seconds_ahead(KeyCode::ArrowDown, 0) + TAP_SECONDS).abs() < 0.02);
        assert!((seconds_ahead(KeyCode::KeyW, 2) - 2.0 / 60.0).abs() < 1e-6);
    }
}
