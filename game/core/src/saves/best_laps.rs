//! Finds a track's best among all the laps that there are, and decides what a new one replaces.

use super::save_job::{Replaces, SaveJob};
use super::saved_lap::{LapId, SavedLap};
use super::store::{naming, ByteStore, Item, Owner};
use crate::ghost::Ghost;
use crate::race::{Level, Sketch, Track, TrackMatch};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The laps of one store that are still being written, or could not be. Clones share them, so that
/// every racer sees a lap at once.
#[derive(Clone, Debug, Default)]
pub struct Unwritten(Arc<Mutex<Vec<SavedLap>>>);

impl Unwritten {
    pub(super) fn laps(&self) -> MutexGuard<'_, Vec<SavedLap>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A lap that may belong to the track.
struct Candidate {
    lap: SavedLap,
    /// `None` for one that is only in memory.
    item: Option<Item>,
}

/// The best laps, or the best races, that one racer can see. Other racers and other running games
/// may change the store at any time, so each call looks at it again.
#[derive(Default)]
pub struct BestLaps {
    store: Option<Arc<dyn ByteStore>>,
    unwritten: Unwritten,
    /// The laps that were driven while there was no store.
    unsaved: Vec<SavedLap>,
    /// What each item held when it was last read.
    read: Vec<(Item, Option<SavedLap>)>,
    /// Kept, so that a door which opens in mid-lap does not make the best another level's.
    verdicts: HashMap<LapId, TrackMatch>,
    /// The best that was last asked for, with its moving parts.
    decoded: Option<(LapId, Ghost)>,
    faults: Vec<String>,
}

impl BestLaps {
    /// With `None`, laps are kept only in memory.
    pub fn set_store(&mut self, store: Option<(Arc<dyn ByteStore>, Unwritten)>) {
        let (store, unwritten) = store.unzip();
        self.store = store;
        self.unwritten = unwritten.unwrap_or_default();
        self.read.clear();
        self.verdicts.clear();
    }

    /// Has every lap judged afresh. Call it when the gates or the level have changed.
    pub fn forget_verdicts(&mut self) {
        self.verdicts.clear();
    }

    /// What could not be read or removed since the last call, for the log.
    pub fn take_faults(&mut self) -> Vec<String> {
        std::mem::take(&mut self.faults)
    }

    /// The fastest lap that belongs to `track`.
    pub fn best(&mut self, track: &Track, level: &dyn Level) -> Option<Ghost> {
        let mut candidates = self.candidates(track).into_iter();
        let best = candidates.find(|it| self.judge(it, track, level) != TrackMatch::Other)?;
        Some(self.decode(&best))
    }

    /// Takes in a lap that was just driven on `track`. Returns the job that writes it, unless there is
    /// no store or a lap at least as fast is known.
    pub fn add(&mut self, ghost: Ghost, track: &Track, level: &dyn Level) -> Option<SaveJob> {
        let mut same_level = Vec::new();
        for old in self.candidates(track) {
            let fit = self.judge(&old, track, level);
            if fit != TrackMatch::Other && old.lap.time() <= ghost.duration() {
                return None;
            }
            // A sketch shows only what is near its own route, so a lap that went another way stays.
            if fit == TrackMatch::Same && Sketch::sees_the_same(&old.lap.route, &ghost) {
                same_level.push(old.lap.id);
            }
        }
        let replaces = if track.is_named() {
            Replaces::SameId
        } else {
            Replaces::Listed(same_level)
        };
        let sketch = Sketch::draw(&ghost, level);
        let (lap, bytes) = SavedLap::new(ghost.clone(), sketch);
        self.verdicts.insert(lap.id, TrackMatch::Same);
        self.decoded = Some((lap.id, ghost));
        let keep = |laps: &mut Vec<SavedLap>| {
            laps.retain(|old| !replaces.covers(&lap, old));
            laps.push(lap.clone());
        };
        let Some(store) = self.store.clone() else {
            keep(&mut self.unsaved);
            return None;
        };
        keep(&mut self.unwritten.laps());
        Some(SaveJob {
            store,
            unwritten: self.unwritten.clone(),
            lap,
            bytes,
            replaces,
        })
    }

