//! One gamepad's sticks and buttons. The touch controls are one more such pad.

use fyrox::core::algebra::Vector2;

/// A worn stick rests this far from its centre, and may reach no further out than [`FULL_TILT`].
const DEAD_ZONE: f32 = 0.2;
const FULL_TILT: f32 = 0.95;
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// In a menu the left stick presses the D-pad at this tilt, and lets go of it at half as much.
const MENU_TILT: f32 = 0.6;

/// A button, by its place on the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its place")]
pub enum PadButton {
    South,
    West,
    North,
    Select,
    Start,
    RightStick,
    LeftShoulder,
    RightShoulder,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    const D_PAD: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Rightward and upward. Zero for a button that is not on the D-pad.
    pub(crate) fn direction(self) -> Vector2<f32> {
        match self {
            Self::Up => Vector2::y(),
            Self::Down => -Vector2::y(),
            Self::Left => -Vector2::x(),
            Self::Right => Vector2::x(),
            _ => Vector2::zeros(),
        }
    }
}

/// Whose names are printed on the buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is a brand's name")]
pub enum PadBrand {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// A gamepad at one moment, with no dead zones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadState {
    /// Rightward and upward, each from -1 to 1.
    pub left_stick: Vector2<f32>,
    /// The same.
    pub right_stick: Vector2<f32>,
    /// From 0 to 1.
    pub left_trigger: f32,
    /// The same.
    pub right_trigger: f32,
    /// The buttons that are down.
    pub buttons: Vec<PadButton>,
    /// Whose pad it is.
    pub brand: PadBrand,
}

impl PadState {
    /// The left stick and the D-pad together.
    pub(super) fn movement(&self) -> Vector2<f32> {
        let d_pad: Vector2<f32> = self.buttons.iter().map(|it| it.direction()).sum();
        (tilt(self.left_stick) + d_pad).cap_magnitude(1.0)
    }

    /// The tilt is squared, so that a small one aims finely.
    pub(super) fn look(&self) -> Vector2<f32> {
        let tilt = tilt(self.right_stick);
        tilt * tilt.norm()
    }

    /// From -1 for the left trigger to 1 for the right.
    pub(super) fn pedals(&self) -> f32 {
        let pull = |trigger: f32| ramp(trigger, TRIGGER_DEAD_ZONE);
        pull(self.right_trigger) - pull(self.left_trigger)
    }
}

/// A pad, and its presses since the last tick.
#[derive(Debug, Default)]
pub(super) struct PadReader {
    pub state: PadState,
    /// For this tick. A button may be up again by now.
    pub presses: Vec<PadButton>,
    next_presses: Vec<PadButton>,
    /// The button of the D-pad that the left stick is holding down.
    lean: Option<PadButton>,
}

impl PadReader {
    /// Returns whether the change shows a hand on the pad. Noise within the dead zones does not.
    pub fn hear(&mut self, state: PadState) -> bool {
        let presses_before = self.next_presses.len();
        let is_new = |button: &&PadButton| !self.state.buttons.contains(button);
        self.next_presses
            .extend(state.buttons.iter().filter(is_new));

        let along = |button: PadButton| button.direction().dot(&state.left_stick);
        self.lean = self.lean.filter(|&lean| along(lean) > MENU_TILT / 2.0);
        if self.lean.is_none() {
            let leans = PadButton::D_PAD.into_iter();
            let leans = leans.filter(|&button| along(button) > MENU_TILT);
            self.lean = leans.max_by(|&a, &b| along(a).total_cmp(&along(b)));
            self.next_presses.extend(self.lean);
        }

        let push = |pad: &PadState| pad.movement().norm() + pad.look().norm() + pad.pedals().abs();
        let is_pushed_further = push(&state) > push(&self.state);
        self.state = state;
        is_pushed_further || self.next_presses.len() > presses_before
    }

    pub fn begin_tick(&mut self) {
        self.presses.clear();
        self.presses.append(&mut self.next_presses);
    }
}

/// The stick with a round dead zone, which keeps its direction true.
fn tilt(stick: Vector2<f32>) -> Vector2<f32> {
    match ramp(stick.norm(), DEAD_ZONE) {
        0.0 => Vector2::zeros(),
        length => stick.normalize() * length,
    }
}

/// Rises evenly from 0 at the edge of the dead zone to 1.
fn ramp(value: f32, dead_zone: f32) -> f32 {
    if value.is_finite() {
        ((value - dead_zone) / (FULL_TILT - dead_zone)).clamp(0.0, 1.0)
    } else {
        0.0
    }
}
