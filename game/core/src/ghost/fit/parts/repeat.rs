//! Reaches later samples by playing stored postures again, at whatever pace fits.

use super::metric::{ErrorMetric, PlacedPosture};
use super::nearest::{Projection, ProjectionIndex};
use crate::ghost::format::{PostureKind, PostureStep, TimelineBuilder, SOURCE_UNIT};
use crate::ghost::parts::{PostureKey, PostureTransition};
use crate::ghost::time::{nanos, Nanos};
use std::ops::RangeInclusive;

/// Slower than this, a repeat would stand in for motion that it does not have.
const PACES: RangeInclusive<f64> = 0.2..=5.0;
/// How far from where it was expected a sample is looked for.
const SEARCH_REACH: Nanos = nanos(0.05);
/// Leaves room for the rounding of the last key, so that the final check seldom fails.
const TRIAL_ERROR: f32 = 0.95;

/// A repeat that is still being tried against the waiting samples.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    /// The key that jumps to where it starts, at the first sample. `None` to go on from the last
    /// key.
    recall: Option<PostureStep>,
    from: PostureKey,
    /// Stored time for each unit of real time.
    pub pace: f64,
    /// How many of the samples it has passed.
    pub reached: usize,
}

/// What a repeat is checked with.
pub(super) struct RepeatCheck<'a> {
    pub built: &'a TimelineBuilder,
    pub metric: &'a mut ErrorMetric,
    pub samples: &'a [PlacedPosture],
    pub scratch: &'a mut [f32],
}

impl RepeatCheck<'_> {
    fn passes(&mut self, source: Nanos, sample: usize, limit: f32) -> bool {
        let timeline = &self.built.timeline;
        if !(timeline.times[0]..=timeline.times[timeline.times.len() - 1]).contains(&source) {
            return false;
        }
        timeline.stored_at(source, self.scratch);
        let error = self
            .metric
            .error(self.scratch, &self.samples[sample], limit);
        error.is_some()
    }
}

impl Repeat {
    pub fn onward(from: PostureKey, pace: f64) -> Self {
        Self {
            recall: None,
            from,
            pace,
            reached: 0,
        }
    }

    /// A repeat that shows `source` at the first sample, if that is close enough.
    pub fn recalling(source: Nanos, pace: f64, check: &mut RepeatCheck) -> Option<Self> {
        let built = check.built;
        let sample = &check.samples[0];
        let (gap, time) = built.gap(built.last_key().time, sample.time);
        let stored = &built.timeline.times;
        let least = (time - stored[stored.len() - 1] + SOURCE_UNIT - 1) / SOURCE_UNIT;
        let back = ((time - source) / SOURCE_UNIT).max(least);
        let from = PostureKey {
            time,
            source: time - back * SOURCE_UNIT,
            arrival: PostureTransition::Blend,
        };
        check.passes(from.source, 0, 1.0).then(|| Self {
            recall: Some(PostureStep::new(PostureKind::Recall, gap, back as u64)),
            from,
            pace,
            reached: 1,
        })
    }

    /// The first sample that lies after `from`.
    fn first(&self) -> usize {
        if self.recall.is_some() {
            1
        } else {
            0
        }
    }

    fn source_at(&self, time: Nanos, pace: f64) -> Nanos {
        self.from.source + ((time - self.from.time) as f64 * pace) as Nanos
    }

    /// Tries to pass one more sample, whose projection is given, at the same pace or else at
    /// another.
    pub fn extend(
        &mut self,
        projection: &Projection,
        stored: &ProjectionIndex,
        check: &mut RepeatCheck,
    ) {
        let samples = check.samples;
        let next = self.reached;
        let expected = self.source_at(samples[next].time, self.pace);
        if !check.passes(expected, next, TRIAL_ERROR) {
            let around = (expected - SEARCH_REACH).max(self.from.source)..expected + SEARCH_REACH;
            let Some(found) = stored.nearest_within(projection, around) else {
                return;
            };
            let elapsed = samples[next].time - self.from.time;
            let pace = (found - self.from.source) as f64 / elapsed as f64;
            let passes = |index: usize| {
                let source = self.source_at(samples[index].time, pace);
                check.passes(source, index, TRIAL_ERROR)
            };
            if !PACES.contains(&pace) || !(self.first()..=next).rev().all(passes) {
                return;
            }
            self.pace = pace;
        }
        self.reached += 1;
    }

    /// The repeat's keys, and how many samples they pass. The tolerance is guaranteed by this
    /// check, which computes what playback will.
    pub fn into_steps(self, check: &mut RepeatCheck) -> (Vec<PostureStep>, usize) {
        let first = self.first();
        let mut reached = self.reached;
        let samples = check.samples;
        let mut repeat = None;
        while reached > first && repeat.is_none() {
            let (gap, time) = check.built.gap(self.from.time, samples[reached - 1].time);
            let units = (self.source_at(time, self.pace) - self.from.source) / SOURCE_UNIT;
            let to = PostureKey {
                time,
                source: self.from.source + units * SOURCE_UNIT,
                arrival: PostureTransition::Repeat,
            };
            if check.passes(to.source, reached - 1, 1.0)
                && (first..reached - 1).all(|index| {
                    check.passes(to.source_since(&self.from, samples[index].time), index, 1.0)
                })
            {
                repeat = Some(PostureStep::new(PostureKind::Repeat, gap, units as u64));
            } else {
                reached = first + (reached - first) / 2;
            }
        }
        (self.recall.into_iter().chain(repeat).collect(), reached)
    }
}
