//! Tries the ways to get from one key to a later sample in a single segment.

use super::sample::Sample;
use crate::ghost::format::{KeyModel, CORRECTION_LIMIT};
use crate::ghost::time::Nanos;
use crate::ghost::track::{Gap, Grid, Key, Predictor, Quantity, Shape, Step, Transition, Vector};

// These three constants trade a few bytes for speed. They decide what is tried, never what is
// accepted.

/// Bits for each axis that a correction is assumed to take at least.
const CHEAP_CORRECTION: f32 = 1.5;
/// If the ideal segment misses its middle by this many allowances, its neighbours are not tried.
const MIDPOINT_MARGIN: f32 = 1.3;
/// Segments from a key are given up after this many samples in a row could not be reached.
const MAX_MISSES: u8 = 2;

/// A sample that waits for keys to be chosen around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingSample<Q: Quantity> {
    pub sample: Sample<Q>,
    /// The error allowed here.
    pub allowance: f32,
    /// The sum of the moves from sample to sample, which counts a spin's whole turns.
    pub travelled: Vector,
}

impl<Q: Quantity> PendingSample<Q> {
    #[inline]
    fn accepts(&self, value: Q::Value, margin: f32) -> bool {
        Q::error_squared(value, self.sample.value) <= (self.allowance * margin).powi(2)
    }
}

/// Collects the cheapest steps.
pub(super) trait StepCollector<Q: Quantity> {
    /// A step that costs this many bits or more is of no use.
    fn limit(&self) -> f32;
    fn offer(&mut self, cost: f32, step: Step, predictor: Predictor<Q>);
}

pub(super) struct Segment<'a, Q: Quantity> {
    pub model: &'a KeyModel,
    pub grid: &'a Grid,
    pub from: &'a Predictor<Q>,
    pub gap: Gap,
    /// The sample of `from`, the sample to reach, and all between.
    pub pending: &'a [PendingSample<Q>],
    /// The longest time between two of those samples.
    pub longest_tick: Nanos,
}

