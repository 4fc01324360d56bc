//! The state machine. Its parts decide; this passes their results from one to the next.

use super::clock::{PlaybackClock, PlaybackStep};
use super::events::{Notice, RaceEvent, Refusal, SessionEvent, StopCause};
use super::inputs::{SessionCommand, SessionSettings, TargetSample};
use super::library::{BestKind, Library};
use super::observations::Observations;
use super::playback::PlaybackControl;
use super::racing::Split;
use super::run::{RunState, SessionData};
use crate::ghost::{Ghost, Recorder, WrongTrack};
use crate::race::{GateState, RaceStatus, Role};
use nalgebra::Vector3;

/// The state of one `GhostMove`: idle, recording by hand or in a lap, with or without ghosts out.
#[derive(Debug, Default)]
pub struct Session {
    playback: PlaybackControl,
    run: RunState,
    observations: Observations,
    data: SessionData,
}

/// Inputs.
impl Session {
    /// Takes new settings.
    pub fn configure(&mut self, settings: SessionSettings) {
        self.observations.shortest_teleport = settings.record.teleport_distance;
        let shown = (settings.show_best, settings.show_last);
        let old = std::mem::replace(&mut self.data.settings, settings);
        let rules = self.data.settings.race;
        self.update_track(old.track_id != self.data.settings.track_id);
        if (old.race.laps, old.race.countdown) != (rules.laps, rules.countdown) {
            self.data.library.set_rules(&rules);
            self.reset_race();
        }
        if (old.show_best, old.show_last) != shown {
            self.relaunch();
        }
    }

    /// Takes every gate of the scene and the racer's world position, with no sample. Returns whether
    /// the origin moved.
    pub fn survey(&mut self, gates: &[GateState], racer: Option<Vector3<f32>>) -> bool {
        let change = self.data.course.survey(gates, racer);
        self.update_track(change.rebuilt && self.data.settings.track_id.is_empty());
        if change.shifted {
            self.data
                .emit(SessionEvent::OriginMoved(self.data.course.origin()));
            self.playback.repeat(&mut self.data.events);
        }
        change.shifted
    }

    /// Takes every gate and this tick's sample, or `None` if the target has no pose. The step to
    /// there counts in [`Self::run`].
    pub fn observe(&mut self, gates: &[GateState], sample: Option<&TargetSample>) {
        let shifted = self.survey(gates, sample.map(|it| it.pose.translation.vector));
        self.data.now = sample.map(|sample| (sample.time, sample.lead));
        if let Some(sample) = sample {
            self.observations
                .push(sample, shifted, &mut self.data.course);
        }
    }

    /// Deals with what was observed, and then obeys `commands` in order.
    pub fn run(&mut self, commands: Vec<SessionCommand>) {
        // Numbers belong to the pose of the tick that they were sent in.
        for command in &commands {
            if let SessionCommand::SetChannel(name, value) = command {
                match self.observations.newest() {
                    Some(newest) => newest.channels.push((name.clone(), *value)),
                    None => self.run.set_channel(name.clone(), *value),
                }
            }
        }
        self.follow(self.data.now.is_none());
        if self.data.now.is_none() {
            self.run.lose_target(&mut self.data);
        }
        commands.into_iter().for_each(|command| self.obey(command));
        self.run.report_left_out(&mut self.data);
    }

    /// Lets `seconds` pass for the ghosts. `None` if they stand still, or none are out, and in
    /// the replay of a race, whose steps come as events.
    #[inline]
    pub fn advance_playback(&mut self, seconds: f64) -> Option<PlaybackStep> {
        if self.playback.replay.is_some() {
            self.playback
                .step(&mut self.data.events, |clock| clock.advance(seconds));
            return None;
        }
        self.playback.clock.as_mut()?.advance(seconds)
    }

    /// The recorder of the recording under way, and the time of its first sample.
    pub fn recorder_mut(&mut self) -> Option<(&mut Recorder, f64)> {
        let recording = self.run.recording.as_mut()?;
        Some((&mut recording.recorder, recording.began))
    }

    /// Takes the best of this track that is in store now.
    pub fn set_saved_best(&mut self, kind: BestKind, best: Option<&Ghost>) {
        match kind {
            BestKind::Lap => self.data.library.best_lap.set_saved(best),
            BestKind::Race => self.data.library.best_race.set_saved(best),
        }
    }

    /// Takes the ghosts read from files, with `None` for one that cannot be used.
    pub fn set_files(&mut self, files: Vec<Option<Ghost>>) {
        self.data.library.files = files;
        self.change_rivals();
    }

