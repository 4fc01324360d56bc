//! Real gamepads, through gilrs.

use super::pad::{PadBrand, PadButton, PadState};
use fyrox::core::{algebra::Vector2, log::Log};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};

const BUTTONS: [(Button, PadButton); 12] = [
    (Button::South, PadButton::South),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::RightThumb, PadButton::RightStick),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];
/// USB vendor ids.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

/// Holds nothing on a system that has no gamepads to offer.
pub(super) struct PadDriver(Option<Gilrs>);

impl PadDriver {
    pub fn open() -> Self {
        match GilrsBuilder::new().with_force_feedback(false).build() {
            Ok(gilrs) => Self(Some(gilrs)),
            Err(error) => {
                Log::warn(format!("motionkit: gamepads cannot be read. {error}"));
                Self(None)
            }
        }
    }

    /// The pad that changed next, and its state after that change: `None` if it was pulled out.
    pub fn next_change(&mut self) -> Option<(usize, Option<PadState>)> {
        let gilrs = self.0.as_mut()?;
        let event = gilrs.next_event()?;
        let is_plugged_in = event.event != EventType::Disconnected;
        let state = is_plugged_in.then(|| read(gilrs.gamepad(event.id)));
        Some((event.id.into(), state))
    }
}

fn read(pad: Gamepad) -> PadState {
    let stick = |x: Axis, y: Axis| Vector2::new(pad.value(x), pad.value(y));
    let pull = |trigger: Button| pad.button_data(trigger).map_or(0.0, |it| it.value());
    let down = BUTTONS.iter().filter(|(button, _)| pad.is_pressed(*button));
    PadState {
        left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
        right_stick: stick(Axis::RightStickX, Axis::RightStickY),
        left_trigger: pull(Button::LeftTrigger2),
        right_trigger: pull(Button::RightTrigger2),
        buttons: down.map(|(_, button)| *button).collect(),
        brand: match pad.vendor_id() {
            Some(SONY) => PadBrand::PlayStation,
            Some(NINTENDO) => PadBrand::Nintendo,
            _ => PadBrand::Xbox,
        },
    }
}
