//! Where playback stands, as a game reads it.

use motionkit_core::session::PlaybackClock;

/// Where playback stands. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// The ghosts' time, from 0 to `duration`.
    pub time: f64,
    /// The length of the longest ghost.
    pub duration: f64,
    /// The pace: 1 is as recorded, and negative is backwards.
    pub speed: f32,
    /// Whether it has been paused.
    pub paused: bool,
    /// Whether it has run to the end, or backwards to the start.
    pub finished: bool,
}

impl Playback {
    pub(crate) fn of(clock: &PlaybackClock) -> Self {
        Self {
            time: clock.time,
            duration: clock.duration,
            speed: clock.speed,
            paused: clock.paused,
            finished: clock.finished,
        }
    }
}
