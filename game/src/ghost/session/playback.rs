//! Which ghosts are out, and the clock that they run on.

use super::{library::BestKind, line_up::Entrant, output::Output, shared::Shared};
use crate::ghost::messages::GhostEvent;
use motionkit_core::playback::{Playback, PlaybackClock, PlaybackStep};

/// Why the ghosts are out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Show {
    /// Play or a seek sent them off.
    Recordings,
    /// They run against the player, on the clock of the lap or of the race.
    Rivals(BestKind),
    /// The first replays the player's race, and the others are its rivals.
    Replay,
}

#[derive(Debug)]
pub(super) struct PlaybackControl {
    /// `None` when no ghost is out.
    running: Option<(Show, PlaybackClock)>,
    line_up: Vec<Entrant>,
    /// The pace, which outlasts the clock.
    pub speed: f32,
    /// Whether it is `Reverse` that made the pace negative. That lasts only until the next Play.
    is_reversed: bool,
}

impl Default for PlaybackControl {
    fn default() -> Self {
        Self {
            running: None,
            line_up: Vec::new(),
            speed: 1.0,
            is_reversed: false,
        }
    }
}

impl PlaybackControl {
    pub fn now(&self) -> Option<Playback> {
        self.running.as_ref().map(|(_, clock)| clock.now())
    }

    pub fn show(&self) -> Option<Show> {
        self.running.as_ref().map(|(show, _)| *show)
    }

    pub fn line_up(&self) -> &[Entrant] {
        &self.line_up
    }

    /// Replaces the ghosts that are out. A replay lasts as long as the player's race.
    pub fn launch(&mut self, show: Show, line_up: Vec<Entrant>, shared: &mut Shared) {
        let mut ends = line_up.iter().map(Entrant::end);
        let duration = match show {
            Show::Replay => ends.next(),
            _ => ends.reduce(f64::max),
        };
        shared.emit(Output::LineUp(line_up.clone()));
        if self.show() == Some(Show::Replay) {
            shared.announce(GhostEvent::ReplayEnded { node: shared.node });
        }
        self.running = duration.map(|duration| (show, PlaybackClock::new(duration, self.speed)));
        self.line_up = line_up;
    }

    /// Replaces the ghosts that are out, keeping their time.
    pub fn swap(&mut self, line_up: Vec<Entrant>, shared: &mut Shared) {
        if let Some((show, clock)) = self.running.filter(|_| line_up != self.line_up) {
            self.launch(show, line_up, shared);
            self.step(shared, |new| Some(new.take_over(clock.now())));
        }
    }

    /// Has the same ghosts shown by new nodes.
    pub fn relaunch(&mut self, shared: &mut Shared) {
        if self.running.is_some() {
            shared.emit(Output::LineUp(self.line_up.clone()));
            self.repeat(shared);
        }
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
        let Some(mut step) = change(clock) else {
            return;
        };
        // A replay has an event of its own for that.
        let has_replay_finished = *show == Show::Replay && std::mem::take(&mut step.finished);
        shared.emit(Output::PoseGhosts(step));
        if has_replay_finished && self.speed > 0.0 {
            self.end(shared);
        }
    }

    /// Has the ghosts posed again.
    pub fn repeat(&mut self, shared: &mut Shared) {
        self.step(shared, |clock| Some(clock.jump_to(clock.now().time)));
    }

    pub fn end(&mut self, shared: &mut Shared) {
        self.launch(Show::Recordings, Vec::new(), shared);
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
}
