//! The record and play keys.
//!
//! The engine's key codes name places on a US keyboard, and nothing tells a game what is printed
//! there. So that the HUD can name a key that works, a binding answers to the key that types its
//! character. The exception is a character that lies where games have W, A, S and D.

use super::{messages::GhostCommand, settings::Controls};
use crate::world::is_typing;
use fyrox::{
    event::{Event, WindowEvent},
    gui::key::KeyBinding,
    keyboard::{KeyCode, PhysicalKey},
    script::ScriptContext,
    utils::translate_key_from_ui,
};

const MOVEMENT: [KeyCode; 4] = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD];
/// What the keys other than letters type on a US keyboard. Digits are in one place on all of them.
const PUNCTUATION: [(KeyCode, char); 11] = [
    (KeyCode::Backquote, '`'),
    (KeyCode::Backslash, '\\'),
    (KeyCode::BracketLeft, '['),
    (KeyCode::BracketRight, ']'),
    (KeyCode::Comma, ','),
    (KeyCode::Equal, '='),
    (KeyCode::Minus, '-'),
    (KeyCode::Period, '.'),
    (KeyCode::Quote, '\''),
    (KeyCode::Semicolon, ';'),
    (KeyCode::Slash, '/'),
];

/// A key's place, and the character that it types if a binding can stand for that.
type KeyPress = (KeyCode, Option<char>);

#[derive(Default)]
pub(super) struct KeyReader {
    /// Those since the last tick. A slow frame may hold several of one key.
    presses: Vec<KeyPress>,
    /// What each key typed when it was last pressed.
    layout: Vec<(KeyCode, char)>,
}

impl KeyReader {
    pub fn on_os_event(&mut self, event: &Event<()>) {
        let Event::WindowEvent {
            event: WindowEvent::KeyboardInput { event, .. },
            ..
        } = event
        else {
            return;
        };
        if let (PhysicalKey::Code(place), true) = (
            event.physical_key,
            event.state.is_pressed() && !event.repeat,
        ) {
            let typed = event.logical_key.to_text();
            self.press(place, typed.and_then(|text| text.parse().ok()));
        }
    }

    /// Adds the commands of the keys that were pressed since the last tick. `meanings` gives those
    /// of the record key and the play key.
    #[inline]
    pub fn read(
        &mut self,
        controls: &Controls,
        meanings: impl FnOnce() -> [GhostCommand; 2],
        context: &ScriptContext,
        commands: &mut Vec<GhostCommand>,
    ) {
        let pressed = &context.input_state.keyboard.pressed_keys;
        if pressed.is_empty() {
            return self.presses.clear();
        }
        // A game with a loop of its own cannot pass events to scripts.
        if self.presses.is_empty() {
            self.presses
                .extend(pressed.iter().filter_map(|key| match key {
                    PhysicalKey::Code(place) => Some((*place, None)),
                    PhysicalKey::Unidentified(_) => None,
                }));
        }
        let (before, [record, play]) = (commands.len(), meanings());
        for press in std::mem::take(&mut self.presses) {
            let is = |binding| self.answers_to(binding, press);
            commands.extend(is(&controls.record_key).then(|| record.clone()));
            commands.extend(is(&controls.play_key).then(|| play.clone()));
        }
        if commands.len() > before && is_typing(context.user_interfaces) {
            commands.truncate(before);
        }
    }

    /// What is printed on the key that works. `None` if there is none, or that is not known yet.
    pub fn name(&self, binding: &KeyBinding) -> Option<String> {
        let KeyBinding::Some(key) = binding else {
            return None;
        };
        let place = translate_key_from_ui(*key);
        if self.is_displaced(place) {
            let known = self.layout.iter().find(|(known, _)| *known == place);
            return known.map(|(_, typed)| typed.to_uppercase().to_string());
        }
        let name = key.as_ref().trim_start_matches("Key");
        Some(name.trim_start_matches("Digit").to_owned())
    }

    fn press(&mut self, place: KeyCode, typed: Option<char>) {
        let is_bindable = |typed: &char| {
            typed.is_ascii_lowercase() || PUNCTUATION.iter().any(|(_, mark)| mark == typed)
        };
        let typed = typed.map(|it| it.to_ascii_lowercase()).filter(is_bindable);
        if let Some(typed) = typed {
            self.layout
                .retain(|known| known.0 != place && known.1 != typed);
            self.layout.push((place, typed));
        }
        self.presses.push((place, typed));
    }

    fn answers_to(&self, binding: &KeyBinding, (place, typed): KeyPress) -> bool {
        let KeyBinding::Some(key) = binding else {
            return false;
        };
        let bound = translate_key_from_ui(*key);
        match character(bound).zip(typed) {
            Some((wanted, typed)) if !self.is_displaced(bound) => wanted == typed,
            _ => place == bound,
        }
    }

    /// Whether the character of `bound` has turned out to be on another key that is for moving.
    fn is_displaced(&self, bound: KeyCode) -> bool {
        let mut movement = self
            .layout
            .iter()
            .filter(|(it, _)| *it != bound && MOVEMENT.contains(it));
        movement.any(|(_, typed)| character(bound) == Some(*typed))
    }
}

/// What the key in this place types on a US keyboard, if other keyboards may differ.
fn character(place: KeyCode) -> Option<char> {
    let mark = PUNCTUATION.iter().find(|(known, _)| *known == place);
    let letter = || {
        format!("{place:?}")
            .strip_prefix("Key")?
            .to_lowercase()
            .parse()
            .ok()
    };
    mark.map(|(_, mark)| *mark).or_else(letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::gui::message::KeyCode as UiKey;

    const R: KeyBinding = KeyBinding::Some(UiKey::KeyR);

    fn works(keys: &mut KeyReader, binding: &KeyBinding, place: KeyCode, typed: char) -> bool {
        keys.press(place, Some(typed));
        let press = keys.presses.pop().unwrap();
        keys.answers_to(binding, press)
    }

    #[test]
    fn on_dvorak_the_key_that_is_named_works() {
        let keys = &mut KeyReader::default();
        assert!(works(keys, &R, KeyCode::KeyO, 'r'));
        assert!(works(keys, &R, KeyCode::KeyO, 'R'));
        assert!(!works(keys, &R, KeyCode::KeyR, 'p'));
        assert_eq!(keys.name(&R).unwrap(), "R");
    }

    #[test]
    fn on_azerty_a_letter_moves_and_a_digit_stays() {
        let keys = &mut KeyReader::default();
        let [m, four] = [UiKey::KeyM, UiKey::Digit4].map(KeyBinding::Some);
        assert!(works(keys, &m, KeyCode::Semicolon, 'm'));
        assert!(!works(keys, &m, KeyCode::KeyM, ','));
        assert!(works(keys, &four, KeyCode::Digit4, '\''));
    }

    #[test]
    fn another_alphabet_goes_by_the_place() {
        assert!(works(&mut KeyReader::default(), &R, KeyCode::KeyR, 'к'));
    }

    #[test]
    fn on_colemak_walking_backwards_records_nothing() {
        let keys = &mut KeyReader::default();
        assert!(!works(keys, &R, KeyCode::KeyS, 'r'));
        assert_eq!(keys.name(&R), None);
        assert!(works(keys, &R, KeyCode::KeyR, 'p'));
        assert_eq!(keys.name(&R).unwrap(), "P");
    }
}
