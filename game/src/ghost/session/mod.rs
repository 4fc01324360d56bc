//! What a `GhostMove` decides, as a state machine: samples and commands in, [`Output`]s out.
//!
//! In each tick the script shows a [`Session`] the gates and the target, runs it with that tick's
//! commands, and carries out its outputs. It reads no scene, no clock and no disk.

mod commands;
mod gap;
mod laps;
mod library;
mod line_up;
mod output;
mod picking;
mod playback;
mod replay;
mod rivals;
mod run;
mod shared;
mod sharing;

pub(crate) use library::BestKind;
pub(super) use line_up::Entrant;
pub(crate) use output::Notice;
pub(super) use output::Output;
pub(super) use run::RecordingKind;
pub(super) use shared::SessionSettings;
pub(crate) use sharing::ShareNotice;

use super::messages::GhostCommand;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use library::Library;
use motionkit_core::{
    ghost::Ghost,
    playback::Playback,
    race::{ActiveRecording, GateState, Moment, RaceProgress, Role, Split, StepQueue, Track},
    Pose,
};
use playback::{PlaybackControl, Show};
use run::Run;
use shared::{SampleTime, Shared};

/// The target in one tick.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TargetSample {
    /// The time that the pose belongs to, in seconds. It never goes back.
    pub time: f64,
    /// How much later than that the picture drawn in this tick will be.
    pub lead: f64,
    /// The target's world pose.
    pub pose: Pose,
    /// Whether it is known not to have travelled here from the sample before.
    pub teleported: bool,
}

/// The state of one `GhostMove`.
#[derive(Debug, Default)]
pub(crate) struct Session {
    steps: StepQueue,
    run: Run,
    playback: PlaybackControl,
    shared: Shared,
    /// Whether the origin has moved since the last sample.
    origin_shifted: bool,
    /// In a replay, the place in the line-up of the racer that the cameras follow.
    followed_racer: usize,
}

/// Inputs.
impl Session {
    /// `node` is the one that has the script.
    pub(super) fn new(node: Handle<Node>) -> Self {
        let mut session = Self::default();
        session.shared.node = node;
        session
    }

    pub(super) fn configure(&mut self, settings: SessionSettings) {
        if settings == self.shared.settings {
            return;
        }
        let old = std::mem::replace(&mut self.shared.settings, settings.clone());
        self.steps.shortest_teleport = settings.record.teleport_distance;
        self.run.race.set_medals(settings.race.medals);
        if old.track_id != settings.track_id {
            self.void_lap();
        }
        self.update_track();
        if old.race.laps != settings.race.laps || old.race.countdown != settings.race.countdown {
            self.reset_race();
        }
        if old.show_best != settings.show_best || old.show_last != settings.show_last {
            self.change_rivals();
        }
    }

    /// Takes every gate of the scene, and how far the world has been shifted since the scene began.
    pub(super) fn update_course(&mut self, gates: &[GateState], shift: Vector3<f32>) {
        let change = self.shared.course.update(gates, shift);
        if change.rebuilt && self.shared.settings.track_id.is_empty() {
            self.void_lap();
        }
        if change.renamed {
            self.update_track();
        }
        if change.shifted {
            self.origin_shifted = true;
            self.shared.emit(Output::MoveOrigin(self.origin()));
            self.playback.repeat(&mut self.shared);
        }
    }

    /// Takes this tick's sample, after [`Self::update_course`]. `None` if the target has no
    /// pose. The step to there counts in [`Self::run`].
    pub(super) fn observe(&mut self, sample: Option<&TargetSample>) {
        self.shared.now = sample.map(|sample| SampleTime {
            time: sample.time,
            lead: sample.lead,
        });
        let origin_shifted = std::mem::take(&mut self.origin_shifted);
        if let Some(sample) = sample {
            let mut now = Moment {
                time: sample.time,
                pose: sample.pose,
                teleported: sample.teleported,
            };
            now.pose.translation.vector -= self.origin();
            self.steps
                .push(now, origin_shifted, &mut self.shared.course);
        }
    }

    /// Deals with what was observed, and then obeys `commands` in order.
    pub(super) fn run(&mut self, commands: Vec<GhostCommand>) {
        // Numbers belong to the pose of the tick that they were sent in.
        for command in &commands {
            if let GhostCommand::SetChannel { name, value } = command {
                match self.steps.newest() {
                    Some(newest) => newest.channels.push((name.clone(), *value)),
                    None => self.run.set_channel(name.clone(), *value),
                }
            }
        }
        let has_lost_target = self.shared.now.is_none();
        self.follow(has_lost_target);
        if has_lost_target {
            self.run.lose_target(&mut self.shared);
        }
        for command in commands {
            self.obey(command);
        }
        self.run.report_left_out(&mut self.shared);
    }

