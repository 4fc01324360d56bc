//! The finished recording of a model's parts, and its replay.

use super::part::{Appearance, LocalTransform, Part};
use super::posture::Posture;
use super::timeline::Timeline;
use crate::ghost::time::{nanos, Nanos, SNAP};
use std::sync::Arc;

/// How a ghost's parts moved.
#[derive(Debug, PartialEq)]
pub struct MovingParts {
    pub(in crate::ghost) tolerance: f32,
    pub(in crate::ghost) parts: Vec<Part>,
    pub(in crate::ghost) timeline: Timeline,
    /// For each part, when its appearance changes, and to what.
    pub(in crate::ghost) appearances: Vec<Vec<(Nanos, Appearance)>>,
    /// For each part, whether its transform or numbers ever change.
    pub(in crate::ghost) moves: Vec<bool>,
    /// All of the above, as the file holds it.
    pub(in crate::ghost) section: Vec<u8>,
}

impl MovingParts {
    /// The largest error in the world at any recorded tick, in metres.
    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// Every recorded part, parents first.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Whether anything about this part changes during the recording.
    pub fn changes(&self, part: usize) -> bool {
        self.moves[part] || self.appearances[part].iter().any(|(time, _)| *time > 0)
    }

    /// Every appearance that this part takes on, in order.
    pub fn appearances(&self, part: usize) -> impl Iterator<Item = &Appearance> {
        self.appearances[part].iter().map(|(_, change)| change)
    }

    /// How many postures are stored. The rest of the recording repeats them.
    pub fn posture_count(&self) -> usize {
        self.timeline.postures.len()
    }

    /// What the parts add to the file.
    pub fn byte_count(&self) -> usize {
        self.section.len()
    }
}

/// A ghost's parts at one time. Nothing in it allocates after [`Self::new`].
#[derive(Clone, Debug)]
pub struct PartsReplay {
    recorded: Arc<MovingParts>,
    time: Nanos,
    posture: Posture,
    scratch: Posture,
}

impl PartsReplay {
    /// At the start of the recording.
    pub fn new(recorded: Arc<MovingParts>) -> Self {
        let posture = recorded.timeline.postures[0].clone();
        Self {
            recorded,
            time: 0,
            scratch: posture.clone(),
            posture,
        }
    }

    /// What is being replayed.
    pub fn recorded(&self) -> &Arc<MovingParts> {
        &self.recorded
    }

    /// Goes to `time`, in seconds. The outcome depends on nothing else.
    pub fn seek(&mut self, time: f64) {
        self.time = nanos(time).clamp(0, Nanos::MAX / 2);
        let timeline = &self.recorded.timeline;
        timeline.posture_at(self.time, &mut self.posture, &mut self.scratch);
    }

    /// Where a part is in its parent's space.
    #[inline]
    pub fn transform(&self, part: usize) -> LocalTransform {
        LocalTransform::from_values(&self.recorded.timeline.shape.split(&self.posture).0[part])
    }

    /// The first part's numbers, then the second's, and so on.
    #[inline]
    pub fn numbers(&self) -> &[f32] {
        self.recorded.timeline.shape.split(&self.posture).1
    }

    /// Whether a part is hidden, and its sprite frame.
    #[inline]
    pub fn appearance(&self, part: usize) -> Appearance {
        let changes = &self.recorded.appearances[part];
        let reached = changes.partition_point(|(time, _)| *time <= self.time + SNAP);
        let latest = changes[..reached].last();
        latest.map_or(Appearance::default(), |(_, appearance)| *appearance)
    }
}
