//! Guesses where among the stored postures a sample has been seen before. A wrong guess costs
//! only bytes, since every repeat is checked against the tolerance.

use crate::ghost::time::Nanos;
use nalgebra::SVector;
use std::ops::Range;

const DIMENSIONS: usize = 24;
/// Only this many of the newest postures are searched, which bounds the work of a tick.
const SEARCHED: usize = 4096;

/// A random projection of a posture on to a few dimensions, which roughly keeps the distances
/// between postures.
pub(super) type Projection = SVector<f32, DIMENSIONS>;

pub(super) fn project(features: impl Iterator<Item = f32>) -> Projection {
    let mut projection = Projection::zeros();
    let mut random: u32 = 1;
    for feature in features {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let sign = if random >> 31 == 0 { 1.0 } else { -1.0 };
        projection[(random >> 16 & 0x7fff) as usize % DIMENSIONS] += sign * feature;
    }
    projection
}

/// A projection of each stored posture.
#[derive(Clone, Debug, Default)]
pub(super) struct ProjectionIndex {
    times: Vec<Nanos>,
    projections: Vec<Projection>,
}

impl ProjectionIndex {
    pub fn push(&mut self, time: Nanos, projection: Projection) {
        if self.times.len() == SEARCHED + SEARCHED / 8 {
            self.times.drain(..SEARCHED / 8);
            self.projections.drain(..SEARCHED / 8);
        }
        self.times.push(time);
        self.projections.push(projection);
    }

    /// The stored times of up to `count` separate near passes, nearest first.
    pub fn nearest(&self, wanted: &Projection, count: usize) -> Vec<Nanos> {
        let mut best: Vec<(f32, Nanos)> = Vec::with_capacity(count + 1);
        let mut passes = (0..self.times.len())
            .map(|i| self.pass(i, wanted))
            .peekable();
        let mut before = f32::INFINITY;
        while let Some(pass) = passes.next() {
            let is_closest = pass.0 < before && passes.peek().is_none_or(|next| pass.0 <= next.0);
            before = pass.0;
            if is_closest {
                best.insert(best.partition_point(|other| other.0 <= pass.0), pass);
                best.truncate(count);
            }
        }
        best.into_iter().map(|(_, time)| time).collect()
    }

    /// The stored time of the nearest pass around `times`.
    pub fn nearest_within(&self, wanted: &Projection, times: Range<Nanos>) -> Option<Nanos> {
        let index = |time: Nanos| self.times.partition_point(|&stored| stored <= time);
        let segments = index(times.start).saturating_sub(1)..index(times.end);
        let passes = segments.map(|index| self.pass(index, wanted));
        Some(passes.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// The squared distance to the segment from one posture to the next, and the time of its
    /// nearest point.
    #[inline]
    fn pass(&self, index: usize, wanted: &Projection) -> (f32, Nanos) {
        let next = (index + 1).min(self.times.len() - 1);
        let from = &self.projections[index].data.0[0];
        let to = &self.projections[next].data.0[0];
        // The sums have four lanes, so that the compiler can use SIMD.
        let mut sums = [[0.0_f32; 4]; 3];
        for (axis, wanted) in wanted.data.0[0].iter().enumerate() {
            let segment = to[axis] - from[axis];
            let offset = wanted - from[axis];
            sums[0][axis % 4] += segment * segment;
            sums[1][axis % 4] += segment * offset;
            sums[2][axis % 4] += offset * offset;
        }
        let [length, along, distance] = sums.map(|lanes| lanes.iter().sum::<f32>());
        let fraction = (along / length.max(1e-12)).clamp(0.0, 1.0);
        let span = (self.times[next] - self.times[index]) as f32;
        (
            distance - fraction * (2.0 * along - fraction * length),
            self.times[index] + (span * fraction) as Nanos,
        )
    }
}
