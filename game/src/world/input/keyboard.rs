//! The keys that are down, and the presses since the last tick.
//!
//! The engine's key state ignores the window's focus, takes a shortcut such as Ctrl+R for a press
//! of R, and counts two presses in one slow frame as one. So the window's events correct it.

use super::{
    devices::{with_devices, Device},
    layout::Layout,
};
use fyrox::{
    engine::input::InputState,
    event::{Event, WindowEvent},
    fxhash::FxHashMap,
    keyboard::{KeyCode, ModifiersState, NamedKey, PhysicalKey},
};
use std::cell::RefCell;

/// The keys that make a shortcut of another. The right Alt is left out: it is often AltGr.
const SHORTCUT_KEYS: [KeyCode; 5] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::AltLeft,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
];

thread_local! {
    /// Every scene shares one keyboard, and the engine runs them all on one thread.
    static KEYBOARD: RefCell<Keyboard> = RefCell::default();
}

pub(super) fn with_keyboard<R>(act: impl FnOnce(&mut Keyboard) -> R) -> R {
    KEYBOARD.with_borrow_mut(act)
}

/// A key event of the window.
#[derive(Clone, Copy, Debug)]
pub struct KeyChange {
    /// Where the key is on the keyboard.
    pub place: KeyCode,
    /// The character that it types.
    pub typed: Option<char>,
    /// False for a release.
    pub is_down: bool,
    /// The key was down already: it repeats, or was held as the window gained the focus.
    pub was_down: bool,
}

/// For tests, since only the window can make a key event. `elapsed_time` is the engine's.
pub fn hear_key(change: KeyChange, elapsed_time: f32) {
    with_keyboard(|keyboard| keyboard.hear_key(change, elapsed_time));
}

#[derive(Clone, Copy, Debug)]
pub(super) struct KeyPress {
    pub place: KeyCode,
    pub typed: Option<char>,
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    pub layout: Layout,
    /// False in a game with a loop of its own, which cannot pass events to plugins or scripts.
    gets_key_events: bool,
    /// Whether each key was last heard to be down.
    heard_down: FxHashMap<KeyCode, bool>,
    modifiers: ModifiersState,
    presses: Vec<KeyPress>,
    /// The engine's elapsed time in the tick that the presses are for.
    presses_time: f32,
    /// A tick has read the presses. That ends them even if the tick was too short to show in the time.
    were_presses_read: bool,
}

impl Keyboard {
    pub fn hear(&mut self, event: &Event<()>, engine_state: &InputState, elapsed_time: f32) {
        if std::mem::take(&mut self.were_presses_read) {
            self.presses.clear();
        }
        let Event::WindowEvent { event, .. } = event else {
            return;
        };
        match event {
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => {
                // Caps Lock is often remapped to Escape.
                let escape = (event.logical_key == NamedKey::Escape).then_some(KeyCode::Escape);
                let Some(place) = escape.or(known_place(&event.physical_key)) else {
                    return;
                };
                let text = event.logical_key.to_text();
                let change = KeyChange {
                    place,
                    typed: text.and_then(|text| text.parse().ok()),
                    is_down: event.state.is_pressed(),
                    was_down: event.repeat || *is_synthetic,
                };
                self.hear_key(change, elapsed_time);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => self.release_all(engine_state),
            _ => {}
        }
    }

    pub fn is_down(&self, key: KeyCode, engine_state: &InputState) -> bool {
        engine_state.is_key_down(key) && self.heard_down.get(&key) != Some(&false)
    }

    /// The presses for the tick that begins at `elapsed_time`.
    pub fn presses(&mut self, engine_state: &InputState, elapsed_time: f32) -> Vec<KeyPress> {
        if !self.gets_key_events {
            return self.engine_presses(engine_state);
        }
        if elapsed_time != self.presses_time {
            return Vec::new();
        }
        self.were_presses_read = true;
        self.presses.clone()
    }

    fn engine_presses(&self, engine_state: &InputState) -> Vec<KeyPress> {
        let pressed = engine_state.keyboard.pressed_keys.iter();
        pressed
            .filter_map(known_place)
            .filter(|&place| !self.is_shortcut(place, |key| self.is_down(key, engine_state)))
            .map(|place| KeyPress { place, typed: None })
            .collect()
    }

    fn hear_key(&mut self, change: KeyChange, elapsed_time: f32) {
        self.gets_key_events = true;
        if elapsed_time != self.presses_time {
            self.presses.clear();
            self.presses_time = elapsed_time;
        }
        let was_heard_down = self.heard_down.insert(change.place, change.is_down) == Some(true);
        let is_new = change.is_down && !change.was_down && !was_heard_down;
        let is_held = |key: KeyCode| self.heard_down.get(&key) == Some(&true);
        if is_new && !self.is_shortcut(change.place, is_held) {
            let press = self.layout.learn(change.place, change.typed);
            self.presses.push(press);
            with_devices(|devices| devices.last_used = Device::Keyboard);
        }
    }

    /// Whether a press of `key` is meant for the system or the browser. A modifier may itself be
    /// bound, and Space must jump while Ctrl is held to crouch.
    fn is_shortcut(&self, key: KeyCode, is_held: impl Fn(KeyCode) -> bool) -> bool {
        if SHORTCUT_KEYS.contains(&key) || matches!(key, KeyCode::AltRight | KeyCode::Space) {
            return false;
        }
        let modifiers = ModifiersState::CONTROL | ModifiersState::ALT | ModifiersState::SUPER;
        self.modifiers.intersects(modifiers) || SHORTCUT_KEYS.into_iter().any(is_held)
    }

    /// Only X11 and Windows send releases when the window loses the focus.
    fn release_all(&mut self, engine_state: &InputState) {
        let known = engine_state.keyboard.keys.keys().filter_map(known_place);
        self.heard_down.extend(known.map(|key| (key, false)));
        for is_down in self.heard_down.values_mut() {
            *is_down = false;
        }
        self.modifiers = ModifiersState::empty();
    }
}

fn known_place(key: &PhysicalKey) -> Option<KeyCode> {
    match key {
        PhysicalKey::Code(place) => Some(*place),
        PhysicalKey::Unidentified(_) => None,
    }
}
