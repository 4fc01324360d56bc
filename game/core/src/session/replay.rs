//! A whole race, played as the recordings that were made during it, one after another.
//!
//! They hold what the race's own route does not: moving parts, numbers and markers.

use super::clock::PlaybackStep;
use super::events::SessionEvent;
use super::library::GhostSlot;
use crate::ghost::Ghost;
use std::collections::VecDeque;

#[derive(Clone, Debug, Default)]
pub(super) struct RaceReplay {
    /// Each with the race's time at its start, in order.
    recordings: Vec<(f64, Ghost)>,
    /// The one that is out.
    shown: Option<usize>,
}

impl RaceReplay {
    pub fn push(&mut self, start: f64, recording: Ghost) {
        self.recordings.push((start, recording));
    }

    pub fn duration(&self) -> f64 {
        let last = self.recordings.last();
        last.map_or(0.0, |(start, recording)| start + recording.duration())
    }

    /// Has the next step announce its recording, even if that is out already.
    pub fn forget_shown(&mut self) {
        self.shown = None;
    }

    /// Turns a step of the race's time into steps of the recordings that it touches.
    pub fn play(&mut self, step: PlaybackStep, events: &mut VecDeque<SessionEvent>) {
        let begun = self.recordings.partition_point(|it| it.0 <= step.time);
        let index = begun.saturating_sub(1);
        let passes_markers = step.markers.0 != step.markers.1;
        let mut at = self.shown.filter(|_| passes_markers).unwrap_or(index);
        while let Some((start, recording)) = self.recordings.get(at) {
            if self.shown.replace(at) != Some(at) {
                let line_up = vec![(GhostSlot::Replay, recording.clone())];
                events.push_back(SessionEvent::LineUp(line_up));
            }
            events.push_back(SessionEvent::Played(PlaybackStep {
                time: (step.time - start).clamp(0.0, recording.duration()),
                markers: (step.markers.0 - start, step.markers.1 - start),
                finished: false,
            }));
            if at == index {
                return;
            }
            at = if at < index { at + 1 } else { at - 1 };
        }
    }
}