    /// Announces the line-up afresh, keeping the ghosts' time.
    pub fn relaunch(&mut self) {
        if let Some(replay) = &mut self.playback.replay {
            replay.forget_shown();
            self.playback.repeat(&mut self.data.events);
        } else if let Some(old) = self.playback.clock {
            self.launch(old.for_lap, |new| Some(new.take_over(&old)));
        }
    }
}

/// Outputs.
impl Session {
    /// The oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.data.events.pop_front()
    }

    /// Whether it needs a sample in every tick.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.run.recording.is_some()
    }

    /// Whether the next [`Self::run`] may begin or finish a lap, and so needs the best to be fresh.
    pub fn is_at_gate(&self) -> bool {
        let mut crossings = self.observations.crossings();
        crossings.any(|crossed| !matches!(crossed.gate.role, Role::Checkpoint(_)))
    }

    /// Seconds recorded so far, the steps that are held back included.
    pub fn recording_time(&self) -> Option<f64> {
        let recording = self.run.recording.as_ref()?;
        Some(
            self.data
                .now
                .map_or(recording.elapsed, |(now, _)| now - recording.began),
        )
    }

    /// Seconds behind the rival during a lap.
    pub fn gap(&self) -> Option<f64> {
        self.run.lap.as_ref()?.gap
    }

    /// Those of the lap under way, or else of the last one.
    pub fn splits(&self) -> &[Split] {
        &self.run.splits
    }

    /// `None` when no ghost is out.
    pub fn playback(&self) -> Option<&PlaybackClock> {
        self.playback.clock.as_ref()
    }

    /// How the whole race stands.
    #[inline]
    pub fn race(&self) -> &RaceStatus {
        &self.run.race.status
    }

    /// The race's time, while its replay is out.
    #[inline]
    pub fn replay_time(&self) -> Option<f64> {
        self.playback.replay.as_ref()?;
        Some(self.playback.clock?.time)
    }

    /// Whether the recording under way is a lap.
    pub fn is_in_lap(&self) -> bool {
        self.run.lap.is_some()
    }

    /// Where the frame of the course, and of every recording, is in the world.
    pub fn origin(&self) -> Vector3<f32> {
        self.data.course.origin()
    }

    /// The recordings at hand.
    pub fn library(&self) -> &Library {
        &self.data.library
    }

    /// What the first release called this track, if its id is an automatic one.
    pub fn old_track_id(&self) -> Option<&str> {
        let id = self.data.course.old_id();
        (self.data.settings.track_id.is_empty() && !id.is_empty()).then_some(id)
    }

    /// Whether a saved lap may be this track's best.
    pub fn is_lap_of_track(&self, lap: &Ghost) -> bool {
        self.old_track_id() != Some(lap.track_id()) || self.data.course.was_driven_by(lap)
    }

    /// Succeeds if `ghost` may run here. With no track there is none to be wrong about.
    pub fn check_track(&self, ghost: &Ghost) -> Result<(), WrongTrack> {
        let id = self.data.library.track_id();
        if id.is_empty() || self.old_track_id() == Some(ghost.track_id()) {
            return Ok(());
        }
        ghost.check_track(id)
    }
}

impl Session {
    /// A lap outlasts gates that come and go, and is filed under the course that it finishes.
    fn update_track(&mut self, voids_lap: bool) {
        if voids_lap && self.run.lap.is_some() {
            self.run.stop(StopCause::Abandoned, &mut self.data);
            self.run.resume_race(&mut self.data);
            self.data.notify(Notice::TrackChanged);
        }
        let id = match self.data.settings.track_id.as_str() {
            "" => self.data.course.id(),
            given => given,
        };
        if self.data.library.set_track(id) {
            self.data.library.set_rules(&self.data.settings.race);
        }
    }

    fn reset_race(&mut self) {
        self.run.reset_race(&mut self.data);
        if self.playback.clock.is_some() {
            self.playback.end(&mut self.data.events);
        }
    }

    fn watch_replay(&mut self) {
        match self.run.race.replay() {
            None => self.data.notify(Notice::NoReplay),
            Some(_) if self.is_recording() => self.data.notify(Notice::StillRecording),
            Some(replay) => self.playback.watch(replay.clone(), &mut self.data.events),
        }
    }

    fn follow(&mut self, in_a_hurry: bool) {
        if in_a_hurry {
            self.observations.flush(&mut self.data.course);
        }
        while let Some(observation) = self.observations.pop(in_a_hurry) {
            if self.run.follow(observation, &mut self.data) {
                self.playback.speed = 1.0;
                self.launch_rivals();
            }
        }
    }

