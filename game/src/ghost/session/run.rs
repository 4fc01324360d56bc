//! The recordings under way: what goes into them, and what becomes of them when they end.

use super::{
    line_up::Entrant,
    output::{Notice, Output},
    shared::Shared,
};
use crate::ghost::{
    messages::{GhostEvent, StopReason},
    rival::Rival,
};
use motionkit_core::{
    ghost::{Ghost, RecordError},
    race::{
        ActiveRecording, ChannelValues, GateId, LapProgress, Moment, RaceProgress, RivalGap, Split,
    },
};

/// One of each may be under way at once, so that neither cuts the other short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ghost) enum RecordingKind {
    /// A lap, or a race's way to its next lap.
    Timed,
    /// Begun by the Record button or command.
    ByHand,
    /// A whole race, in one piece. Its `RaceProgress` begins and ends it.
    Race,
}

impl RecordingKind {
    pub const ALL: [Self; 3] = [Self::Timed, Self::ByHand, Self::Race];
    /// Those that a run begins and ends itself.
    const OWN: [Self; 2] = [Self::Timed, Self::ByHand];
}

/// What the target is doing. `laps.rs` has the part that the gates play.
#[derive(Debug, Default)]
pub(super) struct Run {
    /// In the order of [`RecordingKind::OWN`].
    pub recordings: [Option<ActiveRecording>; 2],
    /// Only beside a timed recording.
    pub lap: Option<LapProgress>,
    /// The splits of the lap under way, or else of the last one.
    pub splits: Vec<Split>,
    /// While it is on, there is always a timed recording, which feeds it.
    pub race: RaceProgress,
    /// Whom the gap and the splits are against. It stays after a finish, until the next start.
    pub rival: Option<(Rival, RivalGap)>,
    /// The races that ran against the one that was last finished.
    pub opponents: Vec<Entrant>,
    /// Whether a replay has interrupted the countdown, which then waits for Retry.
    pub is_start_called_off: bool,
    pub channels: ChannelValues,
    /// The latest moment that has been dealt with. `None` when there is no target.
    pub followed: Option<Moment>,
    /// The gates that the target has ever crossed, either way.
    pub crossed: Vec<GateId>,
}

impl Run {
    pub fn recording(&self, kind: RecordingKind) -> Option<&ActiveRecording> {
        self.recordings[kind as usize].as_ref()
    }

    pub fn is_recording(&self) -> bool {
        self.recordings.iter().any(Option::is_some)
    }

    /// The race's too.
    pub fn all_recordings(&mut self) -> impl Iterator<Item = &mut ActiveRecording> {
        let own = self.recordings.iter_mut().flatten();
        own.chain(self.race.recording_mut())
    }

    pub fn set_channel(&mut self, name: String, value: f32) {
        for recording in self.all_recordings() {
            recording.set_channel(&name, value);
        }
        self.channels.set(name, value);
    }

    /// Begins a recording at the latest moment.
    pub fn begin(&mut self, kind: RecordingKind, shared: &mut Shared) {
        let Some(mut first) = self.followed else {
            return;
        };
        first.teleported = false;
        if !self.is_recording() {
            shared.emit(Output::BeginTrail);
        }
        let recording = ActiveRecording::new(first.time, shared.settings.record, &self.channels);
        self.recordings[kind as usize] = Some(recording);
        shared.announce(GhostEvent::Started { node: shared.node });
        shared.emit(Output::RecordParts(kind));
        self.push(kind, &first, first, shared);
        shared.emit(Output::ExtendTrail(first));
    }

    /// Takes the target's next pose.
    pub fn record(&mut self, now: Moment, shared: &mut Shared) {
        let before = self.followed.replace(now).unwrap_or(now);
        for kind in RecordingKind::OWN {
            self.push(kind, &before, now, shared);
        }
        if self.is_recording() {
            shared.emit(Output::ExtendTrail(now));
        }
    }

    /// The one by hand ends last, so that it is what Play shows.
    pub fn stop_all(&mut self, reason: StopReason, shared: &mut Shared) {
        for kind in RecordingKind::OWN {
            self.stop(kind, reason, shared);
        }
    }

    pub fn stop(
        &mut self,
        kind: RecordingKind,
        reason: StopReason,
        shared: &mut Shared,
    ) -> Option<Ghost> {
        self.report_left_out(shared);
        let recording = self.recordings[kind as usize].take()?;
        if !self.is_recording() {
            shared.emit(Output::EndTrail);
        }
        if kind == RecordingKind::Timed {
            self.lap = None;
            shared.course.clear_passed();
            let race_goes_on = matches!(reason, StopReason::Finished | StopReason::Abandoned);
            if !race_goes_on && self.race.give_up() {
                shared.announce(GhostEvent::RaceGivenUp { node: shared.node });
            }
        }
        let ghost = recording.finish(shared.library.track().id(), &shared.settings.player_name)?;
        match (kind, reason) {
            (RecordingKind::Timed, StopReason::Finished) => shared.library.keep_lap(&ghost),
            (RecordingKind::Timed, _) => shared.library.keep_unfinished_lap(&ghost),
            _ => shared.library.last = Some(ghost.clone()),
        }
        shared.announce(GhostEvent::Stopped {
            node: shared.node,
            reason,
            recording: ghost.clone(),
        });
        Some(ghost)
    }

    pub fn lose_target(&mut self, shared: &mut Shared) {
        self.followed = None;
        if self.is_recording() {
            self.stop_all(StopReason::TargetLost, shared);
            shared.notify(Notice::TargetGone);
        }
    }

    pub fn report_left_out(&mut self, shared: &mut Shared) {
        for recording in self.recordings.iter_mut().flatten() {
            if let Some((name, error)) = recording.take_left_out() {
                shared.warn(format!("{name:?} was left out of the recording. {error}"));
            }
        }
    }

    fn push(&mut self, kind: RecordingKind, before: &Moment, now: Moment, shared: &mut Shared) {
        let Some(recording) = &mut self.recordings[kind as usize] else {
            return;
        };
        let limit = match kind {
            RecordingKind::Timed => shared.settings.lap_limit,
            _ => shared.settings.recording_limit,
        };
        let (now, time_is_up) = recording.within_limit(before, now, limit);
        let mut outcome = recording.push(&now);
        if kind == RecordingKind::Timed && outcome.is_ok() {
            outcome = self.race.push(&now);
            if let Some(lap) = &mut self.lap {
                lap.follow(&now, &shared.course);
            }
            self.follow_rival(&now, shared);
        }
        match outcome {
            Ok(()) if !time_is_up => {}
            Ok(()) | Err(RecordError::Full) => {
                shared.emit(Output::ExtendTrail(now));
                self.stop(kind, StopReason::TimeUp, shared);
                shared.announce(GhostEvent::TimeUp { node: shared.node });
                shared.notify(Notice::TimeUp);
            }
            Err(error) => {
                shared.warn(format!("the recording has stopped. {error}"));
                self.stop(kind, StopReason::TargetLost, shared);
            }
        }
    }
}
