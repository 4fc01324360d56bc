//! A cheap bound on a sweep, which rules out most obstacles before an exact test.

use super::{Aabb, CapsuleSweep, Vec3};
use wide::{f32x8, CmpGt};

/// A k-DOP that moves with the capsule: its extent along eight directions, one to a SIMD lane. They
/// are the three axes, the direction of the sweep, and four directions across it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweepDop {
    /// The x, y and z of each direction.
    directions: [f32x8; 3],
    upper: MovingFaces,
    /// Along the opposite directions.
    lower: MovingFaces,
}

/// The faces on one side of the k-DOP.
#[derive(Clone, Copy, Debug)]
struct MovingFaces {
    start: f32x8,
    /// One over the distance that each face moves outwards during the sweep.
    inverse_travel: f32x8,
}

impl MovingFaces {
    fn new(start: f32x8, finish: f32x8, margin: f32) -> Self {
        Self {
            start: start + margin,
            inverse_travel: f32x8::ONE / (finish - start),
        }
    }

    /// The fractions between which each face is beyond `level`.
    #[inline]
    fn interval_beyond(&self, level: f32x8) -> (f32x8, f32x8) {
        let crossing = (level - self.start) * self.inverse_travel;
        let advances = self.inverse_travel.cmp_gt(f32x8::ZERO);
        let enters = advances.blend(crossing, f32x8::ZERO);
        let leaves = advances.blend(f32x8::ONE, crossing);
        (enters, leaves)
    }
}

impl SweepDop {
    pub fn new(sweep: &CapsuleSweep) -> Self {
        let unit_or = |vector: Vec3, fallback: Vec3| vector.try_normalize(1e-4).unwrap_or(fallback);
        let [a, b] = sweep.from;
        let [c, d] = sweep.to;
        let ahead = unit_or(c + d - a - b, Vec3::z());
        let level = unit_or(Vec3::new(ahead.z, 0.0, -ahead.x), Vec3::x());
        let flat = unit_or(ahead.cross(&(b + d - a - c)), level);
        let side = ahead.cross(&flat);
        // The two ends may fan out, so each end's track has a direction square to it.
        let first = unit_or((c - a).cross(&flat), side);
        let second = unit_or((d - b).cross(&flat), side);
        let [x, y, z] = [0, 1, 2].map(|axis| Vec3::ith(axis, 1.0));
        let all = [x, y, z, ahead, flat, side, first, second];
        let directions = [0, 1, 2].map(|axis| f32x8::new(all.map(|direction| direction[axis])));

        let [a, b, c, d] = [a, b, c, d].map(|end| project(&directions, end));
        // The millimetre covers rounding.
        let margin = sweep.radius + 1e-3;
        Self {
            directions,
            upper: MovingFaces::new(a.fast_max(b), c.fast_max(d), margin),
            lower: MovingFaces::new(-a.fast_min(b), -c.fast_min(d), margin),
        }
    }

    /// The earliest fraction at which the sweep may touch `aabb`. `None` if it never can.
    #[inline]
    pub fn enters_aabb(&self, aabb: &Aabb) -> Option<f32> {
        let centre = project(&self.directions, aabb.center().into());
        let half = aabb.half_extents();
        let [x, y, z] = self.directions;
        let reach = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        self.enters(centre - reach, centre + reach)
    }

    /// The same for a triangle.
    #[inline]
    pub fn enters_triangle(&self, corners: &[Vec3; 3]) -> Option<f32> {
        let [a, b, c] = corners.map(|corner| project(&self.directions, corner));
        self.enters(a.fast_min(b).fast_min(c), a.fast_max(b).fast_max(c))
    }

    /// A slab test against something that extends from `low` to `high` along each direction.
    #[inline]
    fn enters(&self, low: f32x8, high: f32x8) -> Option<f32> {
        let (upper_enters, upper_leaves) = self.upper.interval_beyond(low);
        let (lower_enters, lower_leaves) = self.lower.interval_beyond(-high);
        let enters = upper_enters.fast_max(lower_enters).to_array();
        let leaves = upper_leaves.fast_min(lower_leaves).to_array();
        let enters = enters.into_iter().fold(0.0, fast_max);
        let leaves = leaves.into_iter().fold(1.0, fast_min);
        (enters <= leaves).then_some(enters)
    }
}

#[inline]
fn project([x, y, z]: &[f32x8; 3], point: Vec3) -> f32x8 {
    *x * point.x + *y * point.y + *z * point.z
}

/// One instruction, where `f32::min` spends several on NaN. A NaN `b` gives `a`.
#[inline]
pub(super) fn fast_min(a: f32, b: f32) -> f32 {
    if b < a {
        b
    } else {
        a
    }
}

#[inline]
pub(super) fn fast_max(a: f32, b: f32) -> f32 {
    if b > a {
        b
    } else {
        a
    }
}
