//! Time inside a recording is a whole number, so that the recorder and every reader agree on it.

/// Nanoseconds since the first sample.
pub(super) type Nanos = i64;

/// A key stands for every time this near to its own. That lets keys lie on an even grid, which is
/// cheap to store, although a game's clock carries rounding errors.
pub(super) const SNAP: Nanos = 4_000;
/// Samples nearer than this are one instant. It exceeds twice `SNAP`, so no key stands for two.
pub(super) const SHORTEST_TICK: Nanos = 10_000;
/// `limits::MAX_SECONDS`.
pub(super) const LONGEST: Nanos = nanos(super::limits::MAX_SECONDS);

/// The nearest nanosecond to a time that is not negative. Saturates, and turns NaN into zero.
#[inline]
pub(super) const fn nanos(seconds: f64) -> Nanos {
    (seconds * 1e9 + 0.5) as Nanos
}

#[inline]
pub(super) fn seconds(nanos: Nanos) -> f64 {
    nanos as f64 / 1e9
}
