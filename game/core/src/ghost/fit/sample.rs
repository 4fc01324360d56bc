//! One quantity at one tick.

use crate::ghost::format::KeyWriter;
use crate::ghost::time::Nanos;
use crate::ghost::track::{Quantity, Step, Transition, Vector};

#[derive(Clone, Copy, Debug)]
pub(in crate::ghost) struct Sample<Q: Quantity> {
    pub time: Nanos,
    pub value: Q::Value,
    /// Reached by a jump. The first sample, at time zero, always is.
    pub cut: bool,
}

/// Writes a key that is `sample` itself.
pub(super) fn write_in_full<Q: Quantity>(sample: Sample<Q>, writer: &mut KeyWriter<Q>) {
    let last = writer.predictor().key;
    let stored: Vector = Q::to_exact(last.value, sample.value);
    let transition = if sample.cut {
        Transition::Cut(stored)
    } else if last.value == sample.value {
        Transition::Hold
    } else {
        Transition::Exact(stored)
    };
    let gap = writer.grid().gap(sample.time - last.time);
    writer.write(Step { gap, transition });
}
