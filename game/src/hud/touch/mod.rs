//! The touch controls: a stick, buttons, a drag that orbits, and taps on the panels.
//!
//! They only listen, so the game gets every touch as well. Each is shown only while a script
//! listens for its action.

mod layout;
mod view;

use super::{
    focus::{click, is_button, visible_widgets},
    overlay::{HudLayer, Screen},
    widgets::SeekBar,
};
use crate::world::{hear_touch, last_device, Device, InputAction, PadState};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    event::{Touch, TouchPhase, WindowEvent},
    gui::{scroll_bar::ScrollBar, UiContainer, UiNode, UserInterface},
};
use layout::{TouchLayout, STICK_RADIUS};
use view::TouchView;

/// Mouse steps for an ordinary pixel: a swipe across a phone turns the view about half way round.
const DRAG_GAIN: f32 = 2.0;

/// What a finger does is settled by where it lands.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick {
        middle: Vector2<f32>,
    },
    Button(InputAction),
    Look,
    /// Presses a panel's button, if it is lifted there.
    Tap(Handle<UiNode>),
}

struct Finger {
    id: u64,
    place: Vector2<f32>,
    role: Role,
}

#[derive(Default)]
pub(super) struct TouchControls {
    fingers: Vec<Finger>,
    /// With the interface that it was built in.
    view: Option<(Handle<UserInterface>, TouchView)>,
    pub is_menu_open: bool,
}

impl TouchControls {
    pub fn hear(
        &mut self,
        event: &WindowEvent,
        screen: Screen,
        overlay: &HudLayer,
        uis: &UiContainer,
    ) {
        let layout = TouchLayout::new(screen, self.is_menu_open);
        let mut drag = Vector2::zeros();
        match event {
            WindowEvent::Touch(touch) => drag = self.follow(touch, layout, overlay, uis),
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => self.fingers.clear(),
            _ => return,
        }
        hear_touch(self.as_pad(layout), drag * DRAG_GAIN / screen.density);
    }

    /// Returns whether any control is shown.
    pub fn show(&mut self, screen: Screen, overlay: &mut HudLayer, uis: &mut UiContainer) -> bool {
        let layout = TouchLayout::new(screen, self.is_menu_open);
        let is_shown = last_device() == Device::Touch && !layout.is_empty();
        if is_shown {
            overlay.open(uis);
        }
        let thumb = self.thumb(layout);
        self.view.take_if(|(home, _)| *home != overlay.handle);
        let Ok(ui) = uis.try_get_mut(overlay.handle) else {
            return false;
        };
        if is_shown {
            let build = || (overlay.handle, TouchView::build(&mut ui.build_ctx()));
            let (_, view) = self.view.get_or_insert_with(build);
            let is_held = |action| {
                self.fingers
                    .iter()
                    .any(|it| it.role == Role::Button(action))
            };
            view.show(layout, thumb, is_held, ui);
        } else if let Some((_, view)) = &mut self.view {
            view.hide(ui);
        }
        is_shown
    }

    /// Returns how far the touch drags the view.
    fn follow(
        &mut self,
        touch: &Touch,
        layout: TouchLayout,
        overlay: &HudLayer,
        uis: &UiContainer,
    ) -> Vector2<f32> {
        let id = touch.id;
        let place = Vector2::new(touch.location.x as f32, touch.location.y as f32);
        let known = self.fingers.iter().position(|finger| finger.id == id);
        let known = known.map(|index| self.fingers.remove(index));
        match (touch.phase, known) {
            (TouchPhase::Started, _) => {
                let role = self.role_at(place, layout, overlay, uis);
                self.fingers
                    .extend(role.map(|role| Finger { id, place, role }));
            }
            (TouchPhase::Moved, Some(finger)) => {
                self.fingers.push(Finger { place, ..finger });
                if finger.role == Role::Look {
                    return place - finger.place;
                }
            }
            (TouchPhase::Ended, Some(finger)) => {
                if let (Role::Tap(button), Some(ui)) = (finger.role, overlay.get(uis)) {
                    if panel_control_at(place, layout, ui) == Some(button) {
                        click(button, ui);
                    }
                }
            }
            _ => {}
        }
        Vector2::zeros()
    }

    /// `None` for a finger that is left to an interface, or that has nothing to do.
    fn role_at(
        &self,
        place: Vector2<f32>,
        layout: TouchLayout,
        overlay: &HudLayer,
        uis: &UiContainer,
    ) -> Option<Role> {
        let mut others = uis.pair_iter().filter(|(ui, _)| *ui != overlay.handle);
        if others.any(|(_, ui)| takes_input_at(place, ui)) {
            return None;
        }
        if let Some(ui) = overlay.get(uis) {
            if let Some(control) = panel_control_at(place, layout, ui) {
                return is_button(control, ui).then_some(Role::Tap(control));
            }
        }
        if let Some(action) = layout.button_at(place) {
            return Some(Role::Button(action));
        }
        if layout.is_in_stick_area(place) && self.thumb(layout).is_none() {
            return Some(Role::Stick { middle: place });
        }
        let is_looking = self.fingers.iter().any(|it| it.role == Role::Look);
        (!is_looking).then_some(Role::Look)
    }

    /// The middle of the stick and of its knob, while a thumb is on it.
    fn thumb(&self, layout: TouchLayout) -> Option<[Vector2<f32>; 2]> {
        self.fingers.iter().find_map(|finger| {
            let Role::Stick { middle } = finger.role else {
                return None;
            };
            let push = (finger.place - middle).cap_magnitude(STICK_RADIUS * layout.scale);
            Some([middle, middle + push])
        })
    }

    fn as_pad(&self, layout: TouchLayout) -> PadState {
        let [middle, knob] = self.thumb(layout).unwrap_or_default();
        let tilt = (knob - middle) / (STICK_RADIUS * layout.scale);
        let held = self.fingers.iter().filter_map(|finger| match finger.role {
            Role::Button(action) => action.button(),
            _ => None,
        });
        PadState {
            left_stick: Vector2::new(tilt.x, -tilt.y),
            buttons: held.collect(),
            ..PadState::default()
        }
    }
}

/// The panels' button or seek bar that a finger at `place` is meant for.
fn panel_control_at(
    place: Vector2<f32>,
    layout: TouchLayout,
    ui: &UserInterface,
) -> Option<Handle<UiNode>> {
    let is_control =
        |&widget: &Handle<UiNode>| is_button(widget, ui) || ui[widget].name() == SeekBar::NAME;
    let controls = visible_widgets(ui.root(), ui).filter(is_control);
    layout.nearest(controls.map(|control| {
        let bounds = ui[control].screen_bounds();
        let miss = (place - bounds.center()).abs() - bounds.size / 2.0;
        (control, miss.max())
    }))
}

/// Whether the game has a button, a text box or the like at `place`. A picture or a text is neither.
fn takes_input_at(place: Vector2<f32>, ui: &UserInterface) -> bool {
    ui.nodes().iter().any(|widget| {
        let takes_input = widget.accepts_input || widget.cast::<ScrollBar>().is_some();
        takes_input && widget.is_globally_visible() && widget.screen_bounds().contains(place)
    })
}
