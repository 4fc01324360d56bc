//! Saved best laps and races: one set of rules, [`BestLaps`], over any [`ByteStore`].
//! The ghosts of friends are kept beside them.

mod best_laps;
mod folder_names;
mod folders;
mod friends;
mod save_job;
mod saved_lap;
mod store;
mod texts;

pub use best_laps::{BestLaps, Unwritten};
pub use folders::Folders;
pub use friends::{Friend, MOST_FRIENDS};
pub use save_job::SaveJob;
pub use store::{ByteStore, Item, Owner};
pub use texts::{TextStore, Texts};
