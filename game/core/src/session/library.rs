//! The recordings at hand: the last, the best and the files.

use super::inputs::SessionSettings;
use crate::ghost::{Ghost, WrongTrack};

/// Where in the library a ghost is. Each is explained at `motionkit::ghost::GhostSource`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GhostSlot {
    Last,
    Best,
    File(usize),
}

/// The recordings of one track.
#[derive(Debug, Default)]
pub struct Library {
    /// The last recording that ended.
    pub last: Option<Ghost>,
    /// The fastest complete lap.
    pub best: Option<Ghost>,
    pub(super) last_lap: Option<Ghost>,
    /// `None` for a file that cannot be used.
    pub(super) files: Vec<Option<Ghost>>,
    track_id: String,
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

    pub(super) fn change_track(&mut self, track_id: String) {
        *self = Self {
            last: self.last.take(),
            track_id,
            ..Self::default()
        };
    }

    /// With no track there is none to be wrong about.
    pub(super) fn check_track(&self, ghost: &Ghost) -> Result<(), WrongTrack> {
        if self.track_id.is_empty() {
            return Ok(());
        }
        ghost.check_track(&self.track_id)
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