impl<Q: Quantity> Segment<'_, Q> {
    /// Offers every useful step that keeps all the samples within their allowance.
    pub fn offer_steps(&self, history: &mut MissHistory, collector: &mut impl StepCollector<Q>) {
        let first = &self.pending[0];
        let last = self.last();
        if last.accepts(self.from.key.value, 1.0) {
            let step = self.step(Transition::Hold);
            let cost = self.model.base_cost(self.from, step);
            let held = cost >= collector.limit() || self.try_step(step, cost, collector).is_ok();
            // A quantity at rest must not drift, however cheap that would be.
            if held && first.sample.value == last.sample.value {
                return;
            }
        }
        // A curve needs samples along it, or it could bulge unseen.
        let may_curve = self.longest_tick * 5 <= self.span() * 2;
        let mut delta = None;
        for (shape, attempts) in [Shape::Straight, Shape::Curved]
            .into_iter()
            .zip(&mut history.0)
        {
            if attempts.is_exhausted() || (shape == Shape::Curved && !may_curve) {
                continue;
            }
            let base_cost = self
                .model
                .base_cost(self.from, self.step(Transition::Corrected(shape, [0; 3])));
            if base_cost + CHEAP_CORRECTION * Q::AXES as f32 >= collector.limit() {
                continue;
            }
            let delta = *delta.get_or_insert_with(|| {
                let travelled = last.travelled - first.travelled;
                Q::between(self.from.key.value, last.sample.value, travelled)
            });
            self.offer_shape(shape, delta, base_cost, attempts, collector);
        }
    }

    /// Offers the step that cannot miss when no sample lies between.
    pub fn offer_exact(&self, collector: &mut impl StepCollector<Q>) {
        let stored = Q::to_exact(self.from.key.value, self.last().sample.value);
        let step = self.step(Transition::Exact(stored));
        if let Some(predictor) = self.from.after(self.grid, step) {
            collector.offer(self.model.base_cost(self.from, step), step, predictor);
        }
    }

    fn last(&self) -> &PendingSample<Q> {
        &self.pending[self.pending.len() - 1]
    }

    pub fn span(&self) -> Nanos {
        self.grid.span(self.gap)
    }

    fn step(&self, transition: Transition) -> Step {
        Step {
            gap: self.gap,
            transition,
        }
    }

    fn offer_shape(
        &self,
        shape: Shape,
        delta: Vector,
        base_cost: f32,
        attempts: &mut ShapeMisses,
        collector: &mut impl StepCollector<Q>,
    ) {
        let forecast = self.from.forecast(self.grid, self.span(), shape);
        let ideal = forecast.correction_for(delta);
        if !ideal
            .iter()
            .all(|component| component.abs() < CORRECTION_LIMIT - 2.0)
        {
            return;
        }
        let end = self.pending.len() - 1;
        if attempts.last_missed == 0
            && !self.passes(forecast.delta_and_bend(delta), end / 2, MIDPOINT_MARGIN)
        {
            attempts.misses += 1;
            return;
        }
        let mut tried = false;
        let mut reached = false;
        let reach = self.last().allowance / self.grid.step;
        for_each_grid_point(ideal, reach, |correction| {
            let cost = base_cost
                + self
                    .model
                    .correction_cost(self.from, self.span(), correction);
            if cost >= collector.limit() {
                return;
            }
            tried = true;
            let curve = forecast.delta_and_bend(forecast.corrected(correction));
            if self.passes(curve, attempts.last_missed, 1.0) {
                match self.try_step(
                    self.step(Transition::Corrected(shape, correction)),
                    cost,
                    collector,
                ) {
                    Ok(()) => reached = true,
                    Err(missed) => attempts.last_missed = missed,
                }
            }
        });
        if reached {
            attempts.misses = 0;
        } else if tried {
            attempts.misses += 1;
        }
    }

    /// The guarantee rests on this check, which computes what playback will. The error is the
    /// index of a sample that was missed, or zero for the last.
    fn try_step(
        &self,
        step: Step,
        cost: f32,
        collector: &mut impl StepCollector<Q>,
    ) -> Result<(), usize> {
        let predictor = self.from.after(self.grid, step).ok_or(0_usize)?;
        if !self.last().accepts(predictor.key.value, 1.0) {
            return Err(0);
        }
        // Coarse to fine, since neighbouring samples tend to miss together.
        let end = self.pending.len() - 1;
        for level in (0..=end.ilog2()).rev() {
            let mut indices = (1 << level..end).step_by(2 << level);
            if let Some(missed) = indices
                .find(|&index| !self.passes((predictor.key.delta, predictor.key.bend), index, 1.0))
            {
                return Err(missed);
            }
        }
        collector.offer(cost, step, predictor);
        Ok(())
    }

    #[inline(always)]
    fn passes(&self, (delta, bend): (Vector, Vector), index: usize, margin: f32) -> bool {
        let from = &self.from.key;
        let entry = &self.pending[index];
        let to = Key {
            time: from.time + self.span(),
            delta,
            bend,
            ..*from
        };
        index == 0 || entry.accepts(to.value_since(from, entry.sample.time), margin)
    }
}

/// What earlier tries from one key have shown, for straight and for curved segments.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MissHistory([ShapeMisses; 2]);

#[derive(Clone, Copy, Debug, Default)]
struct ShapeMisses {
    /// Samples in a row that could not be reached.
    misses: u8,
    /// The sample that was missed last, and is likely to be missed again. Zero for none.
    last_missed: usize,
}

impl ShapeMisses {
    fn is_exhausted(&self) -> bool {
        self.misses >= MAX_MISSES
    }
}

impl MissHistory {
    /// Whether longer segments from this key are not worth trying.
    pub fn is_exhausted(&self) -> bool {
        self.0.iter().all(ShapeMisses::is_exhausted)
    }
}

/// Visits the corners of the grid cell around `ideal` that are within `reach` of it.
#[inline]
fn for_each_grid_point(ideal: Vector, reach: f32, mut visit: impl FnMut([i32; 3])) {
    // An axis that needs no correction gets none, which keeps 2D motion exactly in its plane.
    let choices = |component: f32| {
        let below = if component < 0.0 {
            component as i32 - 1
        } else {
            component as i32
        };
        let count = if component == 0.0 { 1 } else { 2 };
        (below..below + count).map(move |whole| (whole, (whole as f32 - component).powi(2)))
    };
    for (x, x_miss) in choices(ideal.x) {
        for (y, y_miss) in choices(ideal.y) {
            for (z, z_miss) in choices(ideal.z) {
                if x_miss + y_miss + z_miss <= reach * reach {
                    visit([x, y, z]);
                }
            }
        }
    }
}
