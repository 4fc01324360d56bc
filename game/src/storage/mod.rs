//! Where ghosts are kept: saved laps, on disk or in a browser, and the files that a game ships.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod loading;

#[cfg(target_arch = "wasm32")]
use browser as medium;
#[cfg(not(target_arch = "wasm32"))]
use disk as medium;

pub(crate) use loading::{FileLoad, Loaded};
pub(crate) use medium::{report, LapStore, Saver, Stamp, SAVE_FAILURE};
