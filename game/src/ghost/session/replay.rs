//! The replay of a whole race, with its rivals.

use super::{library::BestKind, line_up::Entrant, output::Notice, playback::Show, Session};
use crate::ghost::{
    messages::{GhostEvent, GhostSource},
    rival::Rival,
};
use fyrox::core::pool::Handle;
use motionkit_core::{
    ghost::Ghost,
    race::{RacePhase, RaceProgress},
};

impl Session {
    /// The race's time, while its replay is out.
    pub fn replay_time(&self) -> Option<f64> {
        let is_replay = self.playback.show() == Some(Show::Replay);
        self.playback().filter(|_| is_replay).map(|now| now.time)
    }

    /// The racers of the replay, the player first. Empty outside a replay.
    pub fn replay_racers(&self) -> impl Iterator<Item = &Rival> {
        let line_up = self.playback.line_up().iter();
        let racers = line_up.filter(|_| self.playback.show() == Some(Show::Replay));
        racers.map(|entrant| &entrant.rival)
    }

    /// The player's own race, while its replay is out.
    pub fn replayed_race(&self) -> Option<&Ghost> {
        let race = &self.replay_racers().next()?.ghost;
        // A race that is watched in the tick of its finish has been given its platforms since.
        let last = self.library().last_race();
        last.filter(|last| last.splits() == race.splits())
            .or(Some(race))
    }

    /// The racer that the cameras follow.
    pub fn followed_racer(&self) -> Option<&Rival> {
        self.replay_racers().nth(self.followed_racer)
    }

    /// Whether a replay has called off a countdown and is over, so that another try is due.
    pub(in crate::ghost) fn awaits_retry(&self) -> bool {
        self.run.is_start_called_off && self.replay_time().is_none()
    }

    /// Gives the race that was just finished its platforms, and returns it.
    pub(in crate::ghost) fn add_platforms(&mut self, coded: Vec<u8>) -> Option<Ghost> {
        self.shared.library.add_platforms(coded)
    }

    pub(super) fn finished_race(&self) -> Option<&Ghost> {
        let is_finished = self.race().status().phase == RacePhase::Finished;
        self.library().last_race().filter(|_| is_finished)
    }

    /// The race that was just finished, with those who ran in it, or else the best race.
    pub(super) fn watch_replay(&mut self) {
        match self.finished_race() {
            Some(race) => self.watch(race.clone(), self.run.opponents.clone()),
            None => self.watch_best(),
        }
    }

    pub(super) fn watch_best(&mut self) {
        let Some(race) = self.library().best(BestKind::Race) else {
            return self.refuse_to_play(Notice::NoReplay);
        };
        let mut others = (self.library()).opponents(BestKind::Race, &self.shared.settings);
        others.retain(|other| other.rival.ghost != *race);
        self.watch(race.clone(), others);
    }

    pub(super) fn watch_next(&mut self) {
        let count = self.replay_racers().count();
        self.followed_racer = (self.followed_racer + 1) % count.max(1);
    }

    fn watch(&mut self, race: Ghost, others: Vec<Entrant>) {
        if self.race().is_on() {
            return self.refuse_to_play(Notice::StillRacing);
        } else if self.is_recording() {
            return self.shared.notify(Notice::StillRecording);
        }
        if self.race().is_counting_down() {
            self.run.race = RaceProgress::new(self.shared.settings.race);
            self.run.is_start_called_off = true;
        }
        let lap_starts: Vec<f64> = race.gate_times_by_lap().map(|times| times[0]).collect();
        let mut line_up = vec![Entrant::new(Rival::new(GhostSource::Replay, &race))];
        line_up.extend(others);
        line_up.extend(self.library().pacemakers(&lap_starts));
        self.followed_racer = 0;
        self.playback.speed = 1.0;
        let shared = &mut self.shared;
        self.playback.launch(Show::Replay, line_up, shared);
        self.playback.step(shared, |clock| Some(clock.jump_to(0.0)));
        // The script fills in the ghost, once it has made the node.
        shared.announce(GhostEvent::ReplayStarted {
            node: shared.node,
            ghost: Handle::NONE,
        });
    }
}
