//! A step is what the file stores for one key: how it differs from a forecast made from the keys
//! before it. The recorder and the reader both turn steps into keys here, so they cannot disagree.

use super::key::Key;
use super::quantity::{length_squared, Quantity, Vector};
use crate::ghost::time::{Nanos, LONGEST, SNAP};

/// The units in which a track's steps are counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct Grid {
    /// The usual time between samples.
    pub tick: Nanos,
    /// The size of one correction.
    pub step: f32,
}

/// The time since the key before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct Gap {
    pub count: u64,
    /// Counted in units of `SNAP` rather than in ticks.
    pub fine: bool,
}

impl Grid {
    /// The cheapest gap that comes within `SNAP` of `span`.
    #[inline]
    pub fn gap(&self, span: Nanos) -> Gap {
        let ticks = (span + self.tick / 2) / self.tick;
        let fine = ticks == 0 || (ticks * self.tick - span).abs() > SNAP;
        let count = if fine {
            (span + SNAP / 2) / SNAP
        } else {
            ticks
        } as u64;
        Gap { count, fine }
    }

    #[inline]
    pub fn span(&self, gap: Gap) -> Nanos {
        let unit = if gap.fine { SNAP } else { self.tick };
        (gap.count as Nanos).saturating_mul(unit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) enum Shape {
    Straight,
    /// The parabola that also passes through the key before the segment's first.
    Curved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) enum Transition {
    /// The forecast, corrected by whole grid steps.
    Corrected(Shape, [i32; 3]),
    Hold,
    /// Straight to a value stored in full.
    Exact(Vector),
    /// A jump to a value stored in full.
    Cut(Vector),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct Step {
    pub gap: Gap,
    pub transition: Transition,
}

/// The latest key, and the motion that led to it.
#[derive(Clone, Copy, Debug)]
pub(in crate::ghost) struct Predictor<Q: Quantity> {
    pub key: Key<Q>,
    /// The length of the last segment.
    pub span: Nanos,
    pub curved: bool,
    /// The mean velocity over the last segment.
    velocity: Vector,
    /// The change of velocity since the segment before, in the frame of `heading`.
    acceleration: Vector,
    heading: Heading,
}

/// The segment expected next.
#[derive(Clone, Copy)]
pub(in crate::ghost) struct Forecast {
    step: f32,
    heading: Heading,
    delta: Vector,
    /// The move if the velocity stayed as it was.
    coasting: Vector,
    /// How much of the difference from `coasting` becomes `bend`.
    curvature: f32,
}

fn in_seconds(span: Nanos) -> f32 {
    span as f32 * 1e-9
}

impl<Q: Quantity> Predictor<Q> {
    /// At rest at the origin. A track's first step is a cut from here, with a gap of zero.
    pub fn new() -> Self {
        Self::at_rest(0, Q::ORIGIN, 0)
    }

    fn at_rest(time: Nanos, value: Q::Value, span: Nanos) -> Self {
        let zero = Vector::zeros();
        Self {
            key: Key {
                time,
                value,
                delta: zero,
                bend: zero,
            },
            span,
            curved: false,
            velocity: zero,
            acceleration: zero,
            heading: Heading::X,
        }
    }

    #[inline]
    pub fn forecast(&self, grid: &Grid, span: Nanos, shape: Shape) -> Forecast {
        let seconds = in_seconds(span);
        let both_spans = in_seconds(span + self.span);
        let (momentum, curvature) = match shape {
            Shape::Straight => (Q::MOMENTUM, 0.0),
            Shape::Curved => (0.75, seconds / both_spans),
        };
        let coasting = self.velocity * seconds;
        Forecast {
            step: grid.step,
            heading: self.heading,
            delta: coasting
                + self.heading.to_world(self.acceleration) * (seconds * both_spans * momentum),
            coasting,
            curvature,
        }
    }

    /// The predictor after `step`, or `None` if the step leads out of range.
    pub fn after(&self, grid: &Grid, step: Step) -> Option<Self> {
        let span = grid.span(step.gap);
        if span > LONGEST + SNAP - self.key.time {
            return None;
        }
        let time = self.key.time + span;
        let mut curved = false;
        let mut key = match step.transition {
            Transition::Hold => return Some(Self::at_rest(time, self.key.value, span)),
            Transition::Cut(stored) | Transition::Exact(stored) => {
                let (value, delta) = Q::from_exact(self.key.value, stored);
                Key {
                    time,
                    value,
                    delta,
                    bend: Vector::zeros(),
                }
            }
            Transition::Corrected(shape, correction) => {
                curved = shape == Shape::Curved;
                let forecast = self.forecast(grid, span, shape);
                let (delta, bend) = forecast.delta_and_bend(forecast.corrected(correction));
                Key {
                    time,
                    value: Q::moved(self.key.value, delta),
                    delta,
                    bend,
                }
            }
        };
        key.value = Q::normalized(key.value)?;
        let in_range = |by: Vector| length_squared(by) <= Q::LONGEST_MOVE * Q::LONGEST_MOVE;
        if !(in_range(key.delta) && in_range(key.bend)) {
            return None;
        }
        if matches!(step.transition, Transition::Cut(_)) {
            return Some(Self::at_rest(time, key.value, span));
        }
        let velocity = key.delta / in_seconds(span);
        let change = self.heading.to_local(velocity - self.velocity);
        Some(Self {
            key,
            span,
            curved,
            velocity,
            acceleration: change / in_seconds(span + self.span),
            heading: if Q::FOLLOWS_HEADING {
                Heading::of(velocity)
            } else {
                Heading::X
            },
        })
    }
}

impl Forecast {
    /// The correction, in grid steps, that would give exactly the move `delta`.
    #[inline]
    pub fn correction_for(&self, delta: Vector) -> Vector {
        self.heading.to_local(delta - self.delta) / self.step
    }

    /// The move after a correction.
    #[inline]
    pub fn corrected(&self, correction: [i32; 3]) -> Vector {
        let correction = Vector::from(correction.map(|component| component as f32)) * self.step;
        self.delta + self.heading.to_world(correction)
    }

    #[inline]
    pub fn delta_and_bend(&self, delta: Vector) -> (Vector, Vector) {
        (delta, (delta - self.coasting) * self.curvature)
    }
}

/// A level direction of travel. Its frame has x ahead, y up and z across.
#[derive(Clone, Copy, Debug)]
struct Heading {
    x: f32,
    z: f32,
}

impl Heading {
    const X: Self = Self { x: 1.0, z: 0.0 };

    fn of(velocity: Vector) -> Self {
        let speed = (velocity.x * velocity.x + velocity.z * velocity.z).sqrt();
        if speed > 1e-6 {
            Self {
                x: velocity.x / speed,
                z: velocity.z / speed,
            }
        } else {
            Self::X
        }
    }

    #[inline]
    fn to_local(self, v: Vector) -> Vector {
        Vector::new(
            v.x * self.x + v.z * self.z,
            v.y,
            v.z * self.x - v.x * self.z,
        )
    }

    #[inline]
    fn to_world(self, v: Vector) -> Vector {
        Vector::new(
            v.x * self.x - v.z * self.z,
            v.y,
            v.x * self.z + v.z * self.x,
        )
    }
}
