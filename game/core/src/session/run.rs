//! What begins a recording or a lap, what goes into it, and what ends it.

use super::events::{Notice, Refusal, SessionEvent, StopCause};
use super::inputs::SessionSettings;
use super::library::Library;
use super::observations::Observation;
use super::racing::{ActiveLap, Split};
use super::recording::{ActiveRecording, ChannelValues};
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
                let at_gate = before.towards(&now, crossed.crossing.fraction);
                self.record(at_gate, data);
                began |= self.pass(crossed, at_gate, data);
            }
        }
        self.record(now, data);
        began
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
        let ghost = recording.finish(data.library.track_id(), &data.settings.player_name)?;
        match (was_lap, cause) {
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

    fn begin(&mut self, first: Moment, lap: Option<ActiveLap>, data: &mut SessionData) {
        let recording = ActiveRecording::new(first.time, data.settings.record, &self.channels);
        self.recording = Some(Box::new(recording));
        self.lap = lap.map(Box::new);
        self.splits.clear();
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
        match recording.push(&now) {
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
        let begins = forwards && gate.role.begins_a_lap();
        if begins {
            self.stop(StopCause::Abandoned, data);
            data.course.mark_passed(gate.id);
            let lap = ActiveLap::new(gate, at_gate, data.library.rival());
            self.begin(at_gate, Some(lap), data);
            let now = data.now.map_or(at_gate.time, |(time, _)| time);
            data.emit(SessionEvent::LapStarted(now - at_gate.time));
        }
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
        let previous = data.library.best.as_ref().map(Ghost::duration);
        data.notify(Notice::Lap {
            time,
            best_before: previous,
        });
        data.emit(SessionEvent::Lap(time));
        if data.library.offer_best(&lap) {
            data.emit(SessionEvent::NewBest { lap, previous });
        }
    }
}
