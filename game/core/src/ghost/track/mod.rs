//! One quantity over time: its keys, and the curve through them.
//!
//! Keys must come out the same on every platform. So everything that builds them uses only the
//! operations that IEEE 754 defines exactly (+, -, *, /, square root, floor), in a fixed order.

mod key;
mod quantity;
mod rotation;
mod step;

pub(super) use key::Key;
pub(super) use quantity::{NumberQuantity, PositionQuantity, Quantity, Vector};
pub(super) use rotation::RotationQuantity;
pub(super) use step::{Gap, Grid, Predictor, Shape, Step, Transition};

use super::time::{Nanos, SNAP};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Track<Q: Quantity> {
    pub grid: Grid,
    /// Never empty; the first is at time zero.
    pub keys: Vec<Key<Q>>,
    /// The times, in seconds, of the keys that are reached by a jump.
    pub cuts: Vec<f64>,
    /// The keys as the file holds them.
    pub coded: Vec<u8>,
}

impl<Q: Quantity> Track<Q> {
    /// The last key that `time` has reached. A `hint` that is right, or one short, avoids the
    /// binary search.
    #[inline]
    pub fn index_at(&self, time: Nanos, hint: usize) -> usize {
        let reached = |key: &Key<Q>| key.time <= time + SNAP;
        let has_reached = |index: usize| self.keys.get(index).is_some_and(reached);
        if has_reached(hint) {
            if !has_reached(hint + 1) {
                return hint;
            }
            if !has_reached(hint + 2) {
                return hint + 1;
            }
        }
        self.keys.partition_point(reached).saturating_sub(1)
    }

    /// The value at `time`, leaving in `hint` the key to try first on the next call.
    #[inline]
    pub fn value_at(&self, time: Nanos, hint: &mut usize) -> Q::Value {
        *hint = self.index_at(time, *hint);
        let from = &self.keys[*hint];
        match self.keys.get(*hint + 1) {
            Some(to) if time - from.time > SNAP => to.value_since(from, time),
            _ => from.value,
        }
    }
}
