//! What begins a recording or a lap, what goes into it, and what ends it.

use super::events::{Notice, RaceEvent, Refusal, SessionEvent, StopCause};
use super::inputs::SessionSettings;
use super::library::Library;
use super::observations::Observation;
use super::racing::{ActiveLap, Split};
use super::recording::{ActiveRecording, ChannelValues};
use super::whole_race::WholeRace;
use crate::ghost::{Ghost, RecordError};
use crate::race::{Course, GateCrossing, GateId, LapOutcome, Moment};
use std::collections::VecDeque;

/// What a run shares with the rest of its session.
#[derive(Debug, Default)]
pub(super) struct SessionData {
    pub settings: SessionSettings,
    pub course: Course,
    pub library: Library,
    /// The time and lead of the latest sample, or `None` when there is no target.
    pub now: Option<(f64, f64)>,
    pub events: VecDeque<SessionEvent>,
}

impl SessionData {
    pub fn emit(&mut self, event: SessionEvent) {
        self.events.push_back(event);
    }

    pub fn notify(&mut self, notice: Notice) {
        self.emit(SessionEvent::Notice(notice));
    }
}

/// Idle, recording by hand, or in a lap.
#[derive(Debug, Default)]
pub(super) struct RunState {
    pub recording: Option<Box<ActiveRecording>>,
    /// Only beside a recording.
    pub lap: Option<Box<ActiveLap>>,
    /// Those of the lap under way, or else of the last one.
    pub splits: Vec<Split>,
    /// While it is on, something is always being recorded, so that its replay has no holes.
    pub race: WholeRace,
    channels: ChannelValues,
    /// The latest moment that has been dealt with.
    followed: Option<Moment>,
    /// The gates that the racer has ever crossed, either way.
    crossed: Vec<GateId>,
}

impl RunState {
    /// Deals with one step: first the gates on the way, then its end. Returns whether a lap began.
    pub fn follow(&mut self, observation: Observation, data: &mut SessionData) -> bool {
        let now = observation.moment;
        for (name, value) in observation.channels {
            self.set_channel(name, value);
        }
        let mut began = false;
        if let Some(before) = self
            .followed
            .filter(|_| !now.teleported && data.settings.use_gates)
        {
            for crossed in &observation.crossings {
                if !self.race.uses_gates() {
                    break;
                }
                let at_gate = before.towards(&now, crossed.crossing.fraction);
                self.record(at_gate, data);
                began |= self.pass(crossed, at_gate, data);
            }
        }
        self.record(now, data);
        self.count_down(now.time, data);
        began
    }

    /// Ends whatever is under way, and makes ready for a race under the present rules.
    pub fn reset_race(&mut self, data: &mut SessionData) {
        self.stop(StopCause::Abandoned, data);
        self.race = WholeRace::new(&data.settings.race);
        self.splits.clear();
    }

    /// Records the way to the next start, if a race is on and no lap is.
    pub fn resume_race(&mut self, data: &mut SessionData) {
        if self.race.is_on() && self.recording.is_none() {
            self.begin_by_hand(data);
        }
    }

    pub fn set_channel(&mut self, name: String, value: f32) {
        if let Some(recording) = &mut self.recording {
            recording.set_channel(&name, value);
        }
        self.channels.set(name, value);
    }

    pub fn has_target(&self) -> bool {
        self.followed.is_some()
    }

    pub fn begin_by_hand(&mut self, data: &mut SessionData) {
        if let Some(now) = self.followed {
            self.begin(now, None, data);
        }
    }

    pub fn stop(&mut self, cause: StopCause, data: &mut SessionData) -> Option<Ghost> {
        self.report_left_out(data);
        let recording = self.recording.take()?;
        let was_lap = self.lap.take().is_some();
        data.course.clear_passed();
        let (began, is_racing) = (recording.began, self.race.is_on());
        let ghost = recording.finish(data.library.track_id(), &data.settings.player_name);
        let goes_on = matches!(cause, StopCause::Finished | StopCause::Abandoned);
        let given_up = (!goes_on).then(|| self.race.give_up(&data.settings.race));
        data.events
            .extend(given_up.flatten().map(SessionEvent::Race));
        let ghost = ghost?;
        self.race.keep(began, &ghost);
        match (was_lap || is_racing, cause) {
            (true, StopCause::Finished) => data.library.keep_lap(&ghost),
            (true, _) => data.library.keep_unfinished_lap(&ghost),
            (false, _) => data.library.last = Some(ghost.clone()),
        }
        data.emit(SessionEvent::Stopped(cause, ghost.clone()));
        Some(ghost)
    }

    pub fn lose_target(&mut self, data: &mut SessionData) {
        self.followed = None;
        if self.recording.is_some() {
            self.stop(StopCause::TargetLost, data);
            data.notify(Notice::TargetGone);
        }
    }

