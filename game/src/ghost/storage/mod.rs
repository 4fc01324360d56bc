//! Stored ghosts: the files that the settings name, and the best lap and race.

mod best;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod files;
mod loading;

#[cfg(target_arch = "wasm32")]
use browser as medium;
#[cfg(not(target_arch = "wasm32"))]
use disk as medium;

pub(super) use best::SavedBest;
pub(super) use files::{check_file, GhostFiles};
