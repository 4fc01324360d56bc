//! Easing that does not depend on the length of a tick.

use super::vector::{yawed, Vec3};
use std::f32::consts::{PI, TAU};

/// The share of a gap that is left after closing it at `rate` for `seconds`.
pub(super) fn decay(rate: f32, seconds: f32) -> f32 {
    (-rate * seconds).exp()
}

/// The share of a steady move, made over `seconds`, that a follower at `rate` has yet to make.
pub(super) fn unfollowed(rate: f32, seconds: f32) -> f32 {
    let exponent = rate * seconds;
    // `exp_m1` is slow, and is needed only where the subtraction would lose its precision.
    if exponent < 1e-6 {
        1.0
    } else if exponent < 0.1 {
        -(-exponent).exp_m1() / exponent
    } else {
        (1.0 - decay(rate, seconds)) / exponent
    }
}

/// A follower's offset from its leader, after the leader has `moved` steadily for `seconds`.
/// Exact, so the steady lag is the same for any tick.
pub(super) fn trail(lag: Vec3, moved: Vec3, rate: f32, seconds: f32) -> Vec3 {
    lag * decay(rate, seconds) - moved * unfollowed(rate, seconds)
}

/// [`trail`], at a rate for each axis of a view that faces `yaw`.
pub(super) fn trail_by_axis(lag: Vec3, moved: Vec3, rates: Vec3, yaw: f32, seconds: f32) -> Vec3 {
    if rates.x == rates.y && rates.x == rates.z {
        return trail(lag, moved, rates.x, seconds);
    }
    let turn = yawed(yaw);
    let (lag, moved) = (turn.inverse() * lag, turn.inverse() * moved);
    turn * Vec3::from_fn(|axis, _| trail(lag, moved, rates[axis], seconds)[axis])
}

/// `value` up to `knee`, then bending smoothly so as never to pass `limit`.
pub(super) fn soft_limit(value: f32, knee: f32, limit: f32) -> f32 {
    if value <= knee {
        return value;
    }
    let room = limit - knee;
    // That is `tanh`, which the system's library is slow at.
    knee + room * (2.0 / (1.0 + decay(2.0, (value - knee) / room)) - 1.0)
}

/// [`soft_limit`] on a vector's length, bending at two thirds of `limit`.
pub(super) fn soft_cap(vector: Vec3, limit: f32) -> Vec3 {
    vector.cap_magnitude(soft_limit(vector.norm(), limit * 2.0 / 3.0, limit))
}

pub(super) fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The same angle, between -π and π.
pub(super) fn wrap(angle: f32) -> f32 {
    angle - TAU * ((angle + PI) / TAU).floor()
}

/// How briskly a [`Glide`] moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pace {
    pub acceleration: f32,
    /// The rate at which the last of the gap closes.
    pub rate: f32,
    pub most_speed: f32,
}

impl Pace {
    pub fn at_least(self, other: Self) -> Self {
        Self {
            acceleration: self.acceleration.max(other.acceleration),
            rate: self.rate.max(other.rate),
            most_speed: self.most_speed.max(other.most_speed),
        }
    }
}

/// A value that goes to its goal with limited acceleration.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glide {
    pub value: f32,
    velocity: f32,
}

impl Glide {
    /// Slowing down is always allowed this much, so that a gentler pace never overshoots.
    const BRAKING: f32 = 8.0;
    pub const STEP_SECONDS: f32 = 1.0 / 240.0;

    pub fn resting_at(value: f32) -> Self {
        Self {
            value,
            velocity: 0.0,
        }
    }

    /// Stops it at `most`, if it is further.
    pub fn hold_below(&mut self, most: f32) {
        if self.value > most {
            (self.value, self.velocity) = (most, self.velocity.min(0.0));
        }
    }

    /// Like [`Self::advance`], for a pace that is in multiples of `unit`.
    pub fn advance_in(&mut self, unit: f32, goal: f32, pace: Pace, seconds: f32) {
        (self.value, self.velocity) = (self.value / unit, self.velocity / unit);
        self.advance(goal / unit, pace, seconds, Self::STEP_SECONDS);
        (self.value, self.velocity) = (self.value * unit, self.velocity * unit);
    }

    /// Goes on for `seconds`, in steps of about `step` seconds.
    pub fn advance(&mut self, goal: f32, pace: Pace, seconds: f32, step: f32) {
        if self.value == goal && self.velocity == 0.0 {
            return;
        }
        let steps = (seconds / step).round().clamp(1.0, 480.0);
        let step = (seconds / steps).min(2.0 * step);
        let slowing = 0.8 * pace.acceleration;
        let ease = slowing / pace.rate.min(0.5 / step);
        for _ in 0..steps as usize {
            let gap = goal - self.value;
            if gap.abs() < 1e-4 && self.velocity.abs() < 1e-2 {
                *self = Self::resting_at(goal);
                return;
            }
            // The speed from which it can still stop in time, rationalised against rounding.
            let room = 2.0 * slowing * gap.abs();
            let wanted = (room / ((room + ease * ease).sqrt() + ease))
                .min(pace.most_speed)
                .copysign(gap);
            let change = wanted - self.velocity;
            let limit = if change * self.velocity < 0.0 {
                pace.acceleration.max(Self::BRAKING)
            } else {
                pace.acceleration
            };
            self.velocity += change.clamp(-limit * step, limit * step);
            self.value += self.velocity * step;
        }
    }
}
