//! The ghosts that a player has received, kept for the game's next run.
//!
//! They are filed apart from the best laps, under `friend-TRACK`, with their checksums for copy
//! numbers. So nothing that a stranger wrote is in a file's name. Never change these names.

use super::saved_lap::checksum;
use super::store::{naming, ByteStore, Item, Owner};
use crate::ghost::{limits::MAX_SHARED_BYTES, Ghost};
use crate::race::{Refusal, Track};

/// The most that are kept for one track.
pub const MOST_FRIENDS: usize = 8;

const PREFIX: &str = "friend-";

/// A ghost that was received.
#[derive(Clone, Debug)]
pub struct Friend {
    /// The checksum of its file.
    pub id: u32,
    /// It has no platforms, since the player's own race moves those.
    pub ghost: Ghost,
}

impl Friend {
    /// Succeeds if `ghost` may be raced on `track`.
    pub fn new(ghost: Ghost, track: &Track) -> Result<Self, Refusal> {
        track.admit(&ghost)?;
        let ghost = ghost.with_platforms(Vec::new());
        let bytes = ghost.to_bytes();
        if bytes.len() > MAX_SHARED_BYTES {
            return Err(Refusal::TooLarge);
        }
        Ok(Self {
            id: checksum(&bytes),
            ghost,
        })
    }

    /// Those of `track` in the store that are not `known` already. One that cannot be read is passed
    /// over: it may be sound to a newer build.
    pub fn load_all(store: &dyn ByteStore, track: &Track, known: &[u32]) -> Vec<Self> {
        let files = files(store, track).filter(|(_, bytes)| !known.contains(&checksum(bytes)));
        let friends = files.filter_map(|(item, bytes)| {
            let ghost = Ghost::from_bytes(&bytes).ok()?;
            // Another game may well have a track with the same id.
            let is_ours = item.owner != Owner::Unknown || track.was_driven_by(&ghost);
            let id = checksum(&bytes);
            (is_ours && track.admit(&ghost).is_ok()).then_some(Self { id, ghost })
        });
        friends.collect()
    }

    /// Blocks until it is stored. The error says why it was not.
    pub fn save(&self, store: &dyn ByteStore, track: &Track) -> Result<(), String> {
        let key = store.key(&name(store, track), self.id);
        let written = store.write(&key, &self.ghost.to_bytes());
        written.map_err(|error| naming(&key, error))
    }

    /// Deletes the one with this `id` from the store.
    pub fn delete(id: u32, store: &dyn ByteStore, track: &Track) -> Result<(), String> {
        let mut found = files(store, track).filter(|(_, bytes)| checksum(bytes) == id);
        found.try_for_each(|(item, _)| {
            let removed = store.remove(&item.key);
            removed.map_err(|error| naming(&item.key, error))
        })
    }
}

fn name(store: &dyn ByteStore, track: &Track) -> String {
    store.name(&format!("{PREFIX}{}", track.id()))
}

/// Those that are filed under the track's id, or under one that it may have had before an edit.
fn files<'a>(
    store: &'a dyn ByteStore,
    track: &Track,
) -> impl Iterator<Item = (Item, Vec<u8>)> + 'a {
    let own_name = name(store, track);
    let is_earlier =
        |name: &str| (name.strip_prefix(PREFIX)).is_some_and(|id| track.may_be_called(id));
    let items = store.items(&|name| name == own_name || is_earlier(name));
    items.into_iter().flatten().filter_map(move |item| {
        let bytes = store.read(&item.key).ok()?;
        (bytes.len() <= MAX_SHARED_BYTES).then_some((item, bytes))
    })
}
