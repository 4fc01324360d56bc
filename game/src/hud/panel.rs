//! The built-in panel of one script.

use super::{
    readout::{Line, Readout, QUIET, SPLIT_LINES},
    widgets::{plate, stack, Key, Label, SeekBar, WIDTH},
};
use crate::ghost::{GhostCommand, Playback};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        button::ButtonMessage,
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

/// The paces that the speed button goes round.
const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

pub(super) struct Panel {
    pub root: Handle<UiNode>,
    title: Label,
    time: Label,
    gap: Label,
    best: Label,
    splits: [Label; SPLIT_LINES],
    notice: Label,
    record: Key,
    play: Key,
    transport: Handle<UiNode>,
    pause: Key,
    reverse: Key,
    speed: Key,
    seek: SeekBar,
    playback: Option<Playback>,
}

impl Panel {
    pub fn build(context: &mut BuildContext) -> Self {
        let title = Label::new("Title", 14.0, context);
        let time = Label::new("Time", 34.0, context);
        let gap = Label::new("Gap", 20.0, context);
        let [best, notice] = ["Best", "Notice"].map(|name| Label::new(name, 15.0, context));
        let splits = std::array::from_fn(|_| Label::new("Split", 15.0, context));
        let [record, play] = ["Record", "Play"].map(|name| Key::new(name, 2.0, context));
        let [pause, reverse, speed] =
            ["Pause", "Reverse", "Speed"].map(|name| Key::new(name, 3.0, context));
        let seek = SeekBar::new(context);

        let (across, down) = (Orientation::Horizontal, Orientation::Vertical);
        let any = WidgetBuilder::new;
        let indented = || any().with_margin(Thickness::uniform(2.0));
        let heading = stack(indented(), down, [title.handle, time.handle], context);
        let buttons = stack(any(), across, [record.handle, play.handle], context);
        let keys = [pause.handle, reverse.handle, speed.handle];
        let keys = stack(any(), across, keys, context);
        let hidden = any().with_visibility(false);
        let transport = stack(hidden, down, [keys, seek.handle], context);
        let lines = [&gap, &best].into_iter().chain(&splits).chain([&notice]);
        let lines = stack(indented(), down, lines.map(|line| line.handle), context);
        // Lines come and go, so they are last: no button moves from under the pointer.
        let column = any().with_width(WIDTH).with_margin(Thickness::uniform(8.0));
        let column = stack(column, down, [heading, buttons, transport, lines], context);
        let root = any()
            .with_margin(Thickness::uniform(6.0))
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_child(column);
        let root = plate(root, Color::from_rgba(16, 20, 30, 205), 8.0).build(context);
        Self {
            root: root.to_base(),
            title,
            time,
            gap,
            best,
            splits,
            notice,
            record,
            play,
            transport,
            pause,
            reverse,
            speed,
            seek,
            playback: None,
        }
    }

    pub fn show(&mut self, title: &str, readout: Readout, ui: &UserInterface) {
        self.title.show(Line::new(title, QUIET), ui);
        self.time.show(readout.time, ui);
        self.gap.show(readout.gap, ui);
        self.best.show(readout.best, ui);
        let mut splits = readout.splits.into_iter();
        for label in &mut self.splits {
            label.show(splits.next().unwrap_or_default(), ui);
        }
        self.notice.show(readout.notice, ui);
        self.record.show(readout.record_label, true, ui);
        self.play
            .show(readout.play_label, !readout.is_recording, ui);
        if self.playback.is_some() != readout.playback.is_some() {
            let visibility = WidgetMessage::Visibility(readout.playback.is_some());
            ui.send(self.transport, visibility);
        }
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
        if message.data() != Some(&ButtonMessage::Click) {
            return None;
        }
        if widget == self.record.handle {
            return Some(GhostCommand::Record);
        } else if widget == self.play.handle {
            return Some(GhostCommand::Play);
        }
        let now = self.playback?;
        if widget == self.pause.handle && now.paused {
            Some(GhostCommand::Resume)
        } else if widget == self.pause.handle {
            Some(GhostCommand::Pause)
        } else if widget == self.reverse.handle {
            Some(GhostCommand::Reverse)
        } else if widget == self.speed.handle {
            let faster = SPEEDS.into_iter().find(|speed| *speed > now.speed.abs());
            let speed = faster.unwrap_or(SPEEDS[0]).copysign(now.speed);
            Some(GhostCommand::SetSpeed(speed))
        } else {
            None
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
