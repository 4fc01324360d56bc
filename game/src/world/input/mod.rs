//! What the player presses. Scripts ask [`Input`] about an action, and never read a device.

mod action;
mod devices;
mod held_keys;
mod keyboard;
mod layout;
mod offers;
mod pad;
#[cfg(feature = "gamepad")]
mod pad_driver;
mod players;

pub use action::InputAction;
pub use devices::{hear_pad, Device};
pub(crate) use devices::{hear_touch, pending_look_drag};
pub(crate) use held_keys::HeldKeys;
pub use keyboard::{hear_key, KeyChange};
pub(crate) use offers::{Claim, Offer};
pub use pad::{PadBrand, PadButton, PadState};
pub use players::Pad;

use devices::{with_devices, Devices};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::{input::InputState, GraphicsContext},
    event::Event,
    graph::SceneGraph,
    gui::{key::KeyBinding, text_box::TextBox, UiContainer},
    keyboard::KeyCode,
    plugin::PluginContext,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext},
    utils::translate_key_from_ui,
};
use keyboard::{with_keyboard, KeyPress};
use pad::PadReader;
use players::PadFilter;

/// The player's input in this tick, from the keyboard, gamepads and the touch controls.
///
/// Asking about an action also shows its touch control, so ask in every tick in which it applies.
/// Keys are silent while a text box has the focus.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    engine_state: &'a InputState,
    interfaces: &'a UiContainer,
    graphics: &'a GraphicsContext,
    elapsed_time: f32,
    pads: PadFilter,
    /// A cleared key usually switches its action off on every device.
    works_without_keys: bool,
}

impl<'a> Input<'a> {
    /// The input as a script's `on_update` sees it.
    pub fn of(context: &'a ScriptContext) -> Self {
        Self::new(
            context.input_state,
            context.user_interfaces,
            context.graphics_context,
            context.elapsed_time,
        )
    }

    /// The input as a plugin's `update` sees it.
    pub fn in_plugin(context: &'a PluginContext) -> Self {
        Self::new(
            context.input_state,
            context.user_interfaces,
            context.graphics_context,
            context.elapsed_time,
        )
    }

    /// The same for a late phase of the tick.
    pub(crate) fn in_message(context: &'a ScriptMessageContext) -> Self {
        Self::new(
            context.input_state,
            context.user_interfaces,
            context.graphics_context,
            context.elapsed_time,
        )
    }

    fn new(
        engine_state: &'a InputState,
        interfaces: &'a UiContainer,
        graphics: &'a GraphicsContext,
        elapsed_time: f32,
    ) -> Self {
        with_devices(|devices| devices.catch_up(elapsed_time));
        Self {
            engine_state,
            interfaces,
            graphics,
            elapsed_time,
            pads: PadFilter::All,
            works_without_keys: false,
        }
    }

    /// Call in `on_os_event` of each script that reads input, since a game need not add the plugin.
    pub(crate) fn hear(event: &Event<()>, context: &ScriptContext) {
        hear_event(event, context.input_state, context.elapsed_time);
    }

    /// Counts `node` among the players, and hears only its pad. A player with no keys is the game's
    /// to steer, unless it has been given a pad by number.
    pub(crate) fn as_player(mut self, node: Handle<Node>, pad: Pad, has_keys: bool) -> Self {
        self.works_without_keys = !has_keys && pad.number().is_some();
        if has_keys || self.works_without_keys {
            with_devices(|devices| {
                devices.players.join(node, pad);
                self.pads = devices.players.pads_of(node).unwrap_or(self.pads);
            });
        }
        self
    }

    /// Hears only the pad of the player that `node` is, or is a part of. For any other node, every pad.
    pub fn for_player(mut self, graph: &Graph, node: Handle<Node>) -> Self {
        let parent = |&node: &Handle<Node>| Some(graph.try_get_node(node).ok()?.parent());
        let mut lineage = std::iter::successors(Some(node), parent);
        let pads = with_devices(|devices| lineage.find_map(|it| devices.players.pads_of(it)));
        self.pads = pads.unwrap_or(PadFilter::All);
        self
    }

    /// Whether `key` or the action's button went down since the last tick. It may be up again.
    /// With no key set, the button is off too.
    pub fn pressed(self, action: InputAction, key: &KeyBinding) -> bool {
        self.press_count(action, key) > 0
    }

    /// How often that happened: in a slow frame, it may be more than once.
    pub fn press_count(self, action: InputAction, key: &KeyBinding) -> usize {
        self.offer_key(action, key, Claim::Usual);
        self.key_presses(key) + self.button_presses(action, key)
    }

