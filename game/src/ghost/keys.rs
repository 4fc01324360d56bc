//! The record and play keys.

use super::{messages::GhostCommand, settings::Controls};
use fyrox::{gui::key::KeyBinding, script::ScriptContext, utils::translate_key_from_ui};

/// Adds the commands of the keys that were pressed since the last tick.
pub(super) fn read(controls: &Controls, context: &ScriptContext, commands: &mut Vec<GhostCommand>) {
    let input = context.input_state;
    if input.keyboard.pressed_keys.is_empty() {
        return;
    }
    let pressed = |binding: &KeyBinding| match binding {
        KeyBinding::Some(key) => input.is_key_pressed(translate_key_from_ui(*key)),
        KeyBinding::NotSet => false,
    };
    if pressed(&controls.record_key) {
        commands.push(GhostCommand::Record);
    }
    if pressed(&controls.play_key) {
        commands.push(GhostCommand::Play);
    }
}
