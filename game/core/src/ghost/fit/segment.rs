//! Tries the ways to get from one key to a later sample in a single segment.

use super::Sample;
use crate::ghost::format::{Model, CORRECTION_LIMIT};
use crate::ghost::time::Nanos;
use crate::ghost::track::{Gap, Grid, Key, Motion, Pen, Quantity, Shape, Step, Vector};

/// A sample that waits for keys to be chosen around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target<Q: Quantity> {
    pub sample: Sample<Q>,
    /// The error allowed here.
    pub allowance: f32,
    /// The sum of the moves from sample to sample, which counts a spin's whole turns.
    pub travelled: Vector,
}

impl<Q: Quantity> Target<Q> {
    #[inline]
    fn accepts(&self, value: Q::Value, leeway: f32) -> bool {
        Q::error_squared(value, self.sample.value) <= (self.allowance * leeway).powi(2)
    }
}

/// Collects the cheapest steps.
pub(super) trait Offers<Q: Quantity> {
    /// A step that costs this many bits or more is of no use.
    fn limit(&self) -> f32;
    fn offer(&mut self, cost: f32, step: Step, pen: Pen<Q>);
}

pub(super) struct Segment<'a, Q: Quantity> {
    pub model: &'a Model,
    pub grid: &'a Grid,
    pub from: &'a Pen<Q>,
    pub gap: Gap,
    /// The sample of `from`, the sample to reach, and all between.
    pub targets: &'a [Target<Q>],
    /// The longest time between two of them.
    pub longest_tick: Nanos,
}

impl<Q: Quantity> Segment<'_, Q> {
    /// Offers every useful step that keeps all the targets within their allowance. Returns false
    /// if the motion has strayed so far from any one segment that longer ones are hopeless too.
    pub fn offer_steps(&self, offers: &mut impl Offers<Q>) -> bool {
        let (first, last) = (&self.targets[0], self.last());
        if last.accepts(self.from.key.value, 1.0) {
            let held = self.try_motion(Motion::Hold, offers);
            // What stands still must not creep, however cheap that would be.
            if held && first.sample.value == last.sample.value {
                return true;
            }
        }
        let travelled = last.travelled - first.travelled;
        let delta = Q::between(self.from.key.value, last.sample.value, travelled);
        let straight = self.offer_shape(Shape::Straight, delta, offers);
        // A curve needs samples along it, or it could bulge unseen.
        let may_curve = self.longest_tick * 5 <= self.span() * 2;
        let curved = !may_curve || self.offer_shape(Shape::Curved, delta, offers);
        straight || curved
    }

    /// Offers the step that cannot miss when no sample lies between.
    pub fn offer_exact(&self, offers: &mut impl Offers<Q>) {
        let stored = Q::to_exact(self.from.key.value, self.last().sample.value);
        let step = Step {
            gap: self.gap,
            motion: Motion::Exact(stored),
        };
        if let Some(pen) = self.from.after(self.grid, step) {
            offers.offer(self.model.opening_cost(self.from, step), step, pen);
        }
    }

    fn last(&self) -> &Target<Q> {
        &self.targets[self.targets.len() - 1]
    }

    fn span(&self) -> Nanos {
        self.grid.span(self.gap)
    }

    fn offer_shape(&self, shape: Shape, delta: Vector, offers: &mut impl Offers<Q>) -> bool {
        let forecast = self.from.forecast(self.grid, self.span(), shape);
        // Moving the end by its whole allowance moves the middle by about half as much.
        if !self.passes_middle(&forecast.moving_by(delta), 1.55) {
            return false;
        }
        let ideal = forecast.correction_for(delta);
        if !ideal.iter().all(|part| part.abs() < CORRECTION_LIMIT - 2.0) {
            return true;
        }
        let step = |correction| Step {
            gap: self.gap,
            motion: Motion::Corrected(shape, correction),
        };
        let opening = self.model.opening_cost(self.from, step([0; 3]));
        let reach = self.last().allowance / self.grid.step;
        for_each_grid_point(ideal, reach, |correction| {
            let cost = opening
                + self
                    .model
                    .correction_cost(self.from, self.span(), correction);
            if cost < offers.limit() && self.passes_middle(&forecast.corrected(correction), 1.0) {
                self.try_step(step(correction), cost, offers);
            }
        });
        true
    }

    fn try_motion(&self, motion: Motion, offers: &mut impl Offers<Q>) -> bool {
        let step = Step {
            gap: self.gap,
            motion,
        };
        let cost = self.model.opening_cost(self.from, step);
        cost >= offers.limit() || self.try_step(step, cost, offers)
    }

    /// The guarantee rests on this check, which computes what playback will.
    fn try_step(&self, step: Step, cost: f32, offers: &mut impl Offers<Q>) -> bool {
        let Some(pen) = self.from.after(self.grid, step) else {
            return false;
        };
        let between = &self.targets[1..self.targets.len() - 1];
        let holds = self.last().accepts(pen.key.value, 1.0)
            && between
                .iter()
                .all(|target| self.passes(&pen.key, target, 1.0));
        if holds {
            offers.offer(cost, step, pen);
        }
        holds
    }

    #[inline]
    fn passes_middle(&self, key: &Key<Q>, leeway: f32) -> bool {
        self.targets.len() == 2 || self.passes(key, &self.targets[self.targets.len() / 2], leeway)
    }

    #[inline]
    fn passes(&self, key: &Key<Q>, target: &Target<Q>, leeway: f32) -> bool {
        target.accepts(key.value_since(&self.from.key, target.sample.time), leeway)
    }
}

/// Visits the corners of the grid cell around `ideal` that are within `reach` of it.
#[inline]
fn for_each_grid_point(ideal: Vector, reach: f32, mut visit: impl FnMut([i32; 3])) {
    // An axis that needs no correction gets none, which keeps 2D motion exactly in its plane.
    let choices = |part: f32| {
        let below = part as i32 - i32::from(part < 0.0);
        (below..below + 1 + i32::from(part != 0.0))
            .map(move |whole| (whole, (whole as f32 - part).powi(2)))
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
