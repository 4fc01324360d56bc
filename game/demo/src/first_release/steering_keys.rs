//! The keys that roll the marble.

use fyrox::{
    core::algebra::Vector2,
    gui::{key::KeyBinding, message::KeyCode},
};
use motionkit::input_support::{HeldControl, Input};

/// Ahead, back, left and right.
const KEYS: [[KeyCode; 2]; 4] = [
    [KeyCode::KeyW, KeyCode::ArrowUp],
    [KeyCode::KeyS, KeyCode::ArrowDown],
    [KeyCode::KeyA, KeyCode::ArrowLeft],
    [KeyCode::KeyD, KeyCode::ArrowRight],
];
pub(super) const JUMP: KeyBinding = KeyBinding::Some(KeyCode::Space);
pub(super) const RESTART: KeyBinding = KeyBinding::Some(KeyCode::Backspace);

#[derive(Clone, Debug, Default)]
pub(super) struct SteeringKeys {
    controls: [HeldControl; 4],
}

impl SteeringKeys {
    /// Leftward and ahead, each -1, 0 or 1, for a tick of `dt` seconds.
    pub(super) fn read(&mut self, input: Input, dt: f32) -> Vector2<f32> {
        let [ahead, back, left, right]: [f32; 4] = std::array::from_fn(|index| {
            let [letter, arrow] = KEYS[index].map(KeyBinding::Some);
            self.controls[index].read(input, &[&letter, &arrow], dt)
        });
        Vector2::new(left - right, ahead - back)
    }
}
