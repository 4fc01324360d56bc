//! Which key types which character, learnt from the player's presses.
//!
//! The engine's key codes name places on a US keyboard, and nothing tells a game what is printed
//! there. So that the HUD can name a key that works, its binding matches the key that types its
//! character. The exception is a character that lies where games have W, A, S and D.

use super::{keyboard::KeyPress, place_of};
use fyrox::{gui::key::KeyBinding, keyboard::KeyCode};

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

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// What each key typed when it was last pressed.
    characters: Vec<(KeyCode, char)>,
}

impl Layout {
    /// Notes what a key typed. The press keeps the character only if a binding can stand for it.
    pub fn learn(&mut self, place: KeyCode, typed: Option<char>) -> KeyPress {
        let is_bindable = |typed: &char| {
            typed.is_ascii_lowercase() || PUNCTUATION.iter().any(|(_, mark)| mark == typed)
        };
        let typed = typed.map(|it| it.to_ascii_lowercase()).filter(is_bindable);
        if let Some(typed) = typed {
            self.characters
                .retain(|&(key, character)| key != place && character != typed);
            self.characters.push((place, typed));
        }
        KeyPress { place, typed }
    }

    pub fn matches(&self, binding: &KeyBinding, press: KeyPress) -> bool {
        let Some(bound) = place_of(binding) else {
            return false;
        };
        match us_character(bound).zip(press.typed) {
            Some((wanted, typed)) if !self.is_displaced(bound) => wanted == typed,
            _ => press.place == bound,
        }
    }

    /// What is printed on the key that matches. `None` if there is none, or that is not known yet.
    pub fn name(&self, binding: &KeyBinding) -> Option<String> {
        let KeyBinding::Some(key) = binding else {
            return None;
        };
        let place = place_of(binding)?;
        if self.is_displaced(place) {
            let known = self.characters.iter().find(|(known, _)| *known == place);
            return known.map(|(_, typed)| typed.to_uppercase().to_string());
        }
        let name = key.as_ref().trim_start_matches("Key");
        Some(name.trim_start_matches("Digit").to_owned())
    }

    /// Whether the character of `bound` has turned out to be on another key that is for moving.
    fn is_displaced(&self, bound: KeyCode) -> bool {
        self.characters.iter().any(|&(key, typed)| {
            key != bound && MOVEMENT.contains(&key) && us_character(bound) == Some(typed)
        })
    }
}

/// What the key in this place types on a US keyboard, if other keyboards may differ.
fn us_character(place: KeyCode) -> Option<char> {
    if let Some((_, mark)) = PUNCTUATION.iter().find(|(known, _)| *known == place) {
        return Some(*mark);
    }
    let name = format!("{place:?}");
    name.strip_prefix("Key")?.to_lowercase().parse().ok()
}
