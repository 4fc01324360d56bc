//! The clock that every ghost of a script runs on.

use super::{
    state::{GhostContext, Session},
    GhostEvent,
};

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
    /// Markers up to this time have been announced.
    marked: f64,
    for_lap: bool,
}

impl Playback {
    pub(crate) fn is_for_lap(&self) -> bool {
        self.for_lap
    }

    fn is_at_end(&self) -> bool {
        (self.speed > 0.0 && self.time >= self.duration) || (self.speed < 0.0 && self.time <= 0.0)
    }

    fn jump_to(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.duration);
        self.marked = self.marker_time();
        self.finished &= self.is_at_end();
    }

    /// Just short of the start when at it, so that a marker at 0 is passed like any other.
    fn marker_time(&self) -> f64 {
        if self.time > 0.0 {
            self.time
        } else {
            f64::NEG_INFINITY
        }
    }
}

impl Session {
    pub(super) fn play(&mut self, tick: &mut GhostContext) {
        let from = if self.speed < 0.0 { f64::INFINITY } else { 0.0 };
        if self.launch(from, false, tick) {
            tick.announce(GhostEvent::PlaybackStarted { node: tick.node });
            self.cast
                .pose(self.playback.map_or(0.0, |now| now.time), tick);
        } else {
            self.notify("Nothing to play yet: record first");
            tick.warn("there is nothing to play yet. Record first.");
            tick.announce(GhostEvent::NothingToPlay { node: tick.node });
        }
    }

    /// Starts the ghosts of a lap, `time` into it.
    pub(super) fn launch_rivals(&mut self, time: f64, tick: &mut GhostContext) {
        if self.launch(0.0, true, tick) {
            self.run_for(time, tick);
        }
    }

    /// Swaps in the ghosts that the settings now ask for, keeping the time.
    pub(super) fn recast(&mut self, tick: &mut GhostContext) {
        let Some(old) = self.playback else {
            return;
        };
        self.launch(old.time, old.for_lap, tick);
        if let Some(new) = &mut self.playback {
            new.paused = old.paused;
            new.finished = old.finished && new.is_at_end();
            self.cast.pose(new.time, tick);
        }
    }

    pub(super) fn end_playback(&mut self, tick: &mut GhostContext) {
        self.playback = None;
        self.cast.replace(Vec::new(), tick);
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        if let Some(playback) = &mut self.playback {
            playback.paused = paused;
        }
    }

    pub(super) fn set_speed(&mut self, speed: f32, tick: &GhostContext) {
        if !speed.is_finite() {
            return tick.warn(&format!("a speed of {speed} was ignored. Send a number."));
        }
        self.speed = speed;
        if let Some(playback) = &mut self.playback {
            playback.speed = speed;
            playback.finished &= speed == 0.0 || playback.is_at_end();
        }
    }

    pub(super) fn seek(&mut self, time: f64, tick: &mut GhostContext) {
        if time.is_nan() {
            return tick.warn("a seek to NaN was ignored. Send a number.");
        }
        if self.playback.is_none() && self.take.is_none() && self.launch(0.0, false, tick) {
            self.set_paused(true);
        }
        if let Some(playback) = &mut self.playback {
            playback.jump_to(time);
            self.cast.pose(playback.time, tick);
        }
    }

    pub(super) fn advance_playback(&mut self, tick: &mut GhostContext) {
        if matches!(&self.playback, Some(playback) if !playback.paused && !playback.finished) {
            self.run_for(f64::from(tick.dt), tick);
        } else {
            self.cast.hold(tick);
        }
    }

    fn run_for(&mut self, seconds: f64, tick: &mut GhostContext) {
        let Some(playback) = &mut self.playback else {
            return;
        };
        let time = playback.time + seconds * f64::from(playback.speed);
        playback.time = time.clamp(0.0, playback.duration);
        self.cast.pose(playback.time, tick);
        playback.finished = playback.is_at_end();
        // A recording of one instant ends where it starts, and still has markers to pass.
        let reached = if playback.finished && playback.speed > 0.0 {
            playback.duration
        } else {
            playback.marker_time()
        };
        let marked = std::mem::replace(&mut playback.marked, reached);
        self.cast.announce_markers(marked, reached, tick);
        if playback.finished {
            tick.announce(GhostEvent::PlaybackFinished {
                node: tick.node,
                time: playback.time,
            });
        }
    }

    /// Brings out the ghosts, not yet posed. Returns whether there are any.
    fn launch(&mut self, time: f64, for_lap: bool, tick: &mut GhostContext) -> bool {
        let line_up = self.library.line_up(&tick.settings.ghosts, for_lap);
        let durations = line_up.iter().map(|(_, ghost)| ghost.duration());
        self.playback = durations.reduce(f64::max).map(|duration| {
            let mut playback = Playback {
                time: 0.0,
                duration,
                speed: self.speed,
                paused: false,
                finished: false,
                marked: 0.0,
                for_lap,
            };
            playback.jump_to(time);
            playback
        });
        self.cast.replace(line_up, tick);
        self.playback.is_some()
    }
}
