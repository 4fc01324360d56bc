//! Rotations. A move is an axis times an angle, in the body's own frame. It may be many turns
//! long, so a steady spin needs no more keys than standing still.

use super::quantity::{length_squared, Quantity, Vector};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// x, y, z, w.
type Quaternion = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct RotationQuantity;

impl Quantity for RotationQuantity {
    type Value = Quaternion;
    const AXES: usize = 3;
    const ORIGIN: Quaternion = [0.0, 0.0, 0.0, 1.0];
    const FOLLOWS_HEADING: bool = false;
    const MOMENTUM: f32 = 0.0;
    const LONGEST_MOVE: f32 = 1024.0;

    #[inline(always)]
    fn moved(value: Quaternion, by: Vector) -> Quaternion {
        product(value, exp_map(by))
    }

    fn normalized(value: Quaternion) -> Option<Quaternion> {
        let length = dot(value, value).sqrt();
        (0.5..2.0)
            .contains(&length)
            .then(|| value.map(|component| component / length))
    }

    fn from_exact(previous: Quaternion, stored: Vector) -> (Quaternion, Vector) {
        (Self::moved(previous, stored), stored)
    }

    fn to_exact(previous: Quaternion, value: Quaternion) -> Vector {
        Self::between(previous, value, Vector::zeros())
    }

    fn between(from: Quaternion, to: Quaternion, near: Vector) -> Vector {
        let [x, y, z, w] = product([-from[0], -from[1], -from[2], from[3]], to);
        let axis = Vector::new(x, y, z) * w.signum();
        let sine = axis.norm();
        if sine < 1e-12 {
            return Vector::zeros();
        }
        let axis = axis / sine;
        let angle = 2.0 * sine.atan2(w.abs());
        let whole_turns = ((axis.dot(&near) - angle) / TAU).round();
        axis * (angle + whole_turns * TAU)
    }

    /// Twice the chord between the quaternions: the angle, for small ones, without the precision
    /// that an arc cosine would lose.
    #[inline]
    fn error_squared(a: Quaternion, b: Quaternion) -> f32 {
        let side = 1.0_f32.copysign(dot(a, b));
        let chord = std::array::from_fn(|component| a[component] - side * b[component]);
        4.0 * dot(chord, chord)
    }

    fn allowance(tolerance: f32, _value: Quaternion) -> f32 {
        4.0 * (tolerance / 4.0).sin() * 0.997 - 2e-6
    }
}

#[inline]
fn dot(a: Quaternion, b: Quaternion) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

#[inline]
fn product([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion) -> Quaternion {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

/// The quaternion of a rotation vector. Sine and cosine are series, since the system's differ by
/// platform.
#[inline(always)]
fn exp_map(by: Vector) -> Quaternion {
    let mut half = by * 0.5;
    let mut square = length_squared(half);
    if square > FRAC_PI_2 * FRAC_PI_2 {
        let angle = square.sqrt();
        let reduced = angle - (angle / PI + 0.5).floor() * PI;
        half *= reduced / angle;
        square = length_squared(half);
    }
    let fourth = square * square;
    let series = |[a, b, c, d, e, f]: [f32; 6]| {
        let pair = |even: f32, odd: f32| 1.0 / even - square * (1.0 / odd);
        pair(a, b) + fourth * (pair(c, d) + fourth * pair(e, f))
    };
    let axis = half * series([1.0, 6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0]);
    let cosine = series([1.0, 2.0, 24.0, 720.0, 40_320.0, 3_628_800.0]);
    [axis.x, axis.y, axis.z, cosine]
}
