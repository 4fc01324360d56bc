//! Which ghosts run together.

use super::{
    library::{BestKind, Library},
    shared::SessionSettings,
};
use crate::ghost::{messages::GhostSource, rival::Rival};
use motionkit_core::ghost::Ghost;

/// One ghost of a line-up.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::ghost) struct Entrant {
    pub rival: Rival,
    /// For a single lap in a race: the times at which it sets off, in order. Any other ghost has none,
    /// and sets off at zero.
    pub starts: Vec<f64>,
}

impl Entrant {
    pub fn new(rival: Rival) -> Self {
        let starts = Vec::new();
        Self { rival, starts }
    }

    /// When the run that it is on at `time` began.
    pub fn start_before(&self, time: f64) -> f64 {
        let begun = self.starts.partition_point(|start| *start <= time);
        let start = self.starts.get(begun.saturating_sub(1));
        start.copied().unwrap_or(0.0)
    }

    /// When it reaches its end for the last time.
    pub fn end(&self) -> f64 {
        self.start_before(f64::INFINITY) + self.rival.time()
    }
}

impl Library {
    /// For Play: the last recording first.
    pub(super) fn recordings(&self, settings: &SessionSettings) -> Vec<Entrant> {
        let best = self.best(BestKind::Lap).filter(|_| settings.show_best);
        let last = self.last.as_ref().filter(|last| Some(*last) != best);
        let own = [(GhostSource::Last, last), (GhostSource::Best, best)];
        let own = own.map(|(source, ghost)| Some(Rival::new(source, ghost?)));
        let files = BestKind::BOTH
            .into_iter()
            .flat_map(|kind| self.files_of(kind));
        let friend = self.chosen_friend(self.rival_kind());
        let all = own.into_iter().flatten().chain(files).chain(friend);
        all.map(Entrant::new).collect()
    }

    /// The laps, or the whole races, that run against the player: the best first.
    pub(super) fn opponents(&self, kind: BestKind, settings: &SessionSettings) -> Vec<Entrant> {
        let own = |source: GhostSource, ghost: Option<&Ghost>, is_shown: bool| {
            let is_chosen = kind == self.rival_kind() && self.chosen == Some(source);
            let ghost = ghost.filter(|_| is_shown || is_chosen)?;
            Some(Rival::new(source, ghost))
        };
        let best = own(GhostSource::Best, self.best(kind), settings.show_best);
        let last = own(GhostSource::Last, self.latest(kind), settings.show_last);
        let last = last.filter(|last| best.as_ref().is_none_or(|best| best.ghost != last.ghost));
        let all = best.into_iter().chain(last).chain(self.files_of(kind));
        all.chain(self.chosen_friend(kind))
            .map(Entrant::new)
            .collect()
    }

    /// The files that hold single laps, each setting off at every one of `lap_starts` in a race.
    pub(super) fn pacemakers(&self, lap_starts: &[f64]) -> Vec<Entrant> {
        let files = self.files_of(BestKind::Lap);
        let files = files.filter(|_| !lap_starts.is_empty());
        let entrant = |rival: Rival| Entrant {
            rival,
            starts: lap_starts.to_vec(),
        };
        files.map(entrant).collect()
    }

    /// A friend runs only as the rival, so that a long list of them does not crowd the track.
    fn chosen_friend(&self, kind: BestKind) -> Option<Rival> {
        let rival = self.rival(kind)?;
        matches!(rival.source, GhostSource::Friend(_)).then_some(rival)
    }
}
