//! Keys for the scripts. The engine's own key state cannot be written, but the scripts of a tick
//! share one context, so the first of them can swap it.

use super::World;
use fyrox::{
    engine::input::InputState,
    event::ElementState,
    keyboard::{KeyCode, PhysicalKey},
};
use std::sync::{Arc, Mutex};

pub struct Keys(Arc<Mutex<InputState>>);

impl Keys {
    pub fn down(&self, key: KeyCode) {
        let keyboard = &mut self.0.lock().unwrap().keyboard;
        keyboard.pressed_keys.insert(PhysicalKey::Code(key));
        keyboard.keys.insert(key.into(), ElementState::Pressed);
    }

    pub fn up(&self, key: KeyCode) {
        let keyboard = &mut self.0.lock().unwrap().keyboard;
        keyboard.keys.insert(key.into(), ElementState::Released);
    }

    /// Down and up between two ticks, as in a slow frame.
    pub fn tap(&self, key: KeyCode) {
        self.down(key);
        self.up(key);
    }
}

impl World {
    pub fn keys(&mut self) -> Keys {
        let state = Arc::new(Mutex::new(InputState::default()));
        let shared = state.clone();
        let root = self.graph().get_root();
        self.drive(root, move |context| {
            let mut state = shared.lock().unwrap();
            context.input_state = Box::leak(Box::new(state.clone()));
            state.keyboard.pressed_keys.clear();
        });
        Keys(state)
    }
}
