//! A recording under way, and the game's own numbers that go into it.

use super::moment::Moment;
use crate::ghost::{limits, Ghost, RecordError, RecordSettings, Recorder};

/// The latest value of each number, so that a new recording begins with them.
#[derive(Debug, Default)]
pub struct ChannelValues(Vec<(String, f32)>);

impl ChannelValues {
    /// A value that is not finite is ignored.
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

/// A recording under way. Times are in seconds.
#[derive(Debug)]
pub struct ActiveRecording {
    /// Its times count from `began`.
    pub recorder: Recorder,
    /// The racer's time at the first sample.
    pub began: f64,
    /// From there to the latest sample.
    pub elapsed: f64,
    /// A game that sends something unusable tends to do so every tick, so only the first is kept.
    left_out: Option<(String, RecordError)>,
    has_left_out: bool,
}

impl ActiveRecording {
    /// The recording begins with the values of `channels`.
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

    /// Takes the racer's next pose.
    pub fn push(&mut self, now: &Moment) -> Result<(), RecordError> {
        if now.teleported {
            self.recorder.cut();
        }
        self.elapsed = now.time - self.began;
        self.recorder.push(self.elapsed, now.pose)
    }

    /// Sets one of the game's own numbers.
    pub fn set_channel(&mut self, name: &str, value: f32) {
        let result = self.recorder.set_number(name, value);
        self.note(name, result);
    }

    /// Adds a marker. `time` is on the racer's clock.
    pub fn mark(&mut self, time: f64, name: &str) {
        let result = self.recorder.mark(time - self.began, name);
        self.note(name, result);
    }

    /// Adds a split at the latest sample.
    pub fn split(&mut self) {
        let result = self.recorder.split(self.elapsed);
        self.note("split", result);
    }

    /// The name of the first thing that was left out and the reason, once.
    pub fn take_left_out(&mut self) -> Option<(String, RecordError)> {
        self.left_out.take()
    }

    /// `None` if it has no samples.
    pub fn finish(self, track_id: &str, player_name: &str) -> Option<Ghost> {
        self.recorder.finish(track_id, player_name)
    }

    fn note(&mut self, name: &str, result: Result<(), RecordError>) {
        if let Some(error) = result.err().filter(|_| !self.has_left_out) {
            self.left_out = Some((name.to_owned(), error));
            self.has_left_out = true;
        }
    }
}
