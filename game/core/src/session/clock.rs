//! The clock that every ghost of a session runs on.

/// Where playback stands. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaybackClock {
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
    /// Whether the ghosts race a lap, or else were sent off by Play.
    pub for_lap: bool,
    /// Markers up to this time have been passed.
    marked: f64,
}

/// One change of the ghosts' time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaybackStep {
    /// The time to pose the ghosts at.
    pub time: f64,
    /// The markers that were passed, as the arguments of `Ghost::markers_between`.
    pub markers: (f64, f64),
    /// Whether this step ended playback.
    pub finished: bool,
}

impl PlaybackClock {
    pub(super) fn new(duration: f64, speed: f32, for_lap: bool) -> Self {
        Self {
            time: 0.0,
            duration,
            speed,
            paused: false,
            finished: false,
            for_lap,
            marked: f64::NEG_INFINITY,
        }
    }

    /// Goes on from where `old` was.
    pub(super) fn take_over(&mut self, old: &Self) -> PlaybackStep {
        (self.paused, self.finished) = (old.paused, old.finished);
        self.jump_to(old.time)
    }

    /// Passes no markers.
    pub(super) fn jump_to(&mut self, time: f64) -> PlaybackStep {
        self.time = time.clamp(0.0, self.duration);
        self.marked = self.marker_time();
        self.finished &= self.is_at_end();
        PlaybackStep {
            time: self.time,
            markers: (self.marked, self.marked),
            finished: false,
        }
    }

    pub(super) fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
        self.finished &= speed == 0.0 || self.is_at_end();
    }

    /// `None` while it is paused or finished.
    #[inline]
    pub(super) fn advance(&mut self, seconds: f64) -> Option<PlaybackStep> {
        if self.paused || self.finished {
            return None;
        }
        self.time = (self.time + seconds * f64::from(self.speed)).clamp(0.0, self.duration);
        self.finished = self.is_at_end();
        // A recording of one instant ends where it starts, and still has markers to pass.
        let reached = if self.finished && self.speed > 0.0 {
            self.duration
        } else {
            self.marker_time()
        };
        Some(PlaybackStep {
            time: self.time,
            markers: (std::mem::replace(&mut self.marked, reached), reached),
            finished: self.finished,
        })
    }

    #[inline]
    fn is_at_end(&self) -> bool {
        (self.speed > 0.0 && self.time >= self.duration) || (self.speed < 0.0 && self.time <= 0.0)
    }

    /// Just short of the start when at it, so that a marker at 0 is passed like any other.
    #[inline]
    fn marker_time(&self) -> f64 {
        if self.time > 0.0 {
            self.time
        } else {
            f64::NEG_INFINITY
        }
    }
}
