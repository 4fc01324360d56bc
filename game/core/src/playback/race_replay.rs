//! A whole race, played as the recordings that were made during it, one after another.
//!
//! They hold what the race's own route does not: moving parts, numbers and markers.

use super::clock::PlaybackStep;
use crate::ghost::Ghost;

/// The recordings of one race.
#[derive(Clone, Debug, Default)]
pub struct RaceReplay {
    /// Each with the race's time at its start, in order.
    recordings: Vec<(f64, Ghost)>,
    /// The one that is out.
    shown: Option<usize>,
}

impl RaceReplay {
    pub(crate) fn push(&mut self, start: f64, recording: Ghost) {
        self.recordings.push((start, recording));
    }

    /// The race's time at the finish.
    pub fn duration(&self) -> f64 {
        let last = self.recordings.last();
        last.map_or(0.0, |(start, recording)| start + recording.duration())
    }

    /// Has the next step hand over its recording, even if that is out already.
    pub fn forget_shown(&mut self) {
        self.shown = None;
    }

    /// Turns a step of the race's time into a step of each recording that it touches. `show` is also
    /// given the recording, if it is not the one that is out.
    pub fn play(&mut self, step: PlaybackStep, mut show: impl FnMut(Option<&Ghost>, PlaybackStep)) {
        let begun = self.recordings.partition_point(|it| it.0 <= step.time);
        let last = begun.saturating_sub(1);
        let passes_markers = step.markers.0 != step.markers.1;
        let mut index = self.shown.filter(|_| passes_markers).unwrap_or(last);
        while let Some((start, recording)) = self.recordings.get(index) {
            let is_new = self.shown.replace(index) != Some(index);
            let own_step = PlaybackStep {
                time: (step.time - start).clamp(0.0, recording.duration()),
                markers: (step.markers.0 - start, step.markers.1 - start),
                finished: false,
            };
            show(is_new.then_some(recording), own_step);
            if index == last {
                return;
            }
            index = if index < last { index + 1 } else { index - 1 };
        }
    }
}
