//! One key of a track.

use super::quantity::{Quantity, Vector};
use crate::ghost::time::Nanos;

/// A value at a time, and the segment that arrives at it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct Key<Q: Quantity> {
    pub time: Nanos,
    pub value: Q::Value,
    /// The move from the key before. Zero across a cut, so the old value holds until this key.
    pub delta: Vector,
    /// Zero for a straight segment.
    pub bend: Vector,
}

impl<Q: Quantity> Key<Q> {
    /// The value at `time` on the segment from `from` to this key.
    #[inline(always)]
    pub fn value_since(&self, from: &Self, time: Nanos) -> Q::Value {
        let fraction = (time - from.time) as f32 / (self.time - from.time) as f32;
        Q::moved(from.value, self.offset(fraction))
    }

    /// The move from the key before, after `fraction` (0 to 1) of the segment's time.
    #[inline]
    pub fn offset(&self, fraction: f32) -> Vector {
        (self.delta + self.bend * (fraction - 1.0)) * fraction
    }
}
