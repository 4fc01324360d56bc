//! A cheap bound on a sweep, which rules out most obstacles before an exact test.

use super::{Aabb, CapsuleSweep, Vec3};
use parry3d::bounding_volume::BoundingVolume;
use wide::{f32x8, CmpGt, CmpLt};

/// The lane of the direction in which the capsule moves.
const AHEAD: usize = 3;

/// A k-DOP round a sweep: its extent along eight directions, one to a SIMD lane. They are the three
/// axes, the direction of the sweep, and four directions across it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweepDop {
    aabb: Aabb,
    /// The x, y and z of each direction.
    directions: [f32x8; 3],
    /// The extent as the sweep starts.
    low: f32x8,
    high: f32x8,
    /// How far each side has grown outwards when it ends.
    low_growth: f32x8,
    high_growth: f32x8,
}

impl SweepDop {
    pub fn new(sweep: &CapsuleSweep) -> Self {
        /// In metres.
        const ROUNDING: f32 = 1e-3;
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

        let [a, b, c, d] = [a, b, c, d].map(|end| project(&directions, end.into()));
        let margin = sweep.radius + ROUNDING;
        Self {
            aabb: sweep.aabb().loosened(ROUNDING),
            directions,
            low: a.fast_min(b) - margin,
            high: a.fast_max(b) + margin,
            low_growth: (a.fast_min(b) - c.fast_min(d)).fast_max(f32x8::ZERO),
            high_growth: (c.fast_max(d) - a.fast_max(b)).fast_max(f32x8::ZERO),
        }
    }

    /// The earliest fraction at which the sweep may touch `aabb`. `None` if it cannot by `limit`.
    #[inline(always)]
    pub fn enters_aabb(&self, aabb: &Aabb, limit: f32) -> Option<f32> {
        if !self.aabb.intersects(aabb) {
            return None;
        }
        let centre = project(&self.directions, aabb.center().to_array());
        let half = aabb.half_extents();
        let [x, y, z] = self.directions;
        let reach = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        self.enters(centre - reach, centre + reach, limit)
    }

    /// The same for a triangle.
    #[inline(always)]
    pub fn enters_triangle(&self, corners: &[Vec3; 3], limit: f32) -> Option<f32> {
        let a = project(&self.directions, corners[0].into());
        let b = project(&self.directions, corners[1].into());
        let c = project(&self.directions, corners[2].into());
        self.enters(a.fast_min(b).fast_min(c), a.fast_max(b).fast_max(c), limit)
    }

    /// The same for something that extends from `low` to `high` along each direction.
    #[inline(always)]
    fn enters(&self, low: f32x8, high: f32x8, limit: f32) -> Option<f32> {
        let is_beyond = low.cmp_gt(self.high + self.high_growth * limit);
        let is_behind = high.cmp_lt(self.low - self.low_growth * limit);
        if (is_beyond | is_behind).any() {
            return None;
        }
        let gap = (low - self.high).to_array()[AHEAD];
        if gap > 0.0 {
            Some(gap / self.high_growth.to_array()[AHEAD])
        } else {
            Some(0.0)
        }
    }
}

#[inline(always)]
fn project(directions: &[f32x8; 3], [x, y, z]: [f32; 3]) -> f32x8 {
    directions[0] * x + directions[1] * y + directions[2] * z
}
