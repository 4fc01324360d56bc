//! Key bindings, read by their place on the keyboard.

use fyrox::{
    engine::input::InputState,
    gui::{key::KeyBinding, text_box::TextBox, UiContainer},
    keyboard::KeyCode,
    script::ScriptContext,
    utils::translate_key_from_ui,
};

/// The keyboard, as a game should see it: silent while the player types in a text box.
#[derive(Clone, Copy)]
pub(crate) struct Keyboard<'a>(Option<&'a InputState>);

impl<'a> Keyboard<'a> {
    pub(crate) fn of(context: &'a ScriptContext) -> Self {
        let keyboard = &context.input_state.keyboard;
        let is_in_use =
            !keyboard.pressed_keys.is_empty() || keyboard.keys.values().any(|it| it.is_pressed());
        Self((is_in_use && !is_typing(context.user_interfaces)).then_some(context.input_state))
    }

    pub(crate) fn is_down(self, binding: &KeyBinding) -> bool {
        let key = self.0.zip(place(binding));
        key.is_some_and(|(input, key)| input.is_key_down(key))
    }

    /// Whether it went down since the last tick. It may be up again already.
    pub(crate) fn was_pressed(self, binding: &KeyBinding) -> bool {
        let key = self.0.zip(place(binding));
        key.is_some_and(|(input, key)| input.is_key_pressed(key))
    }
}

fn place(binding: &KeyBinding) -> Option<KeyCode> {
    match binding {
        KeyBinding::Some(key) => Some(translate_key_from_ui(*key)),
        KeyBinding::NotSet => None,
    }
}

/// The engine's input state knows nothing of the keyboard focus.
pub(crate) fn is_typing(interfaces: &UiContainer) -> bool {
    let widgets = interfaces.iter().flat_map(|ui| ui.nodes().iter());
    let mut boxes = widgets.filter_map(|widget| widget.cast::<TextBox>());
    boxes.any(|text| text.has_focus && text.is_globally_visible())
}
