//! Works the panels' buttons without a mouse. It finds them in the interface, so a new button needs no code here.

use super::readout::Readout;
use crate::world::{last_device, Device, InputAction, PadButton};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        button::{Button, ButtonMessage},
        decorator::DecoratorMessage,
        message::{MessageDirection, UiMessage},
        UiNode, UserInterface,
    },
};

/// A player who crosses the line is still steering and jumping for this many seconds.
const SETTLING_SECONDS: f32 = 0.6;
/// The buttons that have the focus first: at the results, and in a replay.
const FIRST_CHOICES: [&str; 2] = ["Retry", "Pause"];
/// How much worse it is for the next button to lie to one side than further on.
const SIDEWAYS_COST: f32 = 3.0;
/// The flag of a click that [`click`] made.
const OWN_CLICK: u64 = 1;

/// Whether the keys and the pad are free to work the panels. Of several panels, the last here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MenuState {
    /// There is no race, and the player is moving about.
    #[default]
    Idle,
    /// The results or a replay.
    Open,
    /// Only the card's buttons can be reached, and none has the focus at first.
    Countdown,
    Racing,
}

impl MenuState {
    pub fn of(readout: &Readout) -> Self {
        if readout.results.is_some() || readout.is_replay {
            Self::Open
        } else if !readout.countdown.is_empty() {
            Self::Countdown
        } else if readout.lap.is_empty() {
            Self::Idle
        } else {
            Self::Racing
        }
    }
}

/// The button that Confirm presses. It is not the interface's own focus, where Space would press it too.
#[derive(Default)]
pub(super) struct Focus {
    button: Handle<UiNode>,
    state: MenuState,
    seconds_in_state: f32,
}

impl Focus {
    /// `area` is the widget whose buttons can be reached. Returns the presses that it had no use for.
    pub fn update(
        &mut self,
        state: MenuState,
        mut presses: Vec<PadButton>,
        area: Option<Handle<UiNode>>,
        dt: f32,
        ui: &UserInterface,
    ) -> Vec<PadButton> {
        self.seconds_in_state += dt;
        if std::mem::replace(&mut self.state, state) != state {
            self.seconds_in_state = 0.0;
            self.move_to(Handle::NONE, ui);
        }
        let is_settling = state == MenuState::Open && self.seconds_in_state < SETTLING_SECONDS;
        let Some(area) = area.filter(|_| !is_settling) else {
            return presses;
        };
        let buttons: Vec<Handle<UiNode>> = visible_widgets(area, ui)
            .filter(|&widget| is_button(widget, ui))
            .collect();
        if !buttons.contains(&self.button) || last_device() == Device::Touch {
            self.move_to(Handle::NONE, ui);
        }
        // With keys it waits for an arrow, since Enter may be meant for the game's own menu.
        if self.button.is_none() && state == MenuState::Open && last_device() == Device::Gamepad {
            self.move_to(first_choice(&buttons, ui), ui);
        }
        presses.retain(|&press| !self.obey(press, &buttons, ui));
        presses
    }

    /// Returns whether the press was one for the focus.
    fn obey(&mut self, press: PadButton, buttons: &[Handle<UiNode>], ui: &UserInterface) -> bool {
        let direction = press.direction();
        if Some(press) == InputAction::Confirm.button() {
            if self.button.is_some() {
                click(self.button, ui);
            }
        } else if direction == Vector2::zeros() {
            return false;
        } else if self.button.is_none() {
            self.move_to(first_choice(buttons, ui), ui);
        } else {
            let on_screen = Vector2::new(direction.x, -direction.y);
            let next = neighbour(self.button, on_screen, buttons, ui);
            self.move_to(next.unwrap_or(self.button), ui);
        }
        true
    }

    fn move_to(&mut self, button: Handle<UiNode>, ui: &UserInterface) {
        let before = std::mem::replace(&mut self.button, button);
        if before == button {
            return;
        }
        for (handle, is_lit) in [(before, false), (button, true)] {
            let widget = ui.try_get_node(handle).ok();
            if let Some(button) = widget.and_then(|it| it.cast::<Button>()) {
                ui.send(*button.decorator, DecoratorMessage::Select(is_lit));
            }
        }
    }
}

/// Presses a button, as the mouse would.
pub(super) fn click(button: Handle<UiNode>, ui: &UserInterface) {
    let message = UiMessage::with_data(ButtonMessage::Click)
        .with_destination(button)
        .with_direction(MessageDirection::FromWidget)
        .with_flags(OWN_CLICK);
    ui.send_message(message);
}

/// The interface takes all fingers for one pointer: it misses a tap beside a held stick, and clicks
/// where a drag ends. So the touch controls make the clicks, and the interface's own are dropped.
pub(super) fn is_stray_click(message: &UiMessage) -> bool {
    let is_click = message.data() == Some(&ButtonMessage::Click);
    is_click && !message.has_flags(OWN_CLICK) && last_device() == Device::Touch
}

pub(super) fn is_button(widget: Handle<UiNode>, ui: &UserInterface) -> bool {
    ui[widget].cast::<Button>().is_some()
}

pub(super) fn visible_widgets(
    area: Handle<UiNode>,
    ui: &UserInterface,
) -> impl Iterator<Item = Handle<UiNode>> + '_ {
    let shown = ui.traverse_iter(area);
    let shown = shown.filter(|(_, widget)| widget.is_globally_visible());
    shown.map(|(handle, _)| handle)
}

/// With none of the usual ones, the top left button.
fn first_choice(buttons: &[Handle<UiNode>], ui: &UserInterface) -> Handle<UiNode> {
    let rank = |&button: &Handle<UiNode>| {
        let usual = FIRST_CHOICES.iter().position(|it| *it == ui[button].name());
        let corner = ui[button].screen_bounds().position;
        (
            usual.unwrap_or(usize::MAX),
            corner.y as i32,
            corner.x as i32,
        )
    };
    buttons.iter().copied().min_by_key(rank).unwrap_or_default()
}

/// The nearest button that lies wholly beyond the middle of `from`, in `direction`.
fn neighbour(
    from: Handle<UiNode>,
    direction: Vector2<f32>,
    buttons: &[Handle<UiNode>],
    ui: &UserInterface,
) -> Option<Handle<UiNode>> {
    let start = ui[from].screen_bounds().center();
    let costs = buttons.iter().filter_map(|&button| {
        let bounds = ui[button].screen_bounds();
        let offset = bounds.center() - start;
        let gap = (offset.abs() - bounds.size / 2.0).sup(&Vector2::zeros());
        let ahead = gap.dot(&direction.abs());
        let aside = gap.sum() - ahead;
        let is_beyond = ahead > 0.0 && offset.dot(&direction) > 0.0;
        is_beyond.then_some((button, ahead + aside * SIDEWAYS_COST))
    });
    let nearest = costs.min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map(|(button, _)| button)
}
