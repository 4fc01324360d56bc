//! Ghosts on disk: the files that the settings name, and the best lap and race.

mod best;
mod files;
mod folders;

pub(super) use best::SavedBest;
pub(super) use files::{read_file, GhostFiles};
