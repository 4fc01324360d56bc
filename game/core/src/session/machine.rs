//! The state machine. Its parts decide; this passes their results from one to the next.

use super::clock::{PlaybackClock, PlaybackStep};
use super::events::{Notice, Refusal, SessionEvent, StopCause};
use super::inputs::{SessionCommand, SessionSettings, TargetSample};
use super::library::Library;
use super::observations::{Observation, Observations};
use super::playback::PlaybackControl;
use super::racing::{ActiveLap, Split};
use super::recording::{ActiveRecording, ChannelValues};
use crate::ghost::{Ghost, RecordError, Recorder};
use crate::race::{Course, GateCrossing, GateState, LapOutcome, Moment, Role};
use std::collections::VecDeque;

/// The state of one `GhostMove`: idle, recording by hand or in a lap, with or without ghosts out.
#[derive(Debug, Default)]
pub struct Session {
    playback: PlaybackControl,
    recording: Option<Box<ActiveRecording>>,
    /// Only beside a recording.
    lap: Option<Box<ActiveLap>>,
    /// Those of the lap under way, or else of the last one.
    splits: Vec<Split>,
    settings: SessionSettings,
    course: Course,
    library: Library,
    channels: ChannelValues,
    observations: Observations,
    /// The time and lead of the latest sample, or `None` when there is no target.
    now: Option<(f64, f64)>,
    /// The latest moment that the recording and the gates have dealt with.
    followed: Option<Moment>,
    events: VecDeque<SessionEvent>,
}

/// Inputs.
impl Session {
    /// Takes new settings.
    pub fn configure(&mut self, settings: SessionSettings) {
        let old = std::mem::replace(&mut self.settings, settings);
        self.update_track();
        if (old.show_best, old.show_last) != (self.settings.show_best, self.settings.show_last) {
            self.relaunch();
        }
    }

    /// Takes every gate of the scene, as it is now.
    pub fn survey(&mut self, gates: &[GateState]) {
        self.course.survey(gates);
        self.update_track();
    }

    /// Takes this tick's sample, or `None` if the target has no pose. It counts in [`Self::run`].
    pub fn observe(&mut self, sample: Option<TargetSample>) {
        self.now = sample.as_ref().map(|sample| (sample.time, sample.lead));
        let Some(sample) = sample else {
            return self.observations.flush();
        };
        let moment = Moment {
            time: sample.time,
            pose: sample.pose,
            teleported: sample.teleported,
        };
        let mut crossings = self.course.follow(sample.pose.translation.vector);
        crossings.retain(|_| self.settings.use_gates);
        let shortest = self.settings.record.teleport_distance;
        self.observations.push(moment, crossings, shortest);
    }

    /// Deals with what was observed, and then obeys `commands` in order.
    pub fn run(&mut self, commands: Vec<SessionCommand>) {
        // Numbers belong to the pose of the tick that they were sent in.
        for command in &commands {
            if let SessionCommand::SetChannel(name, value) = command {
                match self.observations.newest() {
                    Some(newest) => newest.channels.push((name.clone(), *value)),
                    None => self.set_channel(name.clone(), *value),
                }
            }
        }
        self.follow_judged();
        if self.now.is_none() {
            self.lose_target();
        }
        commands.into_iter().for_each(|command| self.obey(command));
        self.report_left_out();
    }

    /// Lets `seconds` pass for the ghosts. `None` if they stand still, or none are out.
    #[inline]
    pub fn advance_playback(&mut self, seconds: f64) -> Option<PlaybackStep> {
        self.playback.clock.as_mut()?.advance(seconds)
    }

    /// The recorder of the recording under way, and the time of its first sample.
    pub fn recorder_mut(&mut self) -> Option<(&mut Recorder, f64)> {
        let recording = self.recording.as_mut()?;
        Some((&mut recording.recorder, recording.began))
    }

    /// Takes a lap of this track from elsewhere, which becomes the best if it is faster.
    pub fn offer_best(&mut self, lap: &Ghost) {
        self.library.offer_best(lap);
    }

    /// Takes the ghosts read from files, with `None` for one that cannot be used.
    pub fn set_files(&mut self, files: Vec<Option<Ghost>>) {
        self.library.files = files;
        self.relaunch();
    }

    /// Announces the line-up afresh, keeping the ghosts' time.
    pub fn relaunch(&mut self) {
        if let Some(old) = self.playback.clock {
            self.launch(old.for_lap, |new| Some(new.take_over(&old)));
        }
    }
}

