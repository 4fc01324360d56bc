//! Where the touch controls are. Places are in the screen's own pixels, from its top left corner.

use crate::{
    hud::overlay::Screen,
    world::{is_offered, InputAction},
};
use fyrox::core::algebra::Vector2;

/// Sizes are in ordinary pixels. They shrink in a window whose shorter side is less than this.
const FULL_SIDE: f32 = 340.0;
pub(super) const STICK_RADIUS: f32 = 56.0;
/// From the bottom left corner to the middle of the stick, while no thumb is on it.
const STICK_INSET: f32 = 92.0;
/// A thumb takes the stick anywhere left of this share of the width, and below this share of the height.
const STICK_AREA: Vector2<f32> = Vector2::new(0.5, 0.45);
/// How far a finger may miss a button.
const SLOP: f32 = 10.0;

pub(super) struct TouchButton {
    pub action: InputAction,
    pub label: &'static str,
    pub radius: f32,
    /// From the right edge, and from the top edge or, if it is negative, from the bottom.
    inset: Vector2<f32>,
    /// Whether it stays while the results or a replay are shown.
    stays_in_menus: bool,
}

pub(super) static BUTTONS: [TouchButton; 5] = [
    TouchButton::for_playing(InputAction::Jump, "Jump", 44.0, [76.0, -92.0]),
    TouchButton::for_playing(InputAction::Use, "Use", 32.0, [166.0, -56.0]),
    TouchButton {
        stays_in_menus: true,
        ..TouchButton::for_playing(InputAction::Pause, "Pause", 26.0, [34.0, 34.0])
    },
    TouchButton::for_playing(InputAction::Retry, "Retry", 26.0, [34.0, 98.0]),
    TouchButton::for_playing(InputAction::Recentre, "View", 26.0, [34.0, 162.0]),
];

impl TouchButton {
    const fn for_playing(
        action: InputAction,
        label: &'static str,
        radius: f32,
        inset: [f32; 2],
    ) -> Self {
        Self {
            action,
            label,
            radius,
            inset: Vector2::new(inset[0], inset[1]),
            stays_in_menus: false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct TouchLayout {
    window: Vector2<f32>,
    /// The screen's pixels in an ordinary one.
    pub scale: f32,
    is_menu_open: bool,
}

impl TouchLayout {
    pub fn new(screen: Screen, is_menu_open: bool) -> Self {
        Self {
            window: screen.size,
            scale: screen.density.min(screen.size.min().max(1.0) / FULL_SIDE),
            is_menu_open,
        }
    }

    /// Where the stick rests. `None` if nothing listens to it.
    pub fn stick(self) -> Option<Vector2<f32>> {
        let is_wanted = is_offered(InputAction::Move) || is_offered(InputAction::Drive);
        let inset = STICK_INSET * self.scale;
        (is_wanted && !self.is_menu_open).then(|| Vector2::new(inset, self.window.y - inset))
    }

    /// The button's middle. `None` if nothing listens to it.
    pub fn button(self, button: &TouchButton) -> Option<Vector2<f32>> {
        let inset = button.inset * self.scale;
        let edge = if inset.y < 0.0 { self.window.y } else { 0.0 };
        let is_shown = is_offered(button.action) && (button.stays_in_menus || !self.is_menu_open);
        is_shown.then(|| Vector2::new(self.window.x - inset.x, edge + inset.y))
    }

    pub fn is_empty(self) -> bool {
        self.stick().is_none() && BUTTONS.iter().all(|it| self.button(it).is_none())
    }

    pub fn is_in_stick_area(self, place: Vector2<f32>) -> bool {
        let corner = self.window.component_mul(&STICK_AREA);
        self.stick().is_some() && place.x < corner.x && place.y > corner.y
    }

    pub fn button_at(self, place: Vector2<f32>) -> Option<InputAction> {
        let misses = BUTTONS.iter().filter_map(|button| {
            let miss = (self.button(button)? - place).norm() - button.radius * self.scale;
            Some((button.action, miss))
        });
        self.nearest(misses)
    }

    /// Of things that a finger missed by these distances, the nearest, if it is near enough.
    pub fn nearest<T>(self, misses: impl Iterator<Item = (T, f32)>) -> Option<T> {
        let near = misses.filter(|(_, miss)| *miss <= SLOP * self.scale);
        let nearest = near.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(thing, _)| thing)
    }
}
