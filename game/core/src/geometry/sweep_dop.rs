//! Cheap tests that rule out most obstacles before an exact cast.

use super::{sweep::RodSweep, vector::Vec3};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub low: Vec3,
    /// The corner with the greatest coordinates.
    pub high: Vec3,
}

impl Bounds {
    /// Holds nothing, and touches nothing.
    pub const EMPTY: Self = Self {
        low: Vec3::new(f32::MAX, f32::MAX, f32::MAX),
        high: Vec3::new(f32::MIN, f32::MIN, f32::MIN),
    };

    /// The least box that holds `points`, with `margin` to spare.
    pub fn around(points: &[Vec3], margin: f32) -> Self {
        let with = |all: Self, &point: &Vec3| {
            all.union(&Self {
                low: point,
                high: point,
            })
        };
        points.iter().fold(Self::EMPTY, with).grown(margin)
    }

    /// The least box that holds all of a sweep.
    pub fn of_sweep(sweep: &RodSweep) -> Self {
        let ([a, b], [c, d]) = (sweep.from, sweep.to);
        let extreme = |pick: fn(f32, f32) -> f32| {
            let of = |axis: usize| pick(pick(a[axis], b[axis]), pick(c[axis], d[axis]));
            Vec3::new(of(0), of(1), of(2))
        };
        let (low, high) = (extreme(lesser), extreme(greater));
        Self { low, high }.grown(sweep.radius)
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        let margin = Vec3::new(margin, margin, margin);
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    /// The least box that holds both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        let (a, b, c, d) = (self.low, other.low, self.high, other.high);
        Self {
            low: Vec3::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            high: Vec3::new(c.x.max(d.x), c.y.max(d.y), c.z.max(d.z)),
        }
    }

    /// The least box that holds this one once it is moved to `pose`.
    pub fn placed(&self, pose: &crate::Pose) -> Self {
        let centre = pose.rotation * self.centre() + pose.translation.vector;
        let half = pose.rotation.to_rotation_matrix().matrix().abs() * self.size() * 0.5;
        Self {
            low: centre - half,
            high: centre + half,
        }
    }

    /// Whether the two share a point.
    pub fn touches(&self, other: &Self) -> bool {
        is_below(self.low, other.high) & is_below(other.low, self.high)
    }

    /// Whether all of `other` is inside.
    pub fn contains(&self, other: &Self) -> bool {
        is_below(self.low, other.low) & is_below(other.high, self.high)
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.low + self.high) * 0.5
    }

    /// Its extent along each axis.
    #[inline]
    pub fn size(&self) -> Vec3 {
        self.high - self.low
    }
}

#[inline]
fn is_below(a: Vec3, b: Vec3) -> bool {
    (a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z)
}

/// One number for each of the directions that a [`SweepBounds`] measures along. They are worked on
/// side by side, which the compiler turns into vector instructions.
type Lanes = [f32; SweepBounds::DIRECTIONS];

/// The space that a sweep may touch: its extent along the axes, along itself, and across itself.
#[derive(Clone, Copy, Debug)]
pub struct SweepBounds {
    /// The x, y and z of each direction.
    directions: [Lanes; 3],
    low: Lanes,
    high: Lanes,
}

impl SweepBounds {
    /// The three axes come first, and then the way ahead.
    pub(super) const DIRECTIONS: usize = 8;

    /// Around all of `sweep`.
    pub fn new(sweep: &RodSweep) -> Self {
        let unit = |it: Vec3, otherwise: Vec3| match it.dot(&it) {
            square if square > 1e-8 => it / square.sqrt(),
            _ => otherwise,
        };
        let ([a, b], [c, d]) = (sweep.from, sweep.to);
        let ahead = unit(c + d - a - b, Vec3::z());
        let level = unit(Vec3::new(ahead.z, 0.0, -ahead.x), Vec3::x());
        let flat = unit(ahead.cross(&(b + d - a - c)), level);
        // Square to the track of each end, since the two may fan out.
        let side = ahead.cross(&flat);
        let (first, second) = (
            unit((c - a).cross(&flat), side),
            unit((d - b).cross(&flat), side),
        );
        let lanes = |axis: usize| {
            let along = |other: usize| f32::from(axis == other);
            [
                along(0),
                along(1),
                along(2),
                ahead[axis],
                flat[axis],
                side[axis],
                first[axis],
                second[axis],
            ]
        };
        let mut bounds = Self {
            directions: [lanes(0), lanes(1), lanes(2)],
            low: Lanes::default(),
            high: Lanes::default(),
        };
        bounds.shorten(sweep, 1.0);
        bounds
    }

    /// Keeps only what `sweep` touches up to `fraction`.
    pub(super) fn shorten(&mut self, sweep: &RodSweep, fraction: f32) {
        let ([a, b], [c, d]) = (sweep.from, sweep.ends_at(fraction));
        let (a, b, c, d) = (self.along(a), self.along(b), self.along(c), self.along(d));
        // The millimetre covers rounding.
        let margin = sweep.radius + 1e-3;
        for lane in 0..a.len() {
            self.low[lane] = lesser(lesser(a[lane], b[lane]), lesser(c[lane], d[lane])) - margin;
            self.high[lane] =
                greater(greater(a[lane], b[lane]), greater(c[lane], d[lane])) + margin;
        }
    }

    #[inline]
    pub(super) fn direction(&self, index: usize) -> Vec3 {
        let [x, y, z] = &self.directions;
        Vec3::new(x[index], y[index], z[index])
    }

    /// From where to where it reaches along a direction.
    #[inline]
    pub(super) fn extent(&self, index: usize) -> [f32; 2] {
        [self.low[index], self.high[index]]
    }

    /// The furthest that it reaches along the way ahead.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        self.high[3]
    }

    /// False only if the sweep misses all of `bounds`.
    #[inline]
    pub fn may_touch(&self, bounds: &Bounds) -> bool {
        let (centre, half) = (self.along(bounds.centre()), bounds.size() * 0.5);
        let [x, y, z] = &self.directions;
        let mut misses = 0;
        for lane in 0..centre.len() {
            let reach = x[lane].abs() * half.x + y[lane].abs() * half.y + z[lane].abs() * half.z;
            misses |= self.misses(lane, centre[lane] - reach, centre[lane] + reach);
        }
        misses == 0
    }

    #[inline]
    pub(super) fn may_touch_triangle(&self, [a, b, c]: &[Vec3; 3]) -> bool {
        let (a, b, c) = (self.along(*a), self.along(*b), self.along(*c));
        let mut misses = 0;
        for lane in 0..a.len() {
            let low = lesser(a[lane], lesser(b[lane], c[lane]));
            misses |= self.misses(lane, low, greater(a[lane], greater(b[lane], c[lane])));
        }
        misses == 0
    }

    #[inline]
    fn misses(&self, lane: usize, low: f32, high: f32) -> u32 {
        u32::from(low > self.high[lane]) | u32::from(high < self.low[lane])
    }

    #[inline]
    fn along(&self, point: Vec3) -> Lanes {
        let ([x, y, z], mut along) = (&self.directions, Lanes::default());
        for lane in 0..along.len() {
            along[lane] = x[lane] * point.x + y[lane] * point.y + z[lane] * point.z;
        }
        along
    }
}

// One instruction each, where `f32::min` and `f32::max` spend several on NaN.
#[inline]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b {
        a
    } else {
        b
    }
}

#[inline]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b {
        a
    } else {
        b
    }
}
