//! The built-in panel of one script.

use super::{
    race_card::RaceCard,
    readout::{ButtonAction, Readout, SPLIT_LINES},
    rival_list::{RivalAction, RivalList},
    widgets::{plate, stack, KeyButton, Label, OptionalWidget, SeekBar, PLATE, WIDTH},
    wording::{TextLine, PLAIN, QUIET},
};
use crate::ghost::{GhostCommand, Playback};
use fyrox::{
    core::pool::Handle,
    gui::{
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
};

/// The paces that the speed button goes round.
const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
/// The width of the players' panel while it has no buttons.
const NARROW: f32 = 184.0;

pub(super) struct Panel {
    pub root: Handle<UiNode>,
    pub card: RaceCard,
    plate: OptionalWidget,
    /// Below the plate, before the start. The card has another, for the results.
    rivals: RivalList,
    column: Handle<UiNode>,
    is_narrow: bool,
    title: Label,
    race: Label,
    time: Label,
    gap: Label,
    rival: Label,
    best: Label,
    best_race: Label,
    unsaved: Label,
    splits: [Label; SPLIT_LINES],
    notice: Label,
    buttons: OptionalWidget,
    keys: [KeyButton; 2],
    actions: Option<[ButtonAction; 2]>,
    transport: OptionalWidget,
    pause: KeyButton,
    reverse: KeyButton,
    speed: KeyButton,
    seek: SeekBar,
    /// Watch Best at the start of a race, and Next Racer in a replay.
    watch: KeyButton,
    watch_row: OptionalWidget,
    playback: Option<Playback>,
}

impl Panel {
    pub fn build(context: &mut BuildContext) -> Self {
        let title = Label::new("Title", 14.0, context);
        let race = Label::new("Race", 17.0, context);
        let time = Label::new("Time", 34.0, context);
        let gap = Label::new("Gap", 20.0, context);
        let [rival, best, best_race, unsaved, notice] =
            ["Rival", "Best", "Best race", "Unsaved", "Notice"]
                .map(|name| Label::new(name, 15.0, context));
        let splits = std::array::from_fn(|_| Label::new("Split", 15.0, context));
        let keys = [("Record", 0.45), ("Play", 0.55)]
            .map(|(name, share)| KeyButton::new(name, WIDTH * share, context));
        let [pause, reverse, speed] =
            ["Pause", "Reverse", "Speed"].map(|name| KeyButton::new(name, WIDTH / 3.0, context));
        let seek = SeekBar::new(context);
        let watch = KeyButton::new("Watch", NARROW, context);

        let across = Orientation::Horizontal;
        let down = Orientation::Vertical;
        let any = WidgetBuilder::new;
        let indented = || any().with_margin(Thickness::uniform(2.0));
        let heading = stack(
            indented(),
            down,
            [title.handle, race.handle, time.handle],
            context,
        );
        let buttons = stack(any(), across, keys.iter().map(|key| key.handle), context);
        let row = stack(
            any(),
            across,
            [pause.handle, reverse.handle, speed.handle],
            context,
        );
        let hidden = any().with_visibility(false);
        let transport = stack(hidden, down, [row, seek.handle], context);
        let watch_row = stack(
            any().with_visibility(false),
            across,
            [watch.handle],
            context,
        );
        let lines = [&gap, &rival, &best, &best_race, &unsaved]
            .into_iter()
            .chain(&splits)
            .chain([&notice]);
        let lines = stack(indented(), down, lines.map(|line| line.handle), context);
        // Lines come and go, so they are last: no button moves from under the pointer.
        let column = any().with_width(WIDTH).with_margin(Thickness::uniform(8.0));
        let column = stack(
            column,
            down,
            [heading, buttons, transport, watch_row, lines],
            context,
        );
        let backing = any()
            .with_margin(Thickness::uniform(6.0))
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_child(column);
        let backing = plate(backing, PLATE, 8.0).build(context).to_base();
        let rivals = RivalList::build(NARROW, 8.0, context);
        let root = any().with_vertical_alignment(VerticalAlignment::Top);
        Self {
            root: stack(root, down, [backing, rivals.plate.handle], context),
            rivals,
            card: RaceCard::build(context),
            plate: OptionalWidget::new(backing, true),
            column,
            is_narrow: false,
            race,
            best_race,
            unsaved,
            title,
            time,
            gap,
            rival,
            best,
            splits,
            notice,
            buttons: OptionalWidget::new(buttons, true),
            keys,
            actions: None,
            transport: OptionalWidget::new(transport, false),
            pause,
            reverse,
            speed,
            seek,
            watch,
            watch_row: OptionalWidget::new(watch_row, false),
            playback: None,
        }
    }

    pub fn show(&mut self, title: &str, mut readout: Readout, ui: &UserInterface) {
        self.card.show(title, &readout, ui);
        self.plate.show(readout.results.is_none(), ui);
        self.show_rivals(&mut readout, ui);
        self.title.show(TextLine::new(title, QUIET), ui);
        let race = match &readout.lap {
            lap if lap.is_empty() => String::new(),
            lap if readout.is_replay => format!("Replay  Lap {lap}"),
            lap => format!("Lap {lap}    {}", readout.total),
        };
        self.race.show(TextLine::new(race, PLAIN), ui);
        self.time.show(readout.time, ui);
        self.gap.show(readout.gap, ui);
        self.rival.show(readout.rival, ui);
        self.best.show(readout.best, ui);
        self.best_race.show(readout.best_race, ui);
        self.unsaved.show(readout.unsaved, ui);
        let hidden = if readout.is_replay {
            SPLIT_LINES
        } else if readout.for_players {
            readout.splits.len().saturating_sub(1)
        } else {
            0
        };
        let mut splits = readout.splits.into_iter().skip(hidden);
        for label in &mut self.splits {
            label.show(splits.next().unwrap_or_default(), ui);
        }
        self.notice.show(readout.notice, ui);

        let is_narrow = readout.for_players && readout.playback.is_none();
        if std::mem::replace(&mut self.is_narrow, is_narrow) != is_narrow {
            let width = if is_narrow { NARROW } else { WIDTH };
            ui.send(self.column, WidgetMessage::Width(width));
        }
        self.buttons.show(!is_narrow, ui);
        let [first, second] = &readout.actions;
        let has_replay = second.command != GhostCommand::WatchReplay || readout.can_watch_best;
        let can_watch = !readout.is_recording && has_replay;
        self.keys[0].show(&first.label, true, ui);
        self.keys[1].show(&second.label, can_watch, ui);
        let offers_best = is_narrow && readout.can_watch_best;
        let watch = if offers_best {
            &second.label
        } else {
            "Next Racer"
        };
        self.watch.show(watch, true, ui);
        self.watch_row
            .show(offers_best || readout.has_next_racer, ui);
        self.actions = Some(readout.actions);
        self.transport.show(readout.playback.is_some(), ui);
        self.playback = readout.playback;
        if let Some(now) = self.playback {
            let pause = if now.paused { "Resume" } else { "Pause" };
            let turn = if now.speed < 0.0 {
                "Forward"
            } else {
                "Reverse"
            };
            self.pause.show(pause, true, ui);
            self.reverse.show(turn, true, ui);
            self.speed.show(format!("{}×", now.speed.abs()), true, ui);
            self.seek.show(now.time / now.duration.max(1e-9), ui);
        }
    }

    /// What the player asked for with this message, if it is one of this panel's.
    pub fn command(&self, message: &UiMessage, ui: &mut UserInterface) -> Option<GhostCommand> {
        let widget = message.destination();
        if widget == self.seek.handle {
            return self.drag(message.data()?, ui);
        }
        if let Some(pressed) = self.keys.iter().position(|key| key.is_clicked(message)) {
            return Some(self.actions.as_ref()?[pressed].command.clone());
        }
        if self.watch.is_clicked(message) {
            return Some(match self.playback {
                Some(_) => GhostCommand::WatchNext,
                None => GhostCommand::WatchBest,
            });
        }
        let Some(now) = self.playback else {
            return self.card.command(message);
        };
        if self.pause.is_clicked(message) && now.paused {
            Some(GhostCommand::Resume)
        } else if self.pause.is_clicked(message) {
            Some(GhostCommand::Pause)
        } else if self.reverse.is_clicked(message) {
            Some(GhostCommand::Reverse)
        } else if self.speed.is_clicked(message) {
            let faster = SPEEDS.into_iter().find(|speed| *speed > now.speed.abs());
            let speed = faster.unwrap_or(SPEEDS[0]).copysign(now.speed);
            Some(GhostCommand::SetSpeed(speed))
        } else {
            None
        }
    }

    /// The same for the buttons of its lists of rivals.
    pub fn rival_action(&self, message: &UiMessage) -> Option<RivalAction> {
        let lists = [&self.rivals, &self.card.rivals];
        lists.into_iter().find_map(|list| list.action(message))
    }

    pub fn remove(&self, ui: &UserInterface) {
        ui.send(self.root, WidgetMessage::Remove);
        ui.send(self.card.root, WidgetMessage::Remove);
    }

    /// Takes the lines that the list has too out of `readout`. They would come and go with each press,
    /// and move the list from under the pointer.
    fn show_rivals(&mut self, readout: &mut Readout, ui: &UserInterface) {
        let choices = readout.choices.as_ref();
        let choices = choices.filter(|it| it.is_useful() && readout.results.is_none());
        self.rivals.show(choices, ui);
        let Some(choices) = choices else {
            return;
        };
        if readout.lap.is_empty() {
            readout.best = TextLine::default();
        }
        readout.best_race = TextLine::default();
        if choices.notice == readout.notice {
            readout.notice = TextLine::default();
        }
    }

    fn drag(&self, message: &WidgetMessage, ui: &mut UserInterface) -> Option<GhostCommand> {
        let cursor = match message {
            WidgetMessage::MouseDown { pos, .. } | WidgetMessage::TouchStarted { pos, .. } => {
                ui.capture_mouse(self.seek.handle);
                pos
            }
            WidgetMessage::MouseMove { pos, .. } | WidgetMessage::TouchMoved { pos, .. }
                if ui.captured_node() == self.seek.handle =>
            {
                pos
            }
            WidgetMessage::MouseUp { .. } | WidgetMessage::TouchEnded { .. } => {
                ui.release_mouse_capture();
                return None;
            }
            _ => return None,
        };
        let time = self.seek.fraction_at(*cursor, ui) * self.playback?.duration;
        Some(GhostCommand::Seek(time))
    }
}
