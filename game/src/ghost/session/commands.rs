//! What each [`GhostCommand`] does.

use super::{
    library::BestKind,
    output::{Notice, Output},
    playback::Show,
    run::RecordingKind,
    Session,
};
use crate::ghost::messages::{GhostCommand, GhostEvent, StopReason};
use motionkit_core::ghost::Ghost;

impl Session {
    pub(super) fn obey(&mut self, command: GhostCommand) {
        let is_recording = self.is_recording();
        let shared = &mut self.shared;
        match command {
            GhostCommand::Record | GhostCommand::Stop if is_recording => self.stop_recording(),
            GhostCommand::Record => self.record_by_hand(),
            GhostCommand::Stop => self.playback.end(shared),
            GhostCommand::Play if is_recording => shared.notify(Notice::StillRecording),
            GhostCommand::Play => self.play(),
            GhostCommand::Pause => self.playback.set_paused(true),
            GhostCommand::Resume => self.playback.set_paused(false),
            GhostCommand::Seek(time) => self.seek(time),
            GhostCommand::SetSpeed(speed) => self.playback.set_speed(speed, shared),
            GhostCommand::Reverse => self.playback.reverse(shared),
            GhostCommand::AbandonLap => self.abandon_lap(),
            GhostCommand::Mark(name) => self.mark(&name),
            GhostCommand::SetRecording(ghost) => {
                if self.accepts(&ghost) {
                    self.shared.library.last = Some(ghost);
                }
            }
            GhostCommand::SetBest(ghost) => {
                if self.accepts(&ghost) {
                    self.shared.library.give_best(ghost);
                }
            }
            GhostCommand::ClearBest => {
                shared.library.clear_bests();
                shared.emit(Output::ClearBests);
                self.change_rivals();
            }
            GhostCommand::Retry => {
                self.follow(true);
                self.reset_race();
                let node = self.shared.node;
                self.shared.announce(GhostEvent::RaceReset { node });
                self.run.begin_countdown(&mut self.shared);
            }
            GhostCommand::WatchReplay => self.watch_replay(),
            GhostCommand::WatchBest => self.watch_best(),
            GhostCommand::WatchNext => self.watch_next(),
            GhostCommand::ChooseRival(source) => self.choose_rival(source),
            GhostCommand::AddRival(ghost) => self.add_rival(ghost),
            GhostCommand::Share => self.share(),
            GhostCommand::Receive(shared) => self.receive(&shared),
            GhostCommand::RemoveRival(source) => self.remove_rival(source),
            // These are about the tick's sample, and were taken in with it.
            GhostCommand::Teleported | GhostCommand::SetChannel { .. } => {}
        }
    }

    fn accepts(&mut self, ghost: &Ghost) -> bool {
        let outcome = self.shared.library.track().check(ghost);
        if let Err(wrong) = &outcome {
            self.shared
                .warn(format!("a ghost sent by message was refused. {wrong}"));
        }
        outcome.is_ok()
    }

    fn record_by_hand(&mut self) {
        self.follow(true);
        if self.run.followed.is_none() {
            return self.shared.notify(Notice::NoTarget);
        }
        if !self.is_in_lap() {
            self.run.splits.clear();
            self.playback.speed = 1.0;
            self.playback.end(&mut self.shared);
        }
        self.run.begin(RecordingKind::ByHand, &mut self.shared);
    }

    fn stop_recording(&mut self) {
        self.follow(true);
        self.run.stop_all(StopReason::Requested, &mut self.shared);
        self.playback.end(&mut self.shared);
    }

    fn abandon_lap(&mut self) {
        if self.is_in_lap() {
            self.follow(true);
            self.run.abandon_lap(&mut self.shared);
            // A race goes on, and so do the races that run against it.
            if self.playback.show() != Some(Show::Rivals(BestKind::Race)) {
                self.playback.end(&mut self.shared);
            }
        }
    }

    fn mark(&mut self, name: &str) {
        if let Some(now) = self.shared.now {
            for recording in self.run.all_recordings() {
                recording.mark(now.time, name);
            }
        }
    }

    fn play(&mut self) {
        self.playback.undo_reverse();
        if !self.launch_recordings() {
            return self.refuse_to_play(Notice::NothingToPlay);
        }
        let node = self.shared.node;
        self.shared.announce(GhostEvent::PlaybackStarted { node });
        let is_backwards = self.playback.speed < 0.0;
        self.seek(if is_backwards { f64::INFINITY } else { 0.0 });
    }

    fn seek(&mut self, time: f64) {
        if time.is_nan() {
            return self
                .shared
                .warn("a seek to NaN was ignored. Send a number.");
        }
        if self.playback.now().is_none() && !self.is_recording() {
            self.launch_recordings();
            self.playback.set_paused(true);
        }
        self.playback
            .step(&mut self.shared, |clock| Some(clock.jump_to(time)));
    }

    /// Sends out the ghosts that Play shows. Returns whether there are any.
    fn launch_recordings(&mut self) -> bool {
        let line_up = self.library().recordings(&self.shared.settings);
        self.playback
            .launch(Show::Recordings, line_up, &mut self.shared);
        self.playback().is_some()
    }

    pub(super) fn refuse_to_play(&mut self, notice: Notice) {
        let node = self.shared.node;
        self.shared.announce(GhostEvent::NothingToPlay { node });
        self.shared.notify(notice);
    }
}
