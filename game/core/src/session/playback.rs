//! Which ghosts are out, and the commands that control them.

use super::clock::{PlaybackClock, PlaybackStep};
use super::events::{Refusal, SessionEvent};
use super::library::GhostSlot;
use crate::ghost::Ghost;
use std::collections::VecDeque;

#[derive(Debug)]
pub(super) struct PlaybackControl {
    /// `None` when no ghost is out.
    pub clock: Option<PlaybackClock>,
    /// The pace, which outlasts the clock.
    pub speed: f32,
}

impl Default for PlaybackControl {
    fn default() -> Self {
        Self {
            clock: None,
            speed: 1.0,
        }
    }
}

impl PlaybackControl {
    /// Replaces the ghosts that are out, and lets `start` set the new clock. Returns whether there
    /// are any.
    pub fn launch(
        &mut self,
        line_up: Vec<(GhostSlot, Ghost)>,
        for_lap: bool,
        events: &mut VecDeque<SessionEvent>,
        start: impl FnOnce(&mut PlaybackClock) -> Option<PlaybackStep>,
    ) -> bool {
        let durations = line_up.iter().map(|(_, ghost)| ghost.duration());
        let longest = durations.reduce(f64::max);
        self.clock = longest.map(|duration| PlaybackClock::new(duration, self.speed, for_lap));
        events.push_back(SessionEvent::LineUp(line_up));
        let step = self.clock.as_mut().and_then(start);
        events.extend(step.map(SessionEvent::Played));
        self.clock.is_some()
    }

    pub fn end(&mut self, events: &mut VecDeque<SessionEvent>) {
        self.launch(Vec::new(), false, events, |_| None);
    }

    pub fn set_paused(&mut self, paused: bool) {
        if let Some(clock) = &mut self.clock {
            clock.paused = paused;
        }
    }

    pub fn set_speed(&mut self, speed: f32, events: &mut VecDeque<SessionEvent>) {
        if !speed.is_finite() {
            return events.push_back(SessionEvent::Refused(Refusal::Speed(speed)));
        }
        self.speed = speed;
        if let Some(clock) = &mut self.clock {
            clock.set_speed(speed);
        }
    }
}
