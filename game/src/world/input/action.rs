//! What a player can ask for, and which button of a gamepad stands for it.

use super::pad::{PadBrand, PadButton};
use fyrox::gui::{key::KeyBinding, message::KeyCode};

/// Something that a player does, with whichever device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputAction {
    /// Walking or rolling: the left stick, the D-pad, or the stick on a touch screen.
    Move,
    /// The same for a vehicle, with the triggers as pedals.
    Drive,
    /// Orbiting the camera: the right stick, or a drag on a touch screen.
    Look,
    /// The bottom face button: A on an Xbox pad.
    Jump,
    /// The left face button: X on an Xbox pad.
    Use,
    /// The top face button: Y on an Xbox pad.
    Retry,
    /// Back, or Select.
    Replay,
    /// Start.
    Pause,
    /// Presses a panel's button: the bottom face button.
    Confirm,
    /// A click of the right stick.
    Recentre,
    /// Picks the next rival: the right shoulder button.
    NextRival,
}

impl InputAction {
    /// What a Trigger's key stands for on other devices.
    pub(crate) fn of_key(key: &KeyBinding) -> Self {
        match key {
            KeyBinding::Some(KeyCode::Space) => Self::Jump,
            KeyBinding::Some(KeyCode::KeyR) => Self::Retry,
            KeyBinding::Some(KeyCode::Escape) => Self::Pause,
            _ => Self::Use,
        }
    }

    /// `None` for the actions of the sticks.
    pub(crate) fn button(self) -> Option<PadButton> {
        match self {
            Self::Move | Self::Drive | Self::Look => None,
            Self::Jump | Self::Confirm => Some(PadButton::South),
            Self::Use => Some(PadButton::West),
            Self::Retry => Some(PadButton::North),
            Self::Replay => Some(PadButton::Select),
            Self::Pause => Some(PadButton::Start),
            Self::NextRival => Some(PadButton::RightShoulder),
            Self::Recentre => Some(PadButton::RightStick),
        }
    }

    /// What a player would call its stick or button.
    pub(super) fn name_on(self, brand: PadBrand) -> &'static str {
        let [xbox, playstation, nintendo] = match self {
            Self::Move => ["Left stick"; 3],
            Self::Drive => ["Left stick and triggers"; 3],
            Self::Look => ["Right stick"; 3],
            Self::Jump | Self::Confirm => ["A", "Cross", "B"],
            Self::Use => ["X", "Square", "Y"],
            Self::Retry => ["Y", "Triangle", "X"],
            Self::Replay => ["Back", "Share", "Minus"],
            Self::Pause => ["Start", "Options", "Plus"],
            Self::NextRival => ["RB", "R1", "R"],
            Self::Recentre => ["Right stick click", "R3", "Right stick click"],
        };
        match brand {
            PadBrand::Xbox => xbox,
            PadBrand::PlayStation => playstation,
            PadBrand::Nintendo => nintendo,
        }
    }
}