/// Outputs.
impl Session {
    /// The oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.events.pop_front()
    }

    /// Whether it needs a sample in every tick.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Whether the next [`Self::run`] may begin or finish a lap, and so needs the best to be fresh.
    pub fn is_at_gate(&self) -> bool {
        self.observations.has_crossings()
    }

    /// Seconds recorded so far.
    pub fn recording_time(&self) -> Option<f64> {
        Some(self.recording.as_ref()?.elapsed)
    }

    /// Seconds behind the rival during a lap.
    pub fn gap(&self) -> Option<f64> {
        self.lap.as_ref()?.gap
    }

    /// Those of the lap under way, or else of the last one.
    pub fn splits(&self) -> &[Split] {
        &self.splits
    }

    /// `None` when no ghost is out.
    pub fn playback(&self) -> Option<&PlaybackClock> {
        self.playback.clock.as_ref()
    }

    /// The recordings at hand.
    pub fn library(&self) -> &Library {
        &self.library
    }
}

/// Commands.
impl Session {
    fn obey(&mut self, command: SessionCommand) {
        let events = &mut self.events;
        match command {
            SessionCommand::Record | SessionCommand::Stop if self.recording.is_some() => {
                self.catch_up();
                self.stop(StopCause::Requested);
                self.playback.end(&mut self.events);
            }
            SessionCommand::Record => self.record_by_hand(),
            SessionCommand::Stop => self.playback.end(events),
            SessionCommand::AbandonLap if self.lap.is_some() => {
                self.stop(StopCause::Abandoned);
                self.playback.end(&mut self.events);
            }
            SessionCommand::Mark(name) => {
                if let (Some(recording), Some((now, _))) = (&mut self.recording, self.now) {
                    recording.mark(now, &name);
                }
            }
            SessionCommand::Play if self.recording.is_none() => self.play(),
            SessionCommand::Pause => self.playback.set_paused(true),
            SessionCommand::Resume => self.playback.set_paused(false),
            SessionCommand::Seek(time) => self.seek(time),
            SessionCommand::SetSpeed(speed) => self.playback.set_speed(speed, events),
            SessionCommand::Reverse => self.playback.set_speed(-self.playback.speed, events),
            SessionCommand::SetRecording(ghost) => {
                self.library.last = self.accept(ghost).or(self.library.last.take());
            }
            SessionCommand::SetBest(ghost) => {
                self.library.best = self.accept(ghost).or(self.library.best.take());
            }
            SessionCommand::AbandonLap | SessionCommand::Play | SessionCommand::SetChannel(..) => {}
        }
    }

    fn accept(&mut self, ghost: Ghost) -> Option<Ghost> {
        let verdict = self.library.check_track(&ghost);
        let refuse = |wrong| {
            self.events
                .push_back(SessionEvent::Refused(Refusal::Ghost(wrong)))
        };
        verdict.map_err(refuse).ok().map(|()| ghost)
    }

    fn record_by_hand(&mut self) {
        self.catch_up();
        match self.followed {
            Some(now) => {
                self.playback.end(&mut self.events);
                self.begin(now, None);
            }
            None => self.notify(Notice::NoTarget),
        }
    }

    fn play(&mut self) {
        let backwards = self.playback.speed < 0.0;
        let from = if backwards { f64::INFINITY } else { 0.0 };
        if !self.launch(false, |_| None) {
            return self.notify(Notice::NothingToPlay);
        }
        self.events.push_back(SessionEvent::PlaybackStarted);
        self.seek(from);
    }

    fn seek(&mut self, time: f64) {
        if time.is_nan() {
            return self.events.push_back(SessionEvent::Refused(Refusal::Seek));
        }
        if self.playback.clock.is_none() && self.recording.is_none() {
            self.launch(false, |_| None);
            self.playback.set_paused(true);
        }
        let step = self.playback.clock.as_mut().map(|it| it.jump_to(time));
        self.events.extend(step.map(SessionEvent::Played));
    }

    fn launch(
        &mut self,
        for_lap: bool,
        start: impl FnOnce(&mut PlaybackClock) -> Option<PlaybackStep>,
    ) -> bool {
        let line_up = self.library.line_up(&self.settings, for_lap);
        self.playback
            .launch(line_up, for_lap, &mut self.events, start)
    }

    fn notify(&mut self, notice: Notice) {
        self.events.push_back(SessionEvent::Notice(notice));
    }
}

/// Recordings: what begins them, what goes into them, and what ends them.
impl Session {
    /// Stops waiting to see whether the last step was a teleport.
    fn catch_up(&mut self) {
        self.observations.flush();
        self.follow_judged();
    }

    fn follow_judged(&mut self) {
        while let Some(observation) = self.observations.pop() {
            self.follow(observation);
        }
    }

    /// Deals with one step: first the gates on the way, then its end.
    fn follow(&mut self, observation: Observation) {
        let now = observation.moment;
        for (name, value) in observation.channels {
            self.set_channel(name, value);
        }
        if let Some(before) = self.followed.filter(|_| !now.teleported) {
            for crossed in &observation.crossings {
                let at_gate = before.towards(&now, crossed.crossing.fraction);
                self.record(at_gate);
                self.pass(crossed, at_gate);
            }
        }
        self.record(now);
    }

