//! What a track can hold. Every quantity moves by a vector, so all share one coder and one search.

use crate::ghost::limits::MAX_COORDINATE;
use nalgebra::Vector3;
use std::fmt::Debug;

pub(in crate::ghost) type Vector = Vector3<f32>;

/// Written out, because the order in which a library adds the terms may change.
#[inline]
pub(in crate::ghost) fn length_squared(vector: Vector) -> f32 {
    vector.x * vector.x + vector.y * vector.y + vector.z * vector.z
}

pub(in crate::ghost) trait Quantity: Copy + Debug + PartialEq {
    type Value: Copy + Debug + PartialEq;
    /// How many of a vector's components are used.
    const AXES: usize;
    /// The value before the first key.
    const ORIGIN: Self::Value;
    /// Whether corrections are measured along and across the direction of travel.
    const FOLLOWS_HEADING: bool;
    /// How much of the last change of velocity a straight segment is expected to repeat.
    const MOMENTUM: f32;
    /// The longest `delta` or `bend`.
    const LONGEST_MOVE: f32;

    fn moved(value: Self::Value, by: Vector) -> Self::Value;

    /// A key's value with rounding drift taken out, or `None` if it is out of range.
    fn normalized(value: Self::Value) -> Option<Self::Value>;

    /// The value and the move that an exact key's stored numbers stand for.
    fn from_exact(previous: Self::Value, stored: Vector) -> (Self::Value, Vector);

    // The rest is used only while recording.

    /// The numbers to store for an exact key.
    fn to_exact(previous: Self::Value, value: Self::Value) -> Vector;

    /// The move from one value to another; of several, the nearest to `near`.
    fn between(from: Self::Value, to: Self::Value, near: Vector) -> Vector;

    /// The square of the error, in the unit of a move.
    fn error_squared(a: Self::Value, b: Self::Value) -> f32;

    /// The error to allow at `value`. It is a little under the tolerance, so that the bound also
    /// holds for someone who measures it with other rounding.
    fn allowance(tolerance: f32, value: Self::Value) -> f32;
}

/// A place in metres, or with `N` = 1 a named number, kept in `x`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct Linear<const N: usize>;
pub(in crate::ghost) type PositionQuantity = Linear<3>;
pub(in crate::ghost) type NumberQuantity = Linear<1>;

impl<const N: usize> Quantity for Linear<N> {
    type Value = Vector;
    const AXES: usize = N;
    const ORIGIN: Vector = Vector::new(0.0, 0.0, 0.0);
    const FOLLOWS_HEADING: bool = N == 3;
    const MOMENTUM: f32 = 0.5;
    const LONGEST_MOVE: f32 = 8.0 * MAX_COORDINATE;

    #[inline]
    fn moved(value: Vector, by: Vector) -> Vector {
        value + by
    }

    fn normalized(value: Vector) -> Option<Vector> {
        let in_range = |component: &f32| component.abs() <= 2.0 * MAX_COORDINATE;
        value.iter().all(in_range).then_some(value)
    }

    fn from_exact(previous: Vector, stored: Vector) -> (Vector, Vector) {
        (stored, stored - previous)
    }

    fn to_exact(_previous: Vector, value: Vector) -> Vector {
        value
    }

    #[inline]
    fn between(from: Vector, to: Vector, _near: Vector) -> Vector {
        to - from
    }

    #[inline]
    fn error_squared(a: Vector, b: Vector) -> f32 {
        length_squared(a - b)
    }

    fn allowance(tolerance: f32, value: Vector) -> f32 {
        let rounding = value.norm() * f32::EPSILON / 2.0;
        tolerance * 0.999 - rounding.min(tolerance * 0.1)
    }
}