    pub fn report_left_out(&mut self, data: &mut SessionData) {
        let refusal = self.recording.as_mut().and_then(|it| it.take_refusal());
        data.events.extend(refusal.map(SessionEvent::Refused));
    }

    fn count_down(&mut self, time: f64, data: &mut SessionData) {
        match self.race.count_down(time, &data.settings.race) {
            Some(0) => {
                self.stop(StopCause::Abandoned, data);
                self.start_race(time, data);
                self.resume_race(data);
            }
            Some(left) => data.emit(SessionEvent::Race(RaceEvent::Countdown(left))),
            None => {}
        }
    }

    /// A countdown with no number of laps only lets the racer go.
    fn start_race(&mut self, time: f64, data: &mut SessionData) {
        if data.settings.race.laps > 0 {
            self.race.begin(time, &data.settings);
        }
        data.emit(SessionEvent::Race(RaceEvent::Started(time)));
    }

    fn begin(&mut self, first: Moment, lap: Option<ActiveLap>, data: &mut SessionData) {
        let recording = ActiveRecording::new(first.time, data.settings.record, &self.channels);
        self.recording = Some(Box::new(recording));
        if lap.is_some() || !self.race.is_on() {
            self.splits.clear();
        }
        self.lap = lap.map(Box::new);
        data.emit(SessionEvent::Started);
        let first = Moment {
            teleported: false,
            ..first
        };
        self.record(first, data);
    }

    fn record(&mut self, now: Moment, data: &mut SessionData) {
        let before = self.followed.replace(now).unwrap_or(now);
        let Some(recording) = &mut self.recording else {
            return;
        };
        let (now, mut time_is_up) = recording.within_limit(&before, now, data.settings.time_limit);
        match recording.push(&now).and_then(|()| self.race.push(&now)) {
            Ok(()) => {
                if let Some(lap) = &mut self.lap {
                    lap.follow(recording.elapsed, &now, &data.course);
                }
                data.emit(SessionEvent::Recorded(now));
            }
            Err(RecordError::Full) => time_is_up = true,
            Err(error) => {
                data.emit(SessionEvent::Refused(Refusal::Pose(error)));
                self.stop(StopCause::TargetLost, data);
                return;
            }
        }
        if time_is_up {
            self.stop(StopCause::TimeUp, data);
            data.notify(Notice::TimeUp);
        }
    }

    /// Returns whether a lap began.
    fn pass(&mut self, crossed: &GateCrossing, at_gate: Moment, data: &mut SessionData) -> bool {
        let (gate, forwards) = (crossed.gate, crossed.crossing.forwards);
        let is_first = !self.crossed.contains(&gate.id);
        self.crossed.extend(is_first.then_some(gate.id));
        if !forwards {
            data.notify(Notice::WrongWay {
                gate: gate.id,
                is_first,
            });
        }
        let lap = self.lap.as_mut();
        match lap.map(|lap| lap.cross(crossed, at_gate, &data.course)) {
            Some(Ok(LapOutcome::Split)) => {
                data.course.mark_passed(gate.id);
                self.split(data);
            }
            Some(Ok(LapOutcome::Finished)) => self.finish_lap(data),
            Some(Err(notice)) => data.notify(notice),
            _ => {}
        }
        let begins = forwards && gate.role.begins_a_lap() && self.race.uses_gates();
        if begins {
            self.stop(StopCause::Abandoned, data);
            if self.race.starts_at_line(&data.settings.race) {
                self.start_race(at_gate.time, data);
            }
            data.course.mark_passed(gate.id);
            let lap = ActiveLap::new(gate, at_gate, data.library.rival());
            self.begin(at_gate, Some(lap), data);
            let now = data.now.map_or(at_gate.time, |(time, _)| time);
            data.emit(SessionEvent::LapStarted(now - at_gate.time));
        }
        self.resume_race(data);
        begins
    }

    fn split(&mut self, data: &mut SessionData) {
        let (Some(recording), Some(lap)) = (&mut self.recording, &mut self.lap) else {
            return;
        };
        recording.split();
        let Split { time, gap } = lap.split(recording.elapsed, &data.course);
        let index = self.splits.len();
        self.splits.push(Split { time, gap });
        data.emit(SessionEvent::Split { index, time, gap });
    }

    fn finish_lap(&mut self, data: &mut SessionData) {
        let Some(lap) = self.stop(StopCause::Finished, data) else {
            return;
        };
        let time = lap.duration();
        let previous = data.library.best_lap.time();
        data.notify(Notice::Lap {
            time,
            best_before: previous,
        });
        data.emit(SessionEvent::Lap(time));
        let finish = self.race.count_lap(&lap, &data.settings, &mut data.library);
        if data.library.best_lap.offer(&lap) {
            data.emit(SessionEvent::NewBest { lap, previous });
        }
        data.events.extend(finish.map(SessionEvent::Race));
    }
}
