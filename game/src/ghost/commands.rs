//! The script's turn in a tick: it looks at the target, then obeys the commands it was sent.

use super::{
    state::{GhostContext, Session},
    Ghost, GhostCommand, StopReason,
};

impl Session {
    pub(super) fn take_turn(&mut self, tick: &mut GhostContext) {
        let commands = std::mem::take(&mut self.commands);
        let routine = |command: &GhostCommand| {
            matches!(
                command,
                GhostCommand::SetChannel { .. } | GhostCommand::Mark(_)
            )
        };
        if !commands.iter().all(routine) {
            self.review(tick);
        }
        if commands.contains(&GhostCommand::Teleported) {
            self.watch.expect_teleport();
        }
        let [held_back, now] = self.watch.look(tick);
        if let Some(moment) = held_back {
            self.follow(moment, tick);
        }
        // Numbers belong to the pose of the tick that they were sent in.
        for command in &commands {
            if let GhostCommand::SetChannel { name, value } = command {
                self.set_channel(name, *value, tick);
            }
        }
        if let Some(moment) = now {
            self.follow(moment, tick);
        }
        if self.watch.is_lost() && self.take.is_some() {
            self.lose_target(tick);
        }
        for command in commands {
            self.obey(command, tick);
        }
    }

    fn obey(&mut self, command: GhostCommand, tick: &mut GhostContext) {
        let recording = self.take.is_some();
        match command {
            GhostCommand::Record | GhostCommand::Stop if recording => {
                self.catch_up(tick);
                self.stop_recording(StopReason::Requested, tick);
                self.end_playback(tick);
            }
            GhostCommand::Record => self.record_by_hand(tick),
            GhostCommand::Stop => self.end_playback(tick),
            GhostCommand::AbandonLap if self.is_in_lap() => {
                self.stop_recording(StopReason::Abandoned, tick);
                self.end_playback(tick);
            }
            GhostCommand::Mark(name) => self.mark(&name, tick),
            GhostCommand::Play if !recording => self.play(tick),
            GhostCommand::Pause => self.set_paused(true),
            GhostCommand::Resume => self.set_paused(false),
            GhostCommand::Seek(time) => self.seek(time, tick),
            GhostCommand::SetSpeed(speed) => self.set_speed(speed, tick),
            GhostCommand::Reverse => self.set_speed(-self.speed, tick),
            GhostCommand::SetRecording(ghost) if self.accepts(&ghost, tick) => {
                self.library.last = Some(ghost);
            }
            GhostCommand::SetBest(ghost) if self.accepts(&ghost, tick) => {
                self.library.best = Some(ghost);
            }
            GhostCommand::AbandonLap
            | GhostCommand::Play
            | GhostCommand::SetRecording(_)
            | GhostCommand::SetBest(_)
            | GhostCommand::SetChannel { .. }
            | GhostCommand::Teleported => {}
        }
    }

    fn accepts(&self, ghost: &Ghost, tick: &GhostContext) -> bool {
        let verdict = super::storage::check_track(ghost, self.library.track_id());
        if let Err(error) = &verdict {
            tick.warn(&format!("a ghost sent by message was refused. {error}"));
        }
        verdict.is_ok()
    }
}
