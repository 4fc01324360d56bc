//! Ghosts on disk: the files that the settings name, and the best lap.

mod best_lap;
mod files;
mod folders;

pub(super) use best_lap::SavedBest;
pub(super) use files::{read_file, GhostFiles};
