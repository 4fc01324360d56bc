//! Writes one lap, while other threads and other running games may be writing too.

use super::best_laps::Unwritten;
use super::saved_lap::{LapId, SavedLap};
use super::store::{naming, ByteStore, Owner};
use std::sync::Arc;

/// Which laps a new one takes the place of, if they are slower.
#[derive(Debug)]
pub(super) enum Replaces {
    /// Any with its id, which the game's maker chose.
    SameId,
    /// The laps that were found to be of the very same level.
    Listed(Vec<LapId>),
}

impl Replaces {
    pub fn covers(&self, new: &SavedLap, old: &SavedLap) -> bool {
        match self {
            Self::SameId => old.route.check_track(new.route.track_id()).is_ok(),
            Self::Listed(ids) => ids.contains(&old.id),
        }
    }
}

/// A lap that is ready to be written.
pub struct SaveJob {
    pub(super) store: Arc<dyn ByteStore>,
    pub(super) unwritten: Unwritten,
    pub(super) lap: SavedLap,
    pub(super) bytes: Vec<u8>,
    pub(super) replaces: Replaces,
}

impl SaveJob {
    /// Blocks until the lap is stored. If it fails, the lap lasts only while the program runs, and
    /// the error says why.
    pub fn run(self) -> Result<(), String> {
        self.write()?;
        self.unwritten.laps().retain(|lap| lap.id != self.lap.id);
        Ok(())
    }

    fn write(&self) -> Result<(), String> {
        let store = &*self.store;
        let name = store.name(self.lap.route.track_id());
        let _alone = store.lock();
        let items = store.items(&|other| other == name);
        let items = items.map_err(|error| error.to_string())?;
        let mut taken = Vec::new();
        let mut beaten = Vec::new();
        for item in items.into_iter().filter(|item| item.owner == Owner::Home) {
            match SavedLap::read(store, &item, &name) {
                Ok(old) if self.replaces.covers(&self.lap, &old) => {
                    if old.time() <= self.lap.time() {
                        return Ok(());
                    }
                    beaten.push(item.key);
                }
                Err(failure) if failure.was_set_aside => {}
                _ => taken.push(item.key),
            }
        }
        let mut copy = 1;
        while taken.contains(&store.key(&name, copy)) {
            copy += 1;
        }
        let key = store.key(&name, copy);
        let written = store.write(&key, &self.bytes);
        written.map_err(|error| naming(&key, error))?;
        for old in beaten.iter().filter(|old| **old != key) {
            // A slower lap that stays does no harm.
            let _ = store.remove(old);
        }
        Ok(())
    }
}
