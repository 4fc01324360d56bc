//! The recordings at hand: the last, the best and the files.

use super::inputs::SessionSettings;
use crate::ghost::Ghost;

/// Where in the library a ghost is. Each is explained at `motionkit::ghost::GhostSource`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GhostSlot {
    Last,
    Best,
    File(usize),
}

const MOST_OTHER_TRACKS: usize = 16;

/// The recordings of one track.
#[derive(Debug, Default)]
pub struct Library {
    /// The last recording that ended.
    pub last: Option<Ghost>,
    /// The fastest complete lap.
    pub best: Option<Ghost>,
    last_lap: Option<Ghost>,
    /// The time of the lap that was last known to be in store.
    saved: Option<f64>,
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

    /// What the gap is measured to.
    pub fn rival(&self) -> Option<&Ghost> {
        self.best.iter().chain(self.files.iter().flatten()).next()
    }

    pub(super) fn set_track(&mut self, track_id: &str) {
        if self.track_id == track_id {
            return;
        }
        let mut others = std::mem::take(&mut self.other_tracks);
        let known = others.iter().position(|it| it.track_id == track_id);
        let mut next = known.map_or_else(Self::default, |index| others.remove(index));
        track_id.clone_into(&mut next.track_id);
        next.last = self.last.take();
        self.files.clear();
        let old = std::mem::replace(self, next);
        if old.best.is_some() {
            others.insert(0, old);
            others.truncate(MOST_OTHER_TRACKS);
        }
        self.other_tracks = others;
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

    /// The best follows the store, where other racers may better it and a player may delete it.
    pub(super) fn set_saved_best(&mut self, lap: Option<&Ghost>) {
        let before = std::mem::replace(&mut self.saved, lap.map(Ghost::duration));
        if before != self.saved {
            self.best.take_if(|best| Some(best.duration()) == before);
            lap.map(|lap| self.offer_best(lap));
        }
    }

    /// Makes `lap` the best if it is faster, and returns whether it was.
    pub(super) fn offer_best(&mut self, lap: &Ghost) -> bool {
        let best = self.best.as_ref();
        let is_faster = best.is_none_or(|best| lap.duration() < best.duration());
        if is_faster {
            self.best = Some(lap.clone());
        }
        is_faster
    }

    /// The ghosts to run, the one that matters most first.
    pub(super) fn line_up(
        &self,
        settings: &SessionSettings,
        for_lap: bool,
    ) -> Vec<(GhostSlot, Ghost)> {
        let best = self.best.clone().filter(|_| settings.show_best);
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