    /// Lets `seconds` pass for the ghosts.
    pub(super) fn advance_playback(&mut self, seconds: f64) {
        self.playback
            .step(&mut self.shared, |clock| clock.advance(seconds));
    }

    /// Takes the best of this track among the saved laps.
    pub(super) fn set_saved_best(&mut self, kind: BestKind, best: Option<Ghost>) {
        let has_changed = self.shared.library.set_saved_best(kind, best);
        if has_changed && (self.is_timed() || self.race().is_counting_down()) {
            self.change_rivals();
        }
    }

    /// Takes the ghosts read from files, with `None` for one that cannot be used.
    pub(super) fn set_files(&mut self, files: Vec<Option<(BestKind, Ghost)>>) {
        self.shared.library.files = files;
        self.change_rivals();
    }

    /// Has the ghosts that are out shown by new nodes.
    pub(super) fn relaunch(&mut self) {
        self.playback.relaunch(&mut self.shared);
    }

    pub(super) fn recording_mut(&mut self, kind: RecordingKind) -> Option<&mut ActiveRecording> {
        match kind {
            RecordingKind::Race => self.run.race.recording_mut(),
            _ => self.run.recordings[kind as usize].as_mut(),
        }
    }
}

/// Outputs.
impl Session {
    /// The oldest that has not been taken yet.
    pub(super) fn next_output(&mut self) -> Option<Output> {
        self.shared.outputs.pop_front()
    }

    /// The starts and finishes that the next [`Self::run`] may pass.
    pub(super) fn lines_crossed(&self) -> impl Iterator<Item = Role> + '_ {
        let roles = self.steps.crossings().map(|crossed| crossed.gate.role);
        roles.filter(|role| !role.is_checkpoint())
    }

    /// Where the frame of the course, and of every recording, is in the world.
    pub(super) fn origin(&self) -> Vector3<f32> {
        self.shared.course.origin()
    }

    /// Whether it needs a sample in every tick.
    pub fn is_recording(&self) -> bool {
        self.run.is_recording()
    }

    pub(super) fn has_target(&self) -> bool {
        self.run.followed.is_some()
    }

    pub fn is_recording_by_hand(&self) -> bool {
        self.run.recording(RecordingKind::ByHand).is_some()
    }

    pub fn is_in_lap(&self) -> bool {
        self.run.lap.is_some()
    }

    /// Whether a lap or a race is under way.
    pub fn is_timed(&self) -> bool {
        self.run.recording(RecordingKind::Timed).is_some()
    }

    /// Seconds of the lap, or with none of the recording, the steps that are held back included.
    pub fn recording_time(&self) -> Option<f64> {
        let recording = self.run.recordings.iter().flatten().next()?;
        let now = self.shared.now;
        Some(now.map_or(recording.elapsed, |now| now.time - recording.began))
    }

    /// Seconds behind the rival during a lap or a race, and at the end of a race against a race.
    pub fn gap(&self) -> Option<f64> {
        let (_, gap) = self.run.rival.as_ref()?;
        let is_in_race = self.race().is_on() || self.finished_race().is_some();
        let applies = self.is_in_lap() || (gap.is_race() && is_in_race);
        gap.seconds().filter(|_| applies)
    }

    /// The splits of the lap under way, or else of the last one.
    pub fn splits(&self) -> &[Split] {
        &self.run.splits
    }

    pub fn race(&self) -> &RaceProgress {
        &self.run.race
    }

    /// `None` when no ghost is out.
    pub fn playback(&self) -> Option<Playback> {
        self.playback.now()
    }

    /// The same, but `None` too for ghosts that run against the player.
    pub fn watched(&self) -> Option<Playback> {
        let is_racing = matches!(self.playback.show(), Some(Show::Rivals(_)));
        self.playback()
            .filter(|_| !is_racing && !self.is_recording())
    }

    pub fn library(&self) -> &Library {
        &self.shared.library
    }
}

impl Session {
    /// A lap outlasts gates that come and go, and is filed under the course that it finishes.
    fn update_track(&mut self) {
        let shared = &mut self.shared;
        let track = Track::new(&shared.settings.track_id, &shared.course);
        shared.library.set_track(track, &shared.settings.race);
    }

    fn void_lap(&mut self) {
        if self.is_in_lap() {
            self.run.abandon_lap(&mut self.shared);
            self.shared.notify(Notice::TrackChanged);
        }
    }

    fn reset_race(&mut self) {
        self.run.reset_race(&mut self.shared);
        self.playback.end(&mut self.shared);
        self.change_rivals();
    }

    /// Deals with the steps that have been judged. In a hurry, that is all of them.
    fn follow(&mut self, in_a_hurry: bool) {
        if in_a_hurry {
            self.steps.flush(&mut self.shared.course);
        }
        while let Some(step) = self.steps.pop(in_a_hurry) {
            if let Some(begun) = self.run.follow(step, &mut self.shared) {
                self.start_rivals(begun);
            }
        }
    }
}