    fn set_channel(&mut self, name: String, value: f32) {
        if let Some(recording) = &mut self.recording {
            recording.set_channel(&name, value);
        }
        self.channels.set(name, value);
    }

    fn begin(&mut self, first: Moment, lap: Option<ActiveLap>) {
        let recording = ActiveRecording::new(first.time, self.settings.record, &self.channels);
        self.recording = Some(Box::new(recording));
        self.lap = lap.map(Box::new);
        self.playback.speed = 1.0;
        self.splits.clear();
        self.events.push_back(SessionEvent::Started);
        self.record(Moment {
            teleported: false,
            ..first
        });
    }

    fn record(&mut self, now: Moment) {
        let before = self.followed.replace(now).unwrap_or(now);
        let Some(recording) = &mut self.recording else {
            return;
        };
        let (now, mut time_is_up) = recording.within_limit(&before, now, self.settings.time_limit);
        match recording.push(&now) {
            Ok(()) => {
                if let Some(lap) = &mut self.lap {
                    lap.follow(recording.elapsed, &now, &self.course);
                }
                self.events.push_back(SessionEvent::Recorded(now));
            }
            Err(RecordError::Full) => time_is_up = true,
            Err(error) => {
                self.events
                    .push_back(SessionEvent::Refused(Refusal::Pose(error)));
                self.stop(StopCause::TargetLost);
                return;
            }
        }
        if time_is_up {
            self.stop(StopCause::TimeUp);
            self.notify(Notice::TimeUp);
        }
    }

    fn stop(&mut self, cause: StopCause) -> Option<Ghost> {
        self.report_left_out();
        self.lap = None;
        let recording = self.recording.take()?;
        let ghost = recording.finish(self.library.track_id(), &self.settings.player_name)?;
        self.library.last = Some(ghost.clone());
        self.events
            .push_back(SessionEvent::Stopped(cause, ghost.clone()));
        Some(ghost)
    }

    fn lose_target(&mut self) {
        self.followed = None;
        if self.recording.is_some() {
            self.stop(StopCause::TargetLost);
            self.notify(Notice::TargetGone);
        }
    }

    fn report_left_out(&mut self) {
        let refusal = self.recording.as_mut().and_then(|it| it.take_refusal());
        self.events.extend(refusal.map(SessionEvent::Refused));
    }
}

/// Laps: what passing a gate does.
impl Session {
    fn update_track(&mut self) {
        let id = match self.settings.track_id.as_str() {
            "" => self.course.id(),
            given => given,
        };
        if id == self.library.track_id() {
            return;
        }
        let id = id.to_owned();
        if self.lap.is_some() {
            self.stop(StopCause::Abandoned);
        }
        self.library.change_track(id);
    }

    fn pass(&mut self, crossed: &GateCrossing, at_gate: Moment) {
        let role = crossed.gate.role;
        let lap = self.lap.as_mut();
        match lap.map(|lap| lap.cross(crossed, &self.course)) {
            Some(LapOutcome::Split) => self.split(),
            Some(LapOutcome::Finished) => self.finish_lap(),
            Some(LapOutcome::Missed) => self.notify(Notice::MissedCheckpoint),
            Some(LapOutcome::Void) if role == Role::StartFinish && !self.splits.is_empty() => {
                self.notify(Notice::MissedCheckpoint);
            }
            _ => {}
        }
        if crossed.crossing.forwards && matches!(role, Role::Start | Role::StartFinish) {
            self.stop(StopCause::Abandoned);
            self.begin(at_gate, Some(ActiveLap::new(self.library.rival())));
            let (now, lead) = self.now.unwrap_or((at_gate.time, 0.0));
            let elapsed = now - at_gate.time;
            self.events.push_back(SessionEvent::LapStarted(elapsed));
            self.launch(true, |clock| clock.advance(elapsed + lead));
        }
    }

    fn split(&mut self) {
        let (Some(recording), Some(lap)) = (&mut self.recording, &mut self.lap) else {
            return;
        };
        recording.split();
        let Split { time, gap } = lap.split(recording.elapsed, &self.course);
        let index = self.splits.len();
        self.splits.push(Split { time, gap });
        self.events
            .push_back(SessionEvent::Split { index, time, gap });
    }

    fn finish_lap(&mut self) {
        let Some(lap) = self.stop(StopCause::Finished) else {
            return;
        };
        let time = lap.duration();
        let previous = self.library.best.as_ref().map(Ghost::duration);
        self.notify(Notice::Lap {
            time,
            best_before: previous,
        });
        self.events.push_back(SessionEvent::Lap(time));
        self.library.last_lap = Some(lap.clone());
        if self.library.offer_best(&lap) {
            self.events
                .push_back(SessionEvent::NewBest { lap, previous });
        }
    }
}
