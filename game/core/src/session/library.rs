//! The recordings at hand: the last, the best and the files.

use super::inputs::SessionSettings;
use crate::ghost::Ghost;
use crate::race::RaceRules;

/// Where in the library a ghost is. Each is explained at `motionkit::ghost::GhostSource`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GhostSlot {
    Last,
    Best,
    File(usize),
    Replay,
}

/// The two records that a track has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BestKind {
    /// The fastest lap.
    Lap,
    /// The fastest whole race, under the present rules.
    Race,
}

#[derive(Debug, Default)]
pub(super) struct Best {
    pub ghost: Option<Ghost>,
    /// The time of the one that was last known to be in store.
    saved: Option<f64>,
}

impl Best {
    pub fn time(&self) -> Option<f64> {
        self.ghost.as_ref().map(Ghost::duration)
    }

    /// It follows the store, where other racers may better it and a player may delete it.
    pub fn set_saved(&mut self, ghost: Option<&Ghost>) {
        let before = std::mem::replace(&mut self.saved, ghost.map(Ghost::duration));
        if before != self.saved {
            self.ghost.take_if(|best| Some(best.duration()) == before);
            ghost.map(|ghost| self.offer(ghost));
        }
    }

    /// Takes `ghost` if it is faster, and returns whether it was.
    pub fn offer(&mut self, ghost: &Ghost) -> bool {
        let is_faster = self.time().is_none_or(|best| ghost.duration() < best);
        if is_faster {
            self.ghost = Some(ghost.clone());
        }
        is_faster
    }
}

const MOST_OTHER_TRACKS: usize = 16;

/// The recordings of one track.
#[derive(Debug, Default)]
pub struct Library {
    /// The last recording that ended.
    pub last: Option<Ghost>,
    last_lap: Option<Ghost>,
    pub(super) best_lap: Best,
    pub(super) best_race: Best,
    /// What the best race is filed under. `None` if there are no races.
    race_id: Option<String>,
    /// `None` for a file that cannot be used.
    pub(super) files: Vec<Option<Ghost>>,
    track_id: String,
    /// Those of tracks that may come back, as when a checkpoint is disabled for a while.
    other_tracks: Vec<Self>,
}

impl Library {
    /// Empty with no id and no gates.
    pub fn track_id(&self) -> &str {
        &self.track_id
    }

    /// What a record of this kind is filed under. `None` if there can be none.
    pub fn record_id(&self, kind: BestKind) -> Option<&str> {
        match kind {
            BestKind::Lap => Some(self.track_id()).filter(|id| !id.is_empty()),
            BestKind::Race => self.race_id.as_deref(),
        }
    }

    /// The fastest complete one.
    pub fn best(&self, kind: BestKind) -> Option<&Ghost> {
        match kind {
            BestKind::Lap => self.best_lap.ghost.as_ref(),
            BestKind::Race => self.best_race.ghost.as_ref(),
        }
    }

    /// What the gap is measured to.
    pub fn rival(&self) -> Option<&Ghost> {
        self.best_lap
            .ghost
            .iter()
            .chain(self.files.iter().flatten())
            .next()
    }

    /// Returns whether it is another.
    pub(super) fn set_track(&mut self, track_id: &str) -> bool {
        if self.track_id == track_id {
            return false;
        }
        let mut others = std::mem::take(&mut self.other_tracks);
        let known = others.iter().position(|it| it.track_id == track_id);
        let mut next = known.map_or_else(Self::default, |index| others.remove(index));
        track_id.clone_into(&mut next.track_id);
        next.last = self.last.take();
        self.files.clear();
        let old = std::mem::replace(self, next);
        if old.best_lap.ghost.is_some() {
            others.insert(0, old);
            others.truncate(MOST_OTHER_TRACKS);
        }
        self.other_tracks = others;
        true
    }

    pub(super) fn set_rules(&mut self, rules: &RaceRules) {
        let id = rules.record_id(&self.track_id);
        if self.race_id != id {
            (self.race_id, self.best_race) = (id, Best::default());
        }
    }

    pub(super) fn keep_lap(&mut self, lap: &Ghost) {
        (self.last, self.last_lap) = (Some(lap.clone()), Some(lap.clone()));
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
    ) -> Vec<(GhostSlot, Ghost)> {
        let best = self.best_lap.ghost.clone().filter(|_| settings.show_best);
        let last = if for_lap {
            self.last_lap.clone().filter(|_| settings.show_last)
        } else {
            self.last.clone()
        };
        let last = last.filter(|last| Some(last) != best.as_ref());
        let mut own = [(GhostSlot::Last, last), (GhostSlot::Best, best)];
        if for_lap {
            own.reverse();
        }
        let files = self.files.iter().enumerate();
        let files = files.map(|(index, ghost)| (GhostSlot::File(index), ghost.clone()));
        let all = own.into_iter().chain(files);
        all.filter_map(|(slot, ghost)| Some((slot, ghost?)))
            .collect()
    }
}
