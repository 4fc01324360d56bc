//! Reaches a later sample in a straight line, by storing a new posture.

use super::bound::{PlacedPosture, WorldBound};
use crate::ghost::format::{
    PostureKind, PostureStep, TimelineBuilder, LONGEST_MOVE, MAX_PRECISION,
};
use crate::ghost::parts::fraction;

/// What is stored keeps this share of the allowance, so that its repeats have room to differ.
pub(super) const STORED_ERROR: f32 = 0.75;
/// The first posture is nearly exact, since the parts that never move keep its error.
const FIRST_PRECISION: u64 = 256;

/// The key that stores `sample` in the coarsest steps that will do.
pub(super) fn store(
    sample: &PlacedPosture,
    built: &TimelineBuilder,
    bound: &mut WorldBound,
) -> PostureStep {
    let wanted = bound.shape.aligned(&sample.values, &built.current);
    let values = wanted.iter().zip(&built.current).zip(&built.step_sizes);
    let ideal: Vec<f32> = values
        .map(|((to, from), size)| (to - from) / size)
        .collect();
    let longest = ideal
        .iter()
        .fold(0.0, |longest, steps| steps.abs().max(longest));
    let finest = ((LONGEST_MOVE as f32 / longest) as u64).clamp(1, MAX_PRECISION);
    let is_first = built.timeline.keys.is_empty();
    let precision = if is_first { FIRST_PRECISION } else { 1 };
    let (gap, _) = built.gap(built.last_key().time, sample.time);
    let mut step = PostureStep::new(PostureKind::New, gap, precision.min(finest));
    loop {
        let rounded = |steps: &f32| {
            let steps = steps * step.amount as f32;
            ((steps + 0.5_f32.copysign(steps)) as i64).clamp(-LONGEST_MOVE, LONGEST_MOVE)
        };
        step.moves = ideal.iter().map(rounded).collect();
        let stored = built.moved_by(&step.moves, step.amount);
        if step.amount == finest || bound.error(&stored, sample, STORED_ERROR).is_some() {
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
    bound: &mut WorldBound,
) -> Option<PostureStep> {
    let step = store(last, built, bound);
    let from = built.last_key().time;
    let (_, to) = built.gap(from, last.time);
    let (end, mut shown) = (
        built.moved_by(&step.moves, step.amount),
        built.current.clone(),
    );
    for sample in between {
        let fraction = fraction(from, to, sample.time);
        shown.copy_from_slice(&built.current);
        bound.shape.blend(&mut shown, &end, fraction);
        let limit = STORED_ERROR + (start_error - STORED_ERROR).max(0.0) * (1.0 - fraction);
        bound.error(&shown, sample, limit)?;
    }
    Some(step)
}
