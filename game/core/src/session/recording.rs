//! A recording under way, and the game's own numbers that go into it.

use super::events::Refusal;
use crate::ghost::{limits, Ghost, RecordError, RecordSettings, Recorder};
use crate::race::Moment;

/// The latest value of each number, so that a new recording begins with them.
#[derive(Debug, Default)]
pub(super) struct ChannelValues(Vec<(String, f32)>);

impl ChannelValues {
    pub fn set(&mut self, name: String, value: f32) {
        if !value.is_finite() {
            return;
        }
        if let Some(known) = self.0.iter_mut().find(|known| known.0 == name) {
            known.1 = value;
        } else if self.0.len() < limits::MAX_NUMBERS {
            self.0.push((name, value));
        }
    }
}

#[derive(Debug)]
pub(super) struct ActiveRecording {
    pub recorder: Recorder,
    /// The session's time at the first sample.
    pub began: f64,
    pub elapsed: f64,
    /// A game that sends something unusable tends to do so every tick, so only the first is kept.
    left_out: Option<Refusal>,
    has_left_out: bool,
}

impl ActiveRecording {
    pub fn new(began: f64, mut settings: RecordSettings, channels: &ChannelValues) -> Self {
        // Teleports were found before the gates were tested, and the recorder is told of them.
        settings.teleport_distance = 0.0;
        let mut recording = Self {
            recorder: Recorder::new(settings),
            began,
            elapsed: 0.0,
            left_out: None,
            has_left_out: false,
        };
        for (name, value) in &channels.0 {
            recording.set_channel(name, *value);
        }
        recording
    }

    /// `now`, or as much of the way there as `time_limit` allows, and whether the time is up.
    pub fn within_limit(&self, before: &Moment, now: Moment, time_limit: f64) -> (Moment, bool) {
        let deadline = self.began + time_limit.min(limits::MAX_SECONDS);
        if now.time > deadline && now.time > before.time {
            let fraction = (deadline - before.time) / (now.time - before.time);
            return (before.towards(&now, fraction.max(0.0)), true);
        }
        (now, now.time >= deadline)
    }

    pub fn push(&mut self, now: &Moment) -> Result<(), RecordError> {
        if now.teleported {
            self.recorder.cut();
        }
        self.elapsed = now.time - self.began;
        self.recorder.push(self.elapsed, now.pose)
    }

    pub fn set_channel(&mut self, name: &str, value: f32) {
        let result = self.recorder.set_number(name, value);
        self.note(name, result);
    }

    /// `time` is the session's.
    pub fn mark(&mut self, time: f64, name: &str) {
        let result = self.recorder.mark(time - self.began, name);
        self.note(name, result);
    }

    pub fn split(&mut self) {
        let result = self.recorder.split(self.elapsed);
        self.note("split", result);
    }

    /// The first thing that was left out, once.
    pub fn take_refusal(&mut self) -> Option<Refusal> {
        self.left_out.take()
    }

    pub fn finish(self, track_id: &str, player_name: &str) -> Option<Ghost> {
        self.recorder.finish(track_id, player_name)
    }

    fn note(&mut self, name: &str, result: Result<(), RecordError>) {
        if let (Err(error), false) = (result, self.has_left_out) {
            self.left_out = Some(Refusal::LeftOut(name.to_owned(), error));
            self.has_left_out = true;
        }
    }
}
