//! Easing that does not depend on the length of a tick. Rates are per second.

use crate::geometry::{yaw_rotation, Vec3};
use std::f32::consts::{PI, TAU};

/// The fraction of a gap that is left after closing it at `rate` for `dt` seconds.
pub(super) fn decay(rate: f32, dt: f32) -> f32 {
    (-rate * dt).exp()
}

/// Exponential smoothing of `from` towards `to`.
pub(super) fn damp(from: Vec3, to: Vec3, rate: f32, dt: f32) -> Vec3 {
    to.lerp(&from, decay(rate, dt))
}

/// The fraction of a steady move, made over `dt`, that a follower at `rate` has yet to make.
pub(super) fn unfollowed(rate: f32, dt: f32) -> f32 {
    let exponent = rate * dt;
    // `exp_m1` is slow, and is needed only where the subtraction would lose its precision.
    if exponent < 1e-6 {
        1.0
    } else if exponent < 0.1 {
        -(-exponent).exp_m1() / exponent
    } else {
        (1.0 - decay(rate, dt)) / exponent
    }
}

/// A follower's offset from its leader, after the leader has `moved` steadily for `dt` seconds.
/// The formula is exact, so the steady lag is the same for any tick.
pub(super) fn trail(lag: Vec3, moved: Vec3, rate: f32, dt: f32) -> Vec3 {
    lag * decay(rate, dt) - moved * unfollowed(rate, dt)
}

/// [`trail`], at a rate for each axis of a view that faces `yaw`.
pub(super) fn trail_by_axis(lag: Vec3, moved: Vec3, rates: Vec3, yaw: f32, dt: f32) -> Vec3 {
    if rates.x == rates.y && rates.x == rates.z {
        return trail(lag, moved, rates.x, dt);
    }
    let rotation = yaw_rotation(yaw);
    let lag = rotation.inverse() * lag;
    let moved = rotation.inverse() * moved;
    rotation * Vec3::from_fn(|axis, _| trail(lag, moved, rates[axis], dt)[axis])
}

/// `value` up to `knee`, then bending smoothly so as never to pass `limit`.
pub(super) fn soft_limit(value: f32, knee: f32, limit: f32) -> f32 {
    if value <= knee {
        return value;
    }
    let room = limit - knee;
    // The curve is `tanh`, written out because the system's library is slow at it.
    knee + room * (2.0 / (1.0 + decay(2.0, (value - knee) / room)) - 1.0)
}

/// The fraction of its limit at which [`soft_cap`] begins to bend.
pub(super) const SOFT_CAP_KNEE: f32 = 2.0 / 3.0;

/// [`soft_limit`] on a vector's length.
pub(super) fn soft_cap(vector: Vec3, limit: f32) -> Vec3 {
    vector.cap_magnitude(soft_limit(vector.norm(), limit * SOFT_CAP_KNEE, limit))
}

pub(super) fn lerp(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

pub(super) fn smoothstep(fraction: f32) -> f32 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// The same angle, between -π and π.
pub(super) fn wrap_angle(angle: f32) -> f32 {
    angle - TAU * ((angle + PI) / TAU).floor()
}