    fn obey(&mut self, command: SessionCommand) {
        let is_recording = self.is_recording();
        let (data, playback) = (&mut self.data, &mut self.playback);
        match command {
            SessionCommand::Record | SessionCommand::Stop if is_recording => {
                self.end_run(StopCause::Requested);
            }
            SessionCommand::Record => self.record_by_hand(),
            SessionCommand::Stop => playback.end(&mut data.events),
            SessionCommand::AbandonLap if self.run.lap.is_some() => {
                self.end_run(StopCause::Abandoned);
            }
            SessionCommand::Mark(name) => {
                if let (Some(recording), Some((now, _))) = (&mut self.run.recording, data.now) {
                    recording.mark(now, &name);
                }
            }
            SessionCommand::Play if is_recording => data.notify(Notice::StillRecording),
            SessionCommand::Play => self.play(),
            SessionCommand::Pause => playback.set_paused(true),
            SessionCommand::Resume => playback.set_paused(false),
            SessionCommand::Seek(time) => self.seek(time),
            SessionCommand::SetSpeed(speed) => playback.set_speed(speed, &mut data.events),
            SessionCommand::Reverse => playback.set_speed(-playback.speed, &mut data.events),
            SessionCommand::SetRecording(ghost) => self.accept(ghost, |it| &mut it.last),
            SessionCommand::SetBest(ghost) => self.accept(ghost, |it| &mut it.best_lap.ghost),
            SessionCommand::ClearBest => {
                (data.library.best_lap.ghost, data.library.best_race.ghost) = (None, None);
                data.emit(SessionEvent::BestCleared);
                self.change_rivals();
            }
            SessionCommand::Retry => {
                self.follow(true);
                self.reset_race();
                self.data.emit(SessionEvent::Race(RaceEvent::Reset));
            }
            SessionCommand::WatchReplay => self.watch_replay(),
            SessionCommand::AbandonLap | SessionCommand::SetChannel(..) => {}
        }
    }

    fn accept(&mut self, ghost: Ghost, slot: fn(&mut Library) -> &mut Option<Ghost>) {
        match self.check_track(&ghost) {
            Ok(()) => *slot(&mut self.data.library) = Some(ghost),
            Err(wrong) => self.data.emit(SessionEvent::Refused(Refusal::Ghost(wrong))),
        }
    }

    fn record_by_hand(&mut self) {
        self.follow(true);
        self.run.stop(StopCause::Abandoned, &mut self.data);
        if !self.run.has_target() {
            return self.data.notify(Notice::NoTarget);
        }
        self.playback.speed = 1.0;
        self.playback.end(&mut self.data.events);
        self.run.begin_by_hand(&mut self.data);
    }

    fn end_run(&mut self, cause: StopCause) {
        self.follow(true);
        self.run.stop(cause, &mut self.data);
        self.run.resume_race(&mut self.data);
        self.playback.end(&mut self.data.events);
    }

    fn play(&mut self) {
        if !self.launch(false, |_| None) {
            return self.data.notify(Notice::NothingToPlay);
        }
        self.data.emit(SessionEvent::PlaybackStarted);
        let backwards = self.playback.speed < 0.0;
        self.seek(if backwards { f64::INFINITY } else { 0.0 });
    }

    fn seek(&mut self, time: f64) {
        if time.is_nan() {
            return self.data.emit(SessionEvent::Refused(Refusal::Seek));
        }
        if self.playback.clock.is_none() && !self.is_recording() {
            self.launch(false, |_| None);
            self.playback.set_paused(true);
        }
        self.playback
            .step(&mut self.data.events, |clock| Some(clock.jump_to(time)));
    }

    fn change_rivals(&mut self) {
        let (Some(lap), Some(recording)) = (&mut self.run.lap, &self.run.recording) else {
            return self.relaunch();
        };
        lap.set_rival(self.data.library.rival(), recording.elapsed);
        match self.playback.clock {
            Some(_) => self.relaunch(),
            None => self.launch_rivals(),
        }
    }

    /// Sends the ghosts of the lap off, level with the picture that this tick draws.
    fn launch_rivals(&mut self) {
        let lead = self.data.now.map_or(0.0, |(_, lead)| lead);
        let elapsed = self.recording_time().unwrap_or(0.0);
        self.launch(true, |clock| clock.advance(elapsed + lead));
    }

    fn launch(
        &mut self,
        for_lap: bool,
        start: impl FnOnce(&mut PlaybackClock) -> Option<PlaybackStep>,
    ) -> bool {
        let line_up = self.data.library.line_up(&self.data.settings, for_lap);
        self.playback
            .launch(line_up, for_lap, &mut self.data.events, start)
    }
}
