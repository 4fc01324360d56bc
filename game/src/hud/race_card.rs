//! What one script shows in the middle of the window: the countdown, the results and the rivals.

use super::{
    readout::{ButtonAction, Readout},
    results::LAP_LINES,
    rival_list::RivalList,
    widgets::{plate, stack, KeyButton, Label, OptionalWidget, PLATE},
    wording::{TextLine, NOTICE, QUIET},
};
use crate::ghost::GhostCommand;
use fyrox::{
    core::pool::Handle,
    gui::{
        message::UiMessage, stack_panel::StackPanelMessage, widget::WidgetBuilder, BuildContext,
        Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

const WIDTH: f32 = 280.0;
const PADDING: f32 = 10.0;

pub(super) struct RaceCard {
    pub root: Handle<UiNode>,
    pub rivals: RivalList,
    /// The rivals are beside the results in a wide window, and otherwise below.
    orientation: Orientation,
    countdown: Label,
    countdown_plate: OptionalWidget,
    results_plate: OptionalWidget,
    title: Label,
    heading: Label,
    total: Label,
    medal: Label,
    next_medal: Label,
    record: Label,
    versus: Label,
    unsaved: Label,
    laps: [Label; LAP_LINES],
    keys: [KeyButton; 2],
    actions: Option<[ButtonAction; 2]>,
}

impl RaceCard {
    pub fn build(context: &mut BuildContext) -> Self {
        let mut label = |name, size| Label::centred(name, size, context);
        let countdown = label("Countdown", 64.0);
        let title = label("Racer", 14.0);
        let heading = label("Heading", 17.0);
        let total = label("Race time", 38.0);
        let medal = label("Medal", 26.0);
        let next_medal = label("Next medal", 15.0);
        let record = label("Race record", 15.0);
        let versus = label("Versus", 17.0);
        let unsaved = label("Unsaved", 15.0);
        let laps = std::array::from_fn(|_| label("Lap time", 15.0));
        let keys = ["Retry", "Watch Replay"].map(|name| KeyButton::new(name, WIDTH / 2.0, context));
        let rivals = RivalList::build(WIDTH, PADDING, context);

        let across = Orientation::Horizontal;
        let down = Orientation::Vertical;
        let spaced = |margin| WidgetBuilder::new().with_margin(Thickness::uniform(margin));
        let summary = [
            &title,
            &heading,
            &total,
            &medal,
            &next_medal,
            &record,
            &versus,
            &unsaved,
        ];
        let summary = stack(spaced(0.0), down, summary.map(|it| it.handle), context);
        let list = stack(spaced(6.0), down, laps.iter().map(|it| it.handle), context);
        let buttons = stack(
            spaced(0.0),
            across,
            keys.iter().map(|it| it.handle),
            context,
        );
        let column = stack(
            spaced(PADDING).with_width(WIDTH),
            down,
            [summary, list, buttons],
            context,
        );
        let number = stack(
            spaced(6.0).with_width(130.0),
            down,
            [countdown.handle],
            context,
        );
        let [countdown_plate, results_plate] = [number, column].map(|content| {
            let hidden = spaced(6.0)
                .with_visibility(false)
                .with_vertical_alignment(VerticalAlignment::Top)
                .with_child(content);
            OptionalWidget::new(plate(hidden, PLATE, 8.0).build(context).to_base(), false)
        });
        let root = WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center);
        Self {
            root: stack(
                root,
                down,
                [
                    countdown_plate.handle,
                    results_plate.handle,
                    rivals.plate.handle,
                ],
                context,
            ),
            rivals,
            orientation: down,
            countdown,
            countdown_plate,
            results_plate,
            title,
            heading,
            total,
            medal,
            next_medal,
            record,
            versus,
            unsaved,
            laps,
            keys,
            actions: None,
        }
    }

    pub fn show(&mut self, title: &str, readout: &Readout, ui: &UserInterface) {
        self.countdown_plate.show(!readout.countdown.is_empty(), ui);
        self.countdown
            .show(TextLine::new(&readout.countdown, NOTICE), ui);
        self.results_plate.show(readout.results.is_some(), ui);
        self.actions = readout.results.as_ref().map(|_| readout.actions.clone());
        let choices = readout.results.as_ref().and(readout.choices.as_ref());
        self.rivals.show(choices, ui);
        let Some(results) = &readout.results else {
            return;
        };
        self.arrange(ui);
        self.title.show(TextLine::new(title, QUIET), ui);
        for (label, line) in [
            (&mut self.heading, &results.heading),
            (&mut self.total, &results.total),
            (&mut self.medal, &results.medal),
            (&mut self.next_medal, &results.next_medal),
            (&mut self.record, &results.record),
            (&mut self.versus, &results.versus),
            (&mut self.unsaved, &readout.unsaved),
        ] {
            label.show(line.clone(), ui);
        }
        for (index, label) in self.laps.iter_mut().enumerate() {
            label.show(results.laps.get(index).cloned().unwrap_or_default(), ui);
        }
        let [retry, watch] = &readout.actions;
        self.keys[0].show(&retry.label, true, ui);
        self.keys[1].show(&watch.label, results.has_replay, ui);
    }

    /// What the player asked for with this message, if it is one of this card's.
    pub fn command(&self, message: &UiMessage) -> Option<GhostCommand> {
        let pressed = self.keys.iter().position(|key| key.is_clicked(message))?;
        Some(self.actions.as_ref()?[pressed].command.clone())
    }

    fn arrange(&mut self, ui: &UserInterface) {
        let window = ui.screen_size();
        let orientation = if window.x > window.y {
            Orientation::Horizontal
        } else {
            Orientation::Vertical
        };
        if std::mem::replace(&mut self.orientation, orientation) != orientation {
            ui.send(self.root, StackPanelMessage::Orientation(orientation));
        }
    }
}
