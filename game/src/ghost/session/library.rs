//! The recordings at hand: the last, the best and the files.

use super::shared::SessionSettings;
use crate::ghost::messages::GhostSource;
use motionkit_core::{
    ghost::Ghost,
    race::{RaceRules, Track},
};

/// The two records that a track has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BestKind {
    Lap,
    /// The fastest whole race, under the present rules.
    Race,
}

impl BestKind {
    pub const BOTH: [Self; 2] = [Self::Lap, Self::Race];
}

#[derive(Debug, Default)]
struct Best {
    /// `None` if there can be no such record.
    track: Option<Track>,
    ghost: Option<Ghost>,
    /// The time of the one that was last known to be saved.
    saved_time: Option<f64>,
}

impl Best {
    fn set_track(&mut self, track: Option<Track>) {
        if self.track.as_ref().map(Track::id) != track.as_ref().map(Track::id) {
            *self = Self::default();
        }
        self.track = track;
    }
}

#[derive(Debug, Default)]
pub(crate) struct Library {
    /// The last recording that ended.
    pub last: Option<Ghost>,
    last_lap: Option<Ghost>,
    track: Track,
    /// Grows whenever the track or the rules of its race change.
    pub track_edition: u64,
    /// In the order of [`BestKind::BOTH`].
    bests: [Best; 2],
    /// The lap to beat that the game sent. It is kept for when its track comes back.
    given_best: Option<Ghost>,
    /// `None` for a file that cannot be used.
    pub(super) files: Vec<Option<Ghost>>,
}

impl Library {
    /// Its id is empty with no id and no gates.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// What a record of this kind is kept for. `None` if there can be none.
    pub fn track_of(&self, kind: BestKind) -> Option<&Track> {
        self.bests[kind as usize].track.as_ref()
    }

    pub fn best(&self, kind: BestKind) -> Option<&Ghost> {
        self.bests[kind as usize].ghost.as_ref()
    }

    pub fn best_time(&self, kind: BestKind) -> Option<f64> {
        self.best(kind).map(Ghost::duration)
    }

    /// What the gap is measured to.
    pub fn rival(&self) -> Option<&Ghost> {
        let first_file = self.files.iter().flatten().next();
        self.best(BestKind::Lap).or(first_file)
    }

    pub(super) fn set_track(&mut self, track: Track, rules: &RaceRules) {
        let is_another = track.id() != self.track.id();
        let race_track = track.for_race(rules);
        let is_another_race =
            race_track.as_ref().map(Track::id) != self.track_of(BestKind::Race).map(Track::id);
        if is_another || is_another_race || !track.has_gates_of(&self.track) {
            self.track_edition += 1;
        }
        let [lap, race] = &mut self.bests;
        lap.set_track(Some(track.clone()).filter(|it| !it.id().is_empty()));
        race.set_track(race_track);
        if is_another {
            lap.ghost = self.given_best.clone().filter(|it| track.check(it).is_ok());
            self.files.clear();
        }
        self.track = track;
    }

    /// Follows the saved laps, which other racers may better and a player may delete. Returns whether
    /// they have changed.
    pub(super) fn set_saved_best(&mut self, kind: BestKind, saved: Option<Ghost>) -> bool {
        let best = &mut self.bests[kind as usize];
        let before = best.saved_time;
        best.saved_time = saved.as_ref().map(Ghost::duration);
        if before == best.saved_time {
            return false;
        }
        best.ghost.take_if(|ghost| Some(ghost.duration()) == before);
        if let Some(saved) = saved {
            self.offer(kind, &saved);
        }
        true
    }

    /// Takes `ghost` as the best if it is faster, and returns whether it was.
    pub(super) fn offer(&mut self, kind: BestKind, ghost: &Ghost) -> bool {
        let is_faster = self
            .best_time(kind)
            .is_none_or(|best| ghost.duration() < best);
        if is_faster {
            self.bests[kind as usize].ghost = Some(ghost.clone());
        }
        is_faster
    }

    pub(super) fn give_best(&mut self, lap: Ghost) {
        self.given_best = Some(lap.clone());
        self.bests[BestKind::Lap as usize].ghost = Some(lap);
    }

    pub(super) fn clear_bests(&mut self) {
        self.given_best = None;
        for best in &mut self.bests {
            best.ghost = None;
        }
    }

    pub(super) fn keep_lap(&mut self, lap: &Ghost) {
        self.last = Some(lap.clone());
        self.last_lap = Some(lap.clone());
    }

    /// On a circuit every finish begins another lap, which must not push the finished one out.
    pub(super) fn keep_unfinished_lap(&mut self, stub: &Ghost) {
        if self.last.is_none() || self.last != self.last_lap {
            self.last = Some(stub.clone());
        }
    }

    /// The ghosts to run, the one that matters most first.
    pub(super) fn line_up(
        &self,
        settings: &SessionSettings,
        for_lap: bool,
    ) -> Vec<(GhostSource, Ghost)> {
        let best = self.best(BestKind::Lap).filter(|_| settings.show_best);
        let last = if for_lap {
            let is_wanted = |lap: &&Ghost| settings.show_last && self.track.check(lap).is_ok();
            self.last_lap.as_ref().filter(is_wanted)
        } else {
            self.last.as_ref()
        };
        let last = last.filter(|last| Some(*last) != best);
        let mut own = [(GhostSource::Last, last), (GhostSource::Best, best)];
        if for_lap {
            own.reverse();
        }
        let files = self.files.iter().enumerate();
        let files = files.map(|(index, ghost)| (GhostSource::File(index), ghost.as_ref()));
        let all = own.into_iter().chain(files);
        all.filter_map(|(source, ghost)| Some((source, ghost?.clone())))
            .collect()
    }
}
