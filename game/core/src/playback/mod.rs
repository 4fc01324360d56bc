//! The time that ghosts run on, alone or as the replay of a whole race.

mod clock;
mod race_replay;

pub use clock::{Playback, PlaybackClock, PlaybackStep};
pub use race_replay::RaceReplay;
