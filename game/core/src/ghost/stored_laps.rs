//! The best lap of each track, where there are no files but a store of texts, as in a browser.

use super::text::label;
use super::{FormatError, Ghost, WrongTrack};
use base64::prelude::{Engine, BASE64_STANDARD};

/// Texts by their keys. An error is the store's own reason for refusing.
pub trait TextStore {
    /// `None` if the key has no text.
    fn get(&self, key: &str) -> Result<Option<String>, String>;
    /// If it fails, the key keeps the text that it had.
    fn set(&self, key: &str, text: &str) -> Result<(), String>;
    /// A key that has no text is no error.
    fn remove(&self, key: &str) -> Result<(), String>;
}

/// A lap could not be loaded, saved or removed.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The store is full or blocked.
    #[error("{0}")]
    Refused(String),
    /// The text was not a lap of its track, and is now under another key.
    #[error("{cause}. It was set aside as {key}")]
    SetAside {
        /// What is wrong with it.
        cause: Unreadable,
        /// Where it is now.
        key: String,
    },
}

/// Why a text is not a lap of its track.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// It is not Base64.
    #[error("this is not a saved lap")]
    Text(#[from] base64::DecodeError),
    /// Its bytes are not a ghost.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// It is a ghost of another track.
    #[error(transparent)]
    WrongTrack(#[from] WrongTrack),
}

/// One ghost file for each track id, in Base64. Players' laps are found by these keys: never change them.
#[derive(Clone, Debug)]
pub struct StoredLaps<Store> {
    store: Store,
    game: String,
}

impl<Store: TextStore> StoredLaps<Store> {
    /// `game` tells these laps from those of other games in the same store.
    pub fn new(store: Store, game: &str) -> Self {
        let game = game.to_owned();
        Self { store, game }
    }

    /// The key for a track.
    pub fn key(&self, track_id: &str) -> String {
        format!("motionkit:{:?}:{}", self.game, label(track_id))
    }

    /// The text of a track's lap, which changes when the lap does.
    pub fn text(&self, track_id: &str) -> Result<Option<String>, StoreError> {
        let text = self.store.get(&self.key(track_id));
        text.map_err(StoreError::Refused)
    }

    /// The best lap of a track, or `None` if there is none yet.
    pub fn load(&self, track_id: &str) -> Result<Option<Ghost>, StoreError> {
        let Some(text) = self.text(track_id)? else {
            return Ok(None);
        };
        decode(&text, track_id).map(Some).map_err(|cause| {
            match self.set_aside(&self.key(track_id), &text) {
                Ok(key) => StoreError::SetAside { cause, key },
                Err(reason) => StoreError::Refused(reason),
            }
        })
    }

    /// Saves a lap under its track id, unless the stored one is at least as fast. Returns whether
    /// it was saved.
    pub fn save_if_best(&self, ghost: &Ghost) -> Result<bool, StoreError> {
        match self.load(ghost.track_id()) {
            Ok(Some(best)) if best.duration() <= ghost.duration() => return Ok(false),
            Err(refusal @ StoreError::Refused(_)) => return Err(refusal),
            _ => {}
        }
        let text = BASE64_STANDARD.encode(ghost.to_bytes());
        let saved = self.store.set(&self.key(ghost.track_id()), &text);
        saved.map(|()| true).map_err(StoreError::Refused)
    }

    /// Deletes the best lap of a track, if there is one.
    pub fn remove(&self, track_id: &str) -> Result<(), StoreError> {
        let removed = self.store.remove(&self.key(track_id));
        removed.map_err(StoreError::Refused)
    }

    /// It may be the lap of a newer version of the game, so it is kept.
    fn set_aside(&self, key: &str, text: &str) -> Result<String, String> {
        let mut number = 0_u64;
        loop {
            number += 1;
            let place = format!("aside-{number}:{key}");
            if self.store.get(&place)?.is_none() {
                self.store.set(&place, text)?;
                return self.store.remove(key).map(|()| place);
            }
        }
    }
}

fn decode(text: &str, track_id: &str) -> Result<Ghost, Unreadable> {
    let ghost = Ghost::from_bytes(&BASE64_STANDARD.decode(text)?)?;
    ghost.check_track(track_id)?;
    Ok(ghost)
}
