//! The time that ghosts run on.

mod clock;

pub use clock::{Playback, PlaybackClock, PlaybackStep};