    /// Whether `key` or the action's button is down. With no key set, the button is off too.
    pub fn held(self, action: InputAction, key: &KeyBinding) -> bool {
        self.offer_key(action, key, Claim::Usual);
        let button = action.button().filter(|_| self.is_on(key));
        let holds = |pad: &PadReader| button.is_some_and(|it| pad.state.buttons.contains(&it));
        self.is_down(key) || self.read_pads(|devices| devices.readers(self.pads).any(holds))
    }

    /// The right stick: rightward and upward, and no longer than 1.
    pub fn look_stick(self) -> Vector2<f32> {
        self.offer(Offer::new(
            InputAction::Look,
            &KeyBinding::NotSet,
            Claim::Usual,
        ));
        self.sum_of_pads(PadState::look).cap_magnitude(1.0)
    }

    /// How far a finger dragged the view since the last tick: rightward and downward, in mouse steps.
    pub fn look_drag(self) -> Vector2<f32> {
        if self.takes_touch() {
            with_devices(|devices| devices.drag)
        } else {
            Vector2::zeros()
        }
    }

    /// The touch screen is the first player's.
    pub(crate) fn takes_touch(self) -> bool {
        self.pads.accepts(0)
    }

    /// The device that the player used last.
    pub fn device(self) -> Device {
        last_device()
    }

    /// The name of the action's keys or button, on the device that was used last. `None` if no
    /// script listens for the action, and on a touch screen, whose controls carry their own names.
    pub fn hint(self, action: InputAction) -> Option<String> {
        let offer = with_devices(|devices| devices.offers.best(action).cloned())?;
        name_on_last_device(action, || offer.key_names())
    }

    /// The left stick and the D-pad: rightward and upward, and no longer than 1.
    pub(crate) fn move_stick(self) -> Vector2<f32> {
        self.sum_of_pads(PadState::movement).cap_magnitude(1.0)
    }

    /// From -1 for the left trigger to 1 for the right.
    pub(crate) fn pedals(self) -> f32 {
        self.sum_of_pads(PadState::pedals).clamp(-1.0, 1.0)
    }

    /// Like [`Self::pressed`], for a key that may have to share its button: only the key with the
    /// strongest claim has it.
    pub(crate) fn pressed_shared(
        self,
        action: InputAction,
        key: &KeyBinding,
        claim: Claim,
    ) -> bool {
        self.offer_key(action, key, claim);
        let is_own = |best: &Offer| best.keys[0] == *key || action != InputAction::Use;
        let has_button = with_devices(|devices| devices.offers.best(action).is_none_or(is_own));
        self.was_pressed(key) || (has_button && self.button_presses(action, key) > 0)
    }

    /// For keys that the screen names, which go by what is printed on them: see [`key_name`].
    /// Gives the index of the control for each press since the last tick. It offers none of them.
    pub(crate) fn named_presses(self, controls: &[(InputAction, &KeyBinding)]) -> Vec<usize> {
        let mut pressed = Vec::new();
        for press in self.presses() {
            for (index, (_, key)) in controls.iter().enumerate() {
                if with_keyboard(|keyboard| keyboard.layout.matches(key, press)) {
                    pressed.push(index);
                }
            }
        }
        if !pressed.is_empty() && self.is_typing() {
            pressed.clear();
        }
        for (index, (action, key)) in controls.iter().enumerate() {
            pressed.extend(std::iter::repeat_n(
                index,
                self.button_presses(*action, key),
            ));
        }
        pressed
    }

    /// Each press since the last tick, in order, for working a panel. The arrow keys count as the
    /// D-pad, Enter as the button that confirms, and Page Up and Page Down as the shoulder buttons.
    pub(crate) fn menu_presses(self) -> Vec<PadButton> {
        let as_button = |press: KeyPress| match press.place {
            KeyCode::ArrowUp => Some(PadButton::Up),
            KeyCode::ArrowDown => Some(PadButton::Down),
            KeyCode::ArrowLeft => Some(PadButton::Left),
            KeyCode::ArrowRight => Some(PadButton::Right),
            KeyCode::PageUp => Some(PadButton::LeftShoulder),
            KeyCode::PageDown => Some(PadButton::RightShoulder),
            KeyCode::Enter | KeyCode::NumpadEnter => InputAction::Confirm.button(),
            _ => None,
        };
        let keys = self.presses().into_iter().filter_map(as_button);
        let mut presses: Vec<PadButton> = keys.filter(|_| !self.is_typing()).collect();
        if last_device() != Device::Touch {
            self.read_pads(|devices| {
                presses.extend(devices.readers(self.pads).flat_map(|pad| &pad.presses));
            });
        }
        presses
    }

