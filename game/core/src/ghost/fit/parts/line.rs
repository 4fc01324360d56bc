//! Reaches a later sample in a straight line, by storing a new posture.

use super::metric::{ErrorMetric, PlacedPosture};
use crate::ghost::format::{
    PostureKind, PostureStep, TimelineBuilder, MAX_MOVE_STEPS, MAX_PRECISION,
};
use crate::ghost::parts::fraction;

/// A stored posture keeps within this share of the allowance, so that its repeats have room to
/// differ.
pub(super) const STORED_ERROR: f32 = 0.75;
/// The first posture is nearly exact, since the parts that never move keep its error.
const FIRST_PRECISION: u64 = 256;

/// The key that stores `sample` in the coarsest steps that will do.
pub(super) fn store(
    sample: &PlacedPosture,
    built: &TimelineBuilder,
    metric: &mut ErrorMetric,
) -> PostureStep {
    let wanted = metric.shape.aligned(&sample.values, &built.current);
    let values = wanted.iter().zip(&built.current).zip(&built.step_sizes);
    let ideal: Vec<f32> = values
        .map(|((to, from), size)| (to - from) / size)
        .collect();
    let longest = ideal
        .iter()
        .fold(0.0, |longest, steps| steps.abs().max(longest));
    let finest = ((MAX_MOVE_STEPS as f32 / longest) as u64).clamp(1, MAX_PRECISION);
    let is_first = built.timeline.keys.is_empty();
    let precision = if is_first { FIRST_PRECISION } else { 1 };
    let (gap, _) = built.gap(built.last_key().time, sample.time);
    let mut step = PostureStep::new(PostureKind::New, gap, precision.min(finest));
    loop {
        let rounded = |steps: &f32| {
            let steps = steps * step.amount as f32;
            ((steps + 0.5_f32.copysign(steps)) as i64).clamp(-MAX_MOVE_STEPS, MAX_MOVE_STEPS)
        };
        step.moves = ideal.iter().map(rounded).collect();
        let stored = built.moved_by(&step.moves, step.amount);
        if step.amount == finest || metric.error(&stored, sample, STORED_ERROR).is_some() {
            return step;
        }
        step.amount = (step.amount + (step.amount / 2).max(1)).min(finest);
    }
}

/// The key that stores `last`, if the line to it passes all the samples `between`. The line starts
/// with the error of the key before, `start_error`.
pub(super) fn line_to<'a>(
    last: &PlacedPosture,
    between: impl Iterator<Item = &'a PlacedPosture>,
    start_error: f32,
    built: &TimelineBuilder,
    metric: &mut ErrorMetric,
) -> Option<PostureStep> {
    let step = store(last, built, metric);
    let from = built.last_key().time;
    let (_, to) = built.gap(from, last.time);
    let end = built.moved_by(&step.moves, step.amount);
    let mut shown = built.current.clone();
    for sample in between {
        let fraction = fraction(from, to, sample.time);
        shown.copy_from_slice(&built.current);
        metric.shape.blend(&mut shown, &end, fraction);
        let limit = STORED_ERROR + (start_error - STORED_ERROR).max(0.0) * (1.0 - fraction);
        metric.error(&shown, sample, limit)?;
    }
    Some(step)
}
