//! A race of several laps: its countdown, its clock, its result and what its replay needs.

use super::events::RaceEvent;
use super::inputs::SessionSettings;
use super::library::{BestKind, Library};
use super::recording::{ActiveRecording, ChannelValues};
use super::replay::RaceReplay;
use crate::ghost::{Ghost, RecordError};
use crate::race::{Moment, RacePhase, RaceRules, RaceStatus};

/// Ticks of 32 bits do not add up to whole seconds.
const ROUNDING: f64 = 1e-4;

#[derive(Debug, Default)]
pub(super) struct WholeRace {
    pub status: RaceStatus,
    /// When the countdown ends. `None` until it has had a sample.
    go_at: Option<f64>,
    /// The whole route in one piece, with a split at the end of each lap. Only while racing.
    route: Option<Box<ActiveRecording>>,
    /// The track of the first lap, and whether a later one was on another.
    track_id: String,
    is_mixed: bool,
    replay: RaceReplay,
}

impl WholeRace {
    pub fn new(rules: &RaceRules) -> Self {
        let mut race = Self::default();
        race.status.laps = rules.laps;
        if rules.countdown > 0.0 {
            race.status.phase = RacePhase::Countdown;
        }
        race
    }

    pub fn is_on(&self) -> bool {
        self.status.phase == RacePhase::Racing
    }

    pub fn uses_gates(&self) -> bool {
        matches!(self.status.phase, RacePhase::Ready | RacePhase::Racing)
    }

    /// With no countdown, a first lap that begins again is a new race.
    pub fn starts_at_line(&self, rules: &RaceRules) -> bool {
        rules.laps > 0 && rules.countdown <= 0.0 && self.status.lap_times.is_empty()
    }

    /// `None` until it is finished.
    pub fn replay(&self) -> Option<&RaceReplay> {
        (self.status.phase == RacePhase::Finished).then_some(&self.replay)
    }

    /// The number to call at `time`, if there is a new one. At 0 the countdown is over.
    pub fn count_down(&mut self, time: f64, rules: &RaceRules) -> Option<u32> {
        if self.status.phase != RacePhase::Countdown {
            return None;
        }
        let go_at = *self.go_at.get_or_insert(time + rules.countdown);
        let left = (go_at - time - ROUNDING).ceil() as u32;
        if left == 0 {
            self.status.phase = RacePhase::Ready;
        }
        (std::mem::replace(&mut self.status.countdown, left) != left || left == 0).then_some(left)
    }

    pub fn begin(&mut self, time: f64, settings: &SessionSettings) {
        *self = Self::new(&settings.race);
        self.status.phase = RacePhase::Racing;
        let route = ActiveRecording::new(time, settings.record, &ChannelValues::default());
        self.route = Some(Box::new(route));
    }

    pub fn push(&mut self, now: &Moment) -> Result<(), RecordError> {
        if let Some(route) = &mut self.route {
            route.push(now)?;
            self.status.time = route.elapsed;
        }
        Ok(())
    }

    /// Keeps a recording that began at the session's time `began`, for the replay.
    pub fn keep(&mut self, began: f64, recording: &Ghost) {
        if let Some(route) = &self.route {
            self.replay.push(began - route.began, recording.clone());
        }
    }

    /// Returns the finish, if this was the last lap.
    pub fn count_lap(
        &mut self,
        lap: &Ghost,
        settings: &SessionSettings,
        library: &mut Library,
    ) -> Option<RaceEvent> {
        self.route.as_mut()?.split();
        let status = &mut self.status;
        if status.lap_times.is_empty() {
            lap.track_id().clone_into(&mut self.track_id);
        }
        self.is_mixed |= lap.track_id() != self.track_id;
        status.lap_times.push(lap.duration());
        status.lap_ends.push(status.time);
        if status.lap_times.len() < status.laps as usize {
            return None;
        }
        let id = library.record_id(BestKind::Race).unwrap_or_default();
        let route = self.route.take()?.finish(id, &settings.player_name)?;
        (status.phase, status.time) = (RacePhase::Finished, route.duration());
        status.medal = settings.race.medal_for(status.time);
        status.next_medal = settings.race.medal_after(status.medal);
        status.best_before = library.best_race.time();
        // Laps of different courses make a race that no other can be compared with.
        status.is_best = !self.is_mixed && library.best_race.offer(&route);
        Some(RaceEvent::Finished {
            time: status.time,
            medal: status.medal,
            best: status.is_best.then_some(route),
        })
    }

    /// With no countdown, the line starts the next race by itself.
    pub fn give_up(&mut self, rules: &RaceRules) -> Option<RaceEvent> {
        self.route.take()?;
        if rules.countdown > 0.0 {
            (self.status.phase, self.replay) = (RacePhase::GivenUp, RaceReplay::default());
        } else {
            *self = Self::new(rules);
        }
        Some(RaceEvent::GivenUp)
    }
}
