//! What the player presses. Scripts ask [`Input`] about a binding, and never read a device.

mod keyboard;
mod layout;

pub use keyboard::{hear_key, KeyChange};

use fyrox::{
    engine::input::InputState,
    event::Event,
    gui::{key::KeyBinding, text_box::TextBox, UiContainer},
    keyboard::KeyCode,
    script::{ScriptContext, ScriptMessageContext},
    utils::translate_key_from_ui,
};
use keyboard::{with_keyboard, KeyPress};

/// About as long as a finger stays on a key.
const TAP_SECONDS: f32 = 0.12;

/// The player's input in this tick. Keys are silent while a text box has the focus.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    engine_state: &'a InputState,
    interfaces: &'a UiContainer,
    elapsed_time: f32,
}

impl<'a> Input<'a> {
    /// The input as a script's `on_update` sees it.
    pub fn of(context: &'a ScriptContext) -> Self {
        Self {
            engine_state: context.input_state,
            interfaces: context.user_interfaces,
            elapsed_time: context.elapsed_time,
        }
    }

    /// The same for a late phase of the tick.
    pub(crate) fn in_message(context: &'a ScriptMessageContext) -> Self {
        Self {
            engine_state: context.input_state,
            interfaces: context.user_interfaces,
            elapsed_time: context.elapsed_time,
        }
    }

    /// Call in `on_os_event` of each script that reads input, since a game need not add the plugin.
    pub(crate) fn hear(event: &Event<()>, context: &ScriptContext) {
        hear_event(event, context.input_state, context.elapsed_time);
    }

    /// Whether the key in the binding's place is held.
    pub(crate) fn is_down(self, binding: &KeyBinding) -> bool {
        let is_down = |key| with_keyboard(|keyboard| keyboard.is_down(key, self.engine_state));
        place_of(binding).is_some_and(is_down) && !self.is_typing()
    }

    /// Whether the key in the binding's place went down since the last tick. It may be up again.
    pub fn was_pressed(self, binding: &KeyBinding) -> bool {
        let place = place_of(binding);
        let is_bound = |press: &KeyPress| Some(press.place) == place;
        self.presses().iter().any(is_bound) && !self.is_typing()
    }

    /// For keys that the screen names, which go by what is printed on them: see [`key_name`].
    /// Gives the index of the binding for each press since the last tick, in order.
    pub(crate) fn named_presses(self, bindings: &[&KeyBinding]) -> Vec<usize> {
        let mut pressed = Vec::new();
        for press in self.presses() {
            for (index, binding) in bindings.iter().enumerate() {
                if with_keyboard(|keyboard| keyboard.layout.matches(binding, press)) {
                    pressed.push(index);
                }
            }
        }
        if !pressed.is_empty() && self.is_typing() {
            pressed.clear();
        }
        pressed
    }

    fn presses(self) -> Vec<KeyPress> {
        with_keyboard(|keyboard| keyboard.presses(self.engine_state, self.elapsed_time))
    }

    /// The engine's input state knows nothing of the keyboard focus.
    fn is_typing(self) -> bool {
        let widgets = self.interfaces.iter().flat_map(|ui| ui.nodes().iter());
        let mut boxes = widgets.filter_map(|widget| widget.cast::<TextBox>());
        boxes.any(|text| text.has_focus && text.is_globally_visible())
    }
}

/// A control that acts while it is held, such as "walk left". A key that goes down and up within
/// one slow frame is never seen down, so it is held for the length of a tap.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeldControl {
    tap_seconds_left: f32,
}

impl HeldControl {
    /// How far the control is pushed, from 0 to 1, by any of its bindings. Call it once a tick.
    pub fn read(&mut self, input: Input, bindings: &[&KeyBinding], dt: f32) -> f32 {
        let is_down = bindings.iter().any(|binding| input.is_down(binding));
        let was_pressed = bindings.iter().any(|binding| input.was_pressed(binding));
        if was_pressed && !is_down {
            self.tap_seconds_left = TAP_SECONDS;
        } else {
            self.tap_seconds_left -= dt;
        }
        if is_down || self.tap_seconds_left > 0.0 {
            1.0
        } else {
            0.0
        }
    }
}

/// Hands an event to the devices. Hearing the same event again changes nothing.
pub(crate) fn hear_event(event: &Event<()>, engine_state: &InputState, elapsed_time: f32) {
    with_keyboard(|keyboard| keyboard.hear(event, engine_state, elapsed_time));
}

/// What is printed on the key that works for `binding`. `None` if it is unset, or not known yet.
pub fn key_name(binding: &KeyBinding) -> Option<String> {
    with_keyboard(|keyboard| keyboard.layout.name(binding))
}

fn place_of(binding: &KeyBinding) -> Option<KeyCode> {
    match binding {
        KeyBinding::Some(key) => Some(translate_key_from_ui(*key)),
        KeyBinding::NotSet => None,
    }
}
