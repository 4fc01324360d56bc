//! The clock that every ghost of one racer runs on.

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

/// Advances a [`Playback`], and passes each marker once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaybackClock {
    now: Playback,
    /// Markers up to this time have been passed.
    marked: f64,
}

impl PlaybackClock {
    /// A clock at the start.
    pub fn new(duration: f64, speed: f32) -> Self {
        Self {
            now: Playback {
                time: 0.0,
                duration,
                speed,
                paused: false,
                finished: false,
            },
            marked: f64::NEG_INFINITY,
        }
    }

    /// Where it stands.
    pub fn now(&self) -> Playback {
        self.now
    }

    /// Goes on from where another clock was.
    pub fn take_over(&mut self, old: Playback) -> PlaybackStep {
        self.now.paused = old.paused;
        self.now.finished = old.finished;
        self.jump_to(old.time)
    }

    /// Passes no markers.
    pub fn jump_to(&mut self, time: f64) -> PlaybackStep {
        self.now.time = time.clamp(0.0, self.now.duration);
        self.marked = self.marker_time();
        self.now.finished &= self.is_at_end();
        PlaybackStep {
            time: self.now.time,
            markers: (self.marked, self.marked),
            finished: false,
        }
    }

    /// Holds it, or lets it go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.now.paused = paused;
    }

    /// A finished clock runs again if it is turned round.
    pub fn set_speed(&mut self, speed: f32) {
        self.now.speed = speed;
        self.now.finished &= speed == 0.0 || self.is_at_end();
    }

    /// `None` while it is paused or finished.
    pub fn advance(&mut self, seconds: f64) -> Option<PlaybackStep> {
        if self.now.paused || self.now.finished {
            return None;
        }
        let time = self.now.time + seconds * f64::from(self.now.speed);
        self.now.time = time.clamp(0.0, self.now.duration);
        self.now.finished = self.is_at_end();
        // A recording of one instant ends where it starts, and still has markers to pass.
        let reached = if self.now.finished && self.now.speed > 0.0 {
            self.now.duration
        } else {
            self.marker_time()
        };
        let markers = (self.marked, reached);
        self.marked = reached;
        Some(PlaybackStep {
            time: self.now.time,
            markers,
            finished: self.now.finished,
        })
    }

    fn is_at_end(&self) -> bool {
        let now = self.now;
        (now.speed > 0.0 && now.time >= now.duration) || (now.speed < 0.0 && now.time <= 0.0)
    }

    /// Just short of the start when at it, so that a marker at 0 is passed like any other.
    fn marker_time(&self) -> f64 {
        if self.now.time > 0.0 {
            self.now.time
        } else {
            f64::NEG_INFINITY
        }
    }
}
