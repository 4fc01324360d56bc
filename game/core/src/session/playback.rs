//! Which ghosts are out, and the commands that control them.

use super::clock::{PlaybackClock, PlaybackStep};
use super::events::{RaceEvent, Refusal, SessionEvent};
use super::library::GhostSlot;
use super::replay::RaceReplay;
use crate::ghost::Ghost;
use std::collections::VecDeque;

#[derive(Debug)]
pub(super) struct PlaybackControl {
    /// `None` when no ghost is out.
    pub clock: Option<PlaybackClock>,
    /// The pace, which outlasts the clock.
    pub speed: f32,
    /// While the clock runs a whole race.
    pub replay: Option<Box<RaceReplay>>,
}

impl Default for PlaybackControl {
    fn default() -> Self {
        Self {
            clock: None,
            speed: 1.0,
            replay: None,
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
        if self.replay.take().is_some() {
            events.push_back(SessionEvent::Race(RaceEvent::ReplayEnded));
        }
        self.step(events, start);
        self.clock.is_some()
    }

    pub fn watch(&mut self, replay: RaceReplay, events: &mut VecDeque<SessionEvent>) {
        self.end(events);
        self.speed = 1.0;
        self.clock = Some(PlaybackClock::new(replay.duration(), self.speed, false));
        self.replay = Some(Box::new(replay));
        self.step(events, |clock| Some(clock.jump_to(0.0)));
        events.push_back(SessionEvent::Race(RaceEvent::ReplayStarted));
    }

    /// Lets `change` set the clock, and announces the outcome. A replay ends at the finish.
    pub fn step(
        &mut self,
        events: &mut VecDeque<SessionEvent>,
        change: impl FnOnce(&mut PlaybackClock) -> Option<PlaybackStep>,
    ) {
        let Some(step) = self.clock.as_mut().and_then(change) else {
            return;
        };
        let Some(replay) = &mut self.replay else {
            return events.push_back(SessionEvent::Played(step));
        };
        replay.play(step, events);
        if step.finished && self.speed > 0.0 {
            self.end(events);
        }
    }

    /// Announces the ghosts' poses again.
    pub fn repeat(&mut self, events: &mut VecDeque<SessionEvent>) {
        self.step(events, |clock| Some(clock.jump_to(clock.time)));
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
