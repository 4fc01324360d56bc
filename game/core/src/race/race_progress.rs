//! What a race is doing: its countdown, its clock and its result. Nothing else keeps any of these.

use super::moment::Moment;
use super::recording::{ActiveRecording, ChannelValues};
use super::rules::{RacePhase, RaceRules, RaceStatus};
use crate::ghost::{Ghost, RecordError, RecordSettings};

/// Ticks of 32 bits do not add up to whole seconds.
const ROUNDING: f64 = 1e-4;
/// Seconds for which "Go!" is shown.
const GO_SECONDS: f64 = 0.8;

/// One try at a race. Times are in seconds, on the racer's clock.
#[derive(Debug, Default)]
pub struct RaceProgress {
    rules: RaceRules,
    status: RaceStatus,
    /// When the countdown ends. `None` until it has had a sample.
    go_at: Option<f64>,
    says_go: bool,
    /// The whole route in one piece, with a split at the end of each lap. Only while racing.
    route: Option<ActiveRecording>,
    /// The track id of each lap that has counted.
    lap_tracks: Vec<String>,
    /// When each of those began, and passed each checkpoint.
    gate_times: Vec<f64>,
}

impl RaceProgress {
    /// A try that has not begun.
    pub fn new(rules: RaceRules) -> Self {
        let mut race = Self {
            rules,
            ..Self::default()
        };
        race.status.laps = rules.laps;
        if rules.has_countdown() {
            race.status.phase = RacePhase::Countdown;
        }
        race
    }

    /// Medals may change in mid-race.
    pub fn set_medals(&mut self, medals: [f64; 3]) {
        self.rules.medals = medals;
    }

    /// Whether there is a race or a countdown, and not just one lap after another.
    pub fn has_rules(&self) -> bool {
        self.rules.laps > 0 || self.rules.has_countdown()
    }

    /// Whether the racer is held at its start.
    pub fn is_counting_down(&self) -> bool {
        self.status.phase == RacePhase::Countdown
    }

    /// How it stands.
    pub fn status(&self) -> &RaceStatus {
        &self.status
    }

    /// When its clock started. `None` unless it is running.
    pub fn began(&self) -> Option<f64> {
        Some(self.route.as_ref()?.began)
    }

    /// Whether the countdown has only just ended.
    pub fn says_go(&self) -> bool {
        self.says_go
    }

    /// Whether its clock is running.
    pub fn is_on(&self) -> bool {
        self.status.phase == RacePhase::Racing
    }

    /// Whether gates count.
    pub fn uses_gates(&self) -> bool {
        matches!(self.status.phase, RacePhase::Ready | RacePhase::Racing)
    }

    /// With no countdown, a first lap that begins again is a new race.
    pub fn starts_at_line(&self) -> bool {
        self.rules.laps > 0 && !self.rules.has_countdown() && self.status.lap_times.is_empty()
    }

    /// Whether it is finished or given up, and waits for another try.
    pub fn is_over(&self) -> bool {
        matches!(self.status.phase, RacePhase::Finished | RacePhase::GivenUp)
    }

    /// The recording of the whole race. `None` unless its clock is running.
    pub fn recording_mut(&mut self) -> Option<&mut ActiveRecording> {
        self.route.as_mut()
    }

    /// The number to call at `time`, if there is a new one. At 0 the countdown is over.
    pub fn count_down(&mut self, time: f64) -> Option<u32> {
        if !self.is_counting_down() {
            self.says_go &= self.go_at.is_some_and(|go_at| time < go_at + GO_SECONDS);
            return None;
        }
        let go_at = *self.go_at.get_or_insert(time + self.rules.countdown);
        let left = (go_at - time - ROUNDING).ceil() as u32;
        let is_new = left != self.status.countdown || left == 0;
        self.status.countdown = left;
        if left == 0 {
            self.status.phase = RacePhase::Ready;
            self.says_go = true;
        }
        is_new.then_some(left)
    }

    /// Starts the clock. A countdown with no number of laps only lets the racer go.
    pub fn begin(&mut self, time: f64, settings: RecordSettings, channels: &ChannelValues) {
        if self.rules.laps > 0 {
            self.status.phase = RacePhase::Racing;
            self.status.time = 0.0;
            self.route = Some(ActiveRecording::new(time, settings, channels));
        }
    }

    /// Takes the racer's next pose.
    pub fn push(&mut self, now: &Moment) -> Result<(), RecordError> {
        if let Some(route) = &mut self.route {
            route.push(now)?;
            self.status.time = route.elapsed;
        }
        Ok(())
    }

    /// Returns whether this was the last lap.
    pub fn count_lap(&mut self, lap: &Ghost) -> bool {
        let Some(route) = &mut self.route else {
            return false;
        };
        route.split();
        let start = route.elapsed - lap.duration();
        let splits = [0.0].iter().chain(lap.splits());
        self.gate_times.extend(splits.map(|split| start + split));
        self.lap_tracks.push(lap.track_id().to_owned());
        self.status.lap_times.push(lap.duration());
        self.status.lap_ends.push(self.status.time);
        self.status.lap_times.len() >= self.rules.laps as usize
    }

    /// Ends it after the last lap. Returns its recording, with these labels.
    pub fn finish(&mut self, id: &str, player_name: &str, best: Option<f64>) -> Option<Ghost> {
        let route = self.route.take()?.finish(id, player_name)?;
        // Laps of different courses make a race that no other can be compared with.
        let is_one_track = self.lap_tracks.windows(2).all(|pair| pair[0] == pair[1]);
        let status = &mut self.status;
        status.phase = RacePhase::Finished;
        status.time = route.duration();
        status.medal = self.rules.medal_for(status.time);
        status.next_medal = self.rules.medal_after(status.medal);
        status.best_before = best;
        status.is_best = is_one_track && best.is_none_or(|best| status.time < best);
        Some(route.with_gate_times(&self.gate_times))
    }

    /// Returns whether it was on. With no countdown, the line starts the next race by itself.
    pub fn give_up(&mut self) -> bool {
        if self.route.take().is_none() {
            return false;
        }
        if self.rules.has_countdown() {
            self.status.phase = RacePhase::GivenUp;
        } else {
            *self = Self::new(self.rules);
        }
        true
    }
}
