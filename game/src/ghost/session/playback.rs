//! Which ghosts are out, and the clock that they run on.

use super::{output::Output, shared::Shared};
use crate::ghost::messages::{GhostEvent, GhostSource};
use fyrox::core::pool::Handle;
use motionkit_core::playback::{Playback, PlaybackClock, PlaybackStep, RaceReplay};

/// Why the ghosts are out.
#[derive(Debug)]
pub(super) enum Show {
    /// Play or a seek sent them off.
    Recordings,
    /// The ghosts race the lap under way.
    Rivals,
    /// One replays a whole race.
    Race(RaceReplay),
}

#[derive(Debug)]
pub(super) struct PlaybackControl {
    /// `None` when no ghost is out.
    running: Option<(Show, PlaybackClock)>,
    /// The pace, which outlasts the clock.
    pub speed: f32,
    /// Whether it is `Reverse` that made the pace negative. That lasts only until the next Play.
    is_reversed: bool,
}

impl Default for PlaybackControl {
    fn default() -> Self {
        Self {
            running: None,
            speed: 1.0,
            is_reversed: false,
        }
    }
}

impl PlaybackControl {
    pub fn now(&self) -> Option<Playback> {
        self.running.as_ref().map(|(_, clock)| clock.now())
    }

    pub fn show(&self) -> Option<&Show> {
        self.running.as_ref().map(|(show, _)| show)
    }

    /// Replaces the ghosts that are out with those of the library. Returns whether there are any.
    pub fn launch(&mut self, for_lap: bool, shared: &mut Shared) -> bool {
        let line_up = shared.library.line_up(&shared.settings, for_lap);
        let longest = line_up
            .iter()
            .map(|(_, ghost)| ghost.duration())
            .reduce(f64::max);
        let show = if for_lap {
            Show::Rivals
        } else {
            Show::Recordings
        };
        shared.emit(Output::LineUp(line_up));
        let running = longest.map(|duration| (show, PlaybackClock::new(duration, self.speed)));
        self.replace(running, shared);
        longest.is_some()
    }

    /// Announces the line-up afresh, keeping the ghosts' time.
    pub fn relaunch(&mut self, shared: &mut Shared) {
        match &mut self.running {
            Some((Show::Race(replay), _)) => {
                replay.forget_shown();
                self.repeat(shared);
            }
            Some((show, clock)) => {
                let old = clock.now();
                let for_lap = matches!(show, Show::Rivals);
                self.launch(for_lap, shared);
                self.step(shared, |clock| Some(clock.take_over(old)));
            }
            None => {}
        }
    }

    pub fn watch(&mut self, replay: RaceReplay, shared: &mut Shared) {
        self.end(shared);
        self.speed = 1.0;
        let clock = PlaybackClock::new(replay.duration(), self.speed);
        self.running = Some((Show::Race(replay), clock));
        self.step(shared, |clock| Some(clock.jump_to(0.0)));
        // The script fills in the ghost, once it has made the node.
        shared.announce(GhostEvent::ReplayStarted {
            node: shared.node,
            ghost: Handle::NONE,
        });
    }

    /// Lets `change` set the clock, and has the ghosts posed. A race's replay ends at the finish.
    pub fn step(
        &mut self,
        shared: &mut Shared,
        change: impl FnOnce(&mut PlaybackClock) -> Option<PlaybackStep>,
    ) {
        let Some((show, clock)) = &mut self.running else {
            return;
        };
        let Some(step) = change(clock) else {
            return;
        };
        let Show::Race(replay) = show else {
            return shared.emit(Output::PoseGhosts(step));
        };
        replay.play(step, |recording, own_step| {
            if let Some(recording) = recording {
                shared.emit(Output::LineUp(vec![(
                    GhostSource::Replay,
                    recording.clone(),
                )]));
            }
            shared.emit(Output::PoseGhosts(own_step));
        });
        if step.finished && self.speed > 0.0 {
            self.end(shared);
        }
    }

    /// Has the ghosts posed again.
    pub fn repeat(&mut self, shared: &mut Shared) {
        self.step(shared, |clock| Some(clock.jump_to(clock.now().time)));
    }

    pub fn end(&mut self, shared: &mut Shared) {
        shared.emit(Output::LineUp(Vec::new()));
        self.replace(None, shared);
    }

    pub fn set_paused(&mut self, paused: bool) {
        if let Some((_, clock)) = &mut self.running {
            clock.set_paused(paused);
        }
    }

    pub fn set_speed(&mut self, speed: f32, shared: &mut Shared) {
        if !speed.is_finite() {
            return shared.warn(format!("a speed of {speed} was ignored. Send a number."));
        }
        self.speed = speed;
        self.is_reversed &= speed < 0.0;
        if let Some((_, clock)) = &mut self.running {
            clock.set_speed(speed);
        }
    }

    pub fn reverse(&mut self, shared: &mut Shared) {
        self.is_reversed = true;
        self.set_speed(-self.speed, shared);
    }

    pub fn undo_reverse(&mut self) {
        if std::mem::take(&mut self.is_reversed) {
            self.speed = self.speed.abs();
        }
    }

    fn replace(&mut self, running: Option<(Show, PlaybackClock)>, shared: &mut Shared) {
        if matches!(self.show(), Some(Show::Race(_))) {
            shared.announce(GhostEvent::ReplayEnded { node: shared.node });
        }
        self.running = running;
    }
}