    /// Says that a script listens for an action in this tick.
    pub(crate) fn offer(self, offer: Offer) {
        if self.pads != PadFilter::Nothing {
            with_devices(|devices| devices.offers.add(offer));
        }
    }

    /// The same for an action with one key, if it is on.
    pub(crate) fn offer_key(self, action: InputAction, key: &KeyBinding, claim: Claim) {
        if self.is_on(key) {
            self.offer(Offer::new(action, key, claim));
        }
    }

    /// Whether the stick or button that goes with `key` works.
    pub(crate) fn is_on(self, key: &KeyBinding) -> bool {
        self.works_without_keys || *key != KeyBinding::NotSet
    }

    /// Whether the key in the binding's place is held.
    pub(crate) fn is_down(self, binding: &KeyBinding) -> bool {
        let is_down = |key| with_keyboard(|keyboard| keyboard.is_down(key, self.engine_state));
        place_of(binding).is_some_and(is_down) && !self.is_typing()
    }

    /// Whether the key in the binding's place went down since the last tick. It may be up again.
    pub fn was_pressed(self, binding: &KeyBinding) -> bool {
        self.key_presses(binding) > 0
    }

    fn key_presses(self, binding: &KeyBinding) -> usize {
        let place = place_of(binding);
        let counts = |press: &&KeyPress| Some(press.place) == place && !self.is_typing();
        self.presses().iter().filter(counts).count()
    }

    fn button_presses(self, action: InputAction, key: &KeyBinding) -> usize {
        let button = action.button().filter(|_| self.is_on(key));
        self.read_pads(|devices| {
            let presses = devices.readers(self.pads).flat_map(|pad| &pad.presses);
            presses.filter(|&&press| Some(press) == button).count()
        })
    }

    fn sum_of_pads<T: std::iter::Sum>(self, part: fn(&PadState) -> T) -> T {
        self.read_pads(|devices| devices.readers(self.pads).map(|it| part(&it.state)).sum())
    }

    /// An engine with no window, such as a server, hears no real pad.
    fn read_pads<R>(self, read: impl FnOnce(&Devices) -> R) -> R {
        with_devices(|devices| {
            if matches!(self.graphics, GraphicsContext::Initialized(_)) {
                devices.open_driver();
            }
            read(devices)
        })
    }

    fn presses(self) -> Vec<KeyPress> {
        with_keyboard(|keyboard| keyboard.presses(self.engine_state, self.elapsed_time))
    }

    /// The engine's input state knows nothing of the keyboard focus.
    pub(crate) fn is_typing(self) -> bool {
        let widgets = self.interfaces.iter().flat_map(|ui| ui.nodes().iter());
        let mut boxes = widgets.filter_map(|widget| widget.cast::<TextBox>());
        boxes.any(|text| text.has_focus && text.is_globally_visible())
    }
}

/// Hands an event to the devices. Hearing the same event again changes nothing.
pub(crate) fn hear_event(event: &Event<()>, engine_state: &InputState, elapsed_time: f32) {
    with_keyboard(|keyboard| keyboard.hear(event, engine_state, elapsed_time));
    with_devices(|devices| devices.hear(event));
}

/// Call once a tick, from the plugin.
pub(crate) fn begin_input_tick(elapsed_time: f32) {
    with_devices(|devices| devices.catch_up_for_plugin(elapsed_time));
}

pub(crate) fn last_device() -> Device {
    with_devices(|devices| devices.last_used)
}

/// Whether a script listened for the action in the last tick.
pub(crate) fn is_offered(action: InputAction) -> bool {
    with_devices(|devices| devices.offers.best(action).is_some())
}

/// The name of `key`, or of the action's button if a pad was used last. `None` if there is none.
pub(crate) fn control_name(action: InputAction, key: &KeyBinding) -> Option<String> {
    name_on_last_device(action, || key_name(key)).filter(|_| *key != KeyBinding::NotSet)
}

fn name_on_last_device(
    action: InputAction,
    key_names: impl FnOnce() -> Option<String>,
) -> Option<String> {
    match last_device() {
        Device::Keyboard => key_names(),
        Device::Gamepad => Some(action.name_on(with_devices(|it| it.brand)).to_owned()),
        Device::Touch => None,
    }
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
