//! Four boxes that are tested at once, with vector instructions.

use super::four_vectors::FourVectors;
use crate::camera::{
    bounds::{Bounds, SweepBounds},
    vector::Vec3,
};
use wide::{f32x4, CmpLe};

#[derive(Clone, Copy, Debug)]
pub(super) struct FourBoxes {
    centres: FourVectors,
    half_sizes: FourVectors,
}

/// Which of four boxes a query may touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoxHits {
    /// A bit for each box.
    pub mask: u32,
    /// Where each begins, by the query's own measure.
    pub distances: [f32; 4],
}

impl FourBoxes {
    /// With fewer than four, the rest are never touched.
    pub fn new(boxes: &[Bounds]) -> Self {
        let each = |value: fn(&Bounds) -> Vec3| {
            let missing = Vec3::repeat(f32::NAN);
            FourVectors::new(std::array::from_fn(|it| {
                boxes.get(it).map_or(missing, value)
            }))
        };
        Self {
            centres: each(Bounds::centre),
            // The centre is rounded, so the box is grown to hold all that it did.
            half_sizes: each(|it| it.size() / 2.0 + (it.low.abs() + it.high.abs()) * f32::EPSILON),
        }
    }

    /// Those that come within a distance of `point`. That and the distances are squared.
    #[inline]
    pub fn near(&self, point: Vec3, within_squared: f32) -> BoxHits {
        let gaps = (self.centres - FourVectors::splat(point)).abs() - self.half_sizes;
        // Not `max`, which would make a missing box look near.
        let outside = FourVectors(gaps.0.map(|gap| (gap + gap.abs()) * 0.5));
        let squares = outside.dot(&outside);
        BoxHits {
            mask: squares.cmp_le(f32x4::splat(within_squared)).move_mask() as u32,
            distances: squares.to_array(),
        }
    }
}

/// A sweep's extent along one direction, with each number four times over.
#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    middle: f32x4,
    half: f32x4,
}

/// A [`SweepBounds`], laid out for testing four boxes.
#[derive(Clone, Copy, Debug)]
pub(super) struct FourBoxTest {
    /// Those that are not axes, the way ahead first, and the sizes of their components.
    directions: [[FourVectors; 2]; SweepBounds::DIRECTIONS - 3],
    extents: [Extent; SweepBounds::DIRECTIONS],
}

impl FourBoxTest {
    #[inline]
    pub fn new(bounds: &SweepBounds) -> Self {
        let mut test = Self {
            directions: Default::default(),
            extents: Default::default(),
        };
        for (index, [signed, sizes]) in test.directions.iter_mut().enumerate() {
            *signed = FourVectors::splat(bounds.direction(3 + index));
            *sizes = signed.abs();
        }
        test.follow(bounds);
        test
    }

    /// Takes the extents of `bounds`, after it has been shortened.
    #[inline]
    pub fn follow(&mut self, bounds: &SweepBounds) {
        for (index, extent) in self.extents.iter_mut().enumerate() {
            let [low, high] = bounds.extent(index);
            extent.middle = f32x4::splat((low + high) / 2.0);
            extent.half = f32x4::splat((high - low) / 2.0);
        }
    }

    /// The distances are along the way ahead.
    #[inline]
    pub fn hits(&self, boxes: &FourBoxes) -> BoxHits {
        let (centres, halves) = (&boxes.centres, &boxes.half_sizes);
        let overlaps = |index: usize, centre: f32x4, half: f32x4| {
            let extent = &self.extents[index];
            (centre - extent.middle).abs().cmp_le(half + extent.half)
        };
        let on_axis = |axis: usize| overlaps(axis, centres.0[axis], halves.0[axis]);
        let mut touched = on_axis(0) & on_axis(1) & on_axis(2);
        let mut distances = f32x4::ZERO;
        for (index, [signed, sizes]) in self.directions.iter().enumerate() {
            let (centre, half) = (signed.dot(centres), sizes.dot(halves));
            touched &= overlaps(3 + index, centre, half);
            if index == 0 {
                distances = centre - half;
            }
        }
        BoxHits {
            mask: touched.move_mask() as u32,
            distances: distances.to_array(),
        }
    }
}