    /// Deletes every lap that belongs to `track`. Finish any job first.
    pub fn clear(&mut self, track: &Track, level: &dyn Level) {
        for candidate in self.candidates(track) {
            if self.judge(&candidate, track, level) == TrackMatch::Other {
                continue;
            }
            let id = candidate.lap.id;
            self.unsaved.retain(|lap| lap.id != id);
            self.unwritten.laps().retain(|lap| lap.id != id);
            if let (Some(store), Some(item)) = (&self.store, &candidate.item) {
                if let Err(error) = store.remove(&item.key) {
                    let cause = naming(&item.key, error);
                    self.faults
                        .push(format!("a best time was not cleared. {cause}"));
                }
            }
        }
    }

    /// The fastest first.
    fn candidates(&mut self, track: &Track) -> Vec<Candidate> {
        // Before the store is read, since a lap leaves this list only once it is in the store.
        let mut in_memory = self.unwritten.laps().clone();
        in_memory.extend_from_slice(&self.unsaved);
        self.read_store(track);
        let in_memory = in_memory
            .into_iter()
            .map(|lap| Candidate { lap, item: None });
        let stored = self.read.iter().filter_map(|(item, lap)| {
            Some(Candidate {
                lap: lap.clone()?,
                item: Some(item.clone()),
            })
        });
        let mut candidates: Vec<Candidate> = in_memory.chain(stored).collect();
        candidates.sort_by(|a, b| a.lap.time().total_cmp(&b.lap.time()));
        candidates
    }

    /// Reads only the items that have changed.
    fn read_store(&mut self, track: &Track) {
        let Some(store) = &self.store else {
            return;
        };
        let own_name = store.name(track.id());
        let items = store.items(&|name| name == own_name || track.may_be_called(name));
        let items = items.unwrap_or_else(|error| {
            self.faults.push(not_loaded(&error.to_string()));
            Vec::new()
        });
        let mut known = std::mem::take(&mut self.read);
        for item in items {
            if let Some(index) = known.iter().position(|(old, _)| *old == item) {
                self.read.push(known.swap_remove(index));
                continue;
            }
            let lap = match SavedLap::read(&**store, &item, &own_name) {
                Ok(lap) => Some(lap),
                Err(failure) => {
                    self.faults
                        .extend(failure.message.as_deref().map(not_loaded));
                    None
                }
            };
            self.read.push((item, lap));
        }
    }

    fn judge(&mut self, candidate: &Candidate, track: &Track, level: &dyn Level) -> TrackMatch {
        let lap = &candidate.lap;
        let item = candidate.item.as_ref();
        let unclaimed = item.filter(|item| item.owner == Owner::Unknown);
        *self.verdicts.entry(lap.id).or_insert_with(|| {
            let fit = track.fit(&lap.route, lap.sketch.as_ref(), unclaimed.is_none(), level);
            if let Some((store, item)) = self.store.as_ref().zip(unclaimed) {
                if fit != TrackMatch::Other {
                    store.claim(&item.key);
                }
            }
            fit
        })
    }

    fn decode(&mut self, candidate: &Candidate) -> Ghost {
        let id = candidate.lap.id;
        if let Some((_, ghost)) = self.decoded.as_ref().filter(|(known, _)| *known == id) {
            return ghost.clone();
        }
        let route = &candidate.lap.route;
        let whole = self.store.as_ref().zip(candidate.item.as_ref());
        let whole = whole.and_then(|(store, item)| store.read(&item.key).ok());
        let whole = whole.and_then(|bytes| Ghost::from_bytes(&bytes).ok());
        // The file may have been replaced since it was judged. The route alone is still a lap.
        let whole = whole.filter(|ghost| ghost.duration() == route.duration());
        let ghost = whole.unwrap_or_else(|| route.clone());
        self.decoded = Some((id, ghost.clone()));
        ghost
    }
}

fn not_loaded(cause: &str) -> String {
    format!("a best time was not loaded. {cause}")
}
