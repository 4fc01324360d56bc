//! Where ghosts are kept: saved laps, on disk or in a browser, and the files that a game ships.
//!
//! The rules for saved laps are in `motionkit_core::saves`. `disk` and `browser` have the same items.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod loading;
mod picked_path;

#[cfg(target_arch = "wasm32")]
use browser as medium;
#[cfg(not(target_arch = "wasm32"))]
use disk as medium;

pub(crate) use loading::{FileLoad, Loaded};
pub(crate) use medium::{report, Saver, SAVE_FAILURE};
pub(crate) use picked_path::{location_of, within_data};

use motionkit_core::saves::{ByteStore, Unwritten};
use std::{
    collections::BTreeMap,
    ffi::OsString,
    sync::{Arc, Mutex, PoisonError},
};

/// The store for a `race.save_folder`, and the laps that this program has yet to write there. `None`
/// if the system has no place for it.
pub(crate) fn open_store(save_folder: &str) -> Option<(Arc<dyn ByteStore>, Unwritten)> {
    // Unwritten laps outlast their scene, so that a failed save is kept while the game runs.
    static UNWRITTEN: Mutex<BTreeMap<OsString, Unwritten>> = Mutex::new(BTreeMap::new());
    let store: Arc<dyn ByteStore> = Arc::new(medium::store(save_folder)?);
    let mut all = UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    let unwritten = all.entry(store.key("", 1)).or_default().clone();
    Some((store, unwritten))
}
