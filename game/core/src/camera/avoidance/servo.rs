//! A number that goes to its goal with limited acceleration, and stops there without overshoot.

use crate::camera::tuning;

/// How briskly a [`Servo`] moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ServoLimits {
    pub acceleration: f32,
    /// The rate at which the last of the gap closes.
    pub rate: f32,
    pub max_speed: f32,
}

impl ServoLimits {
    pub fn at_least(self, other: Self) -> Self {
        Self {
            acceleration: self.acceleration.max(other.acceleration),
            rate: self.rate.max(other.rate),
            max_speed: self.max_speed.max(other.max_speed),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Servo {
    pub value: f32,
    velocity: f32,
}

impl Servo {
    pub fn resting_at(value: f32) -> Self {
        Self {
            value,
            velocity: 0.0,
        }
    }

    /// Stops the value at `max`, if it is further.
    pub fn hold_below(&mut self, max: f32) {
        if self.value > max {
            self.value = max;
            self.velocity = self.velocity.min(0.0);
        }
    }

    /// Like [`Self::advance`], for limits that are in multiples of `unit`.
    pub fn advance_in(&mut self, unit: f32, goal: f32, limits: ServoLimits, dt: f32) {
        self.value /= unit;
        self.velocity /= unit;
        self.advance(goal / unit, limits, dt, tuning::SERVO_STEP);
        self.value *= unit;
        self.velocity *= unit;
    }

    /// Goes on for `dt` seconds, in substeps of about `step` seconds.
    pub fn advance(&mut self, goal: f32, limits: ServoLimits, dt: f32, step: f32) {
        const MAX_STEPS: f32 = 480.0;
        if self.value == goal && self.velocity == 0.0 {
            return;
        }
        let steps = (dt / step).round().clamp(1.0, MAX_STEPS);
        let step = (dt / steps).min(2.0 * step);
        let deceleration = tuning::SERVO_PLANNED_BRAKING * limits.acceleration;
        let ease = deceleration / limits.rate.min(0.5 / step);
        for _ in 0..steps as usize {
            let gap = goal - self.value;
            if gap.abs() < 1e-4 && self.velocity.abs() < 1e-2 {
                *self = Self::resting_at(goal);
                return;
            }
            // The speed from which the servo can still stop in time, rationalised against rounding.
            let room = 2.0 * deceleration * gap.abs();
            let wanted = (room / ((room + ease * ease).sqrt() + ease))
                .min(limits.max_speed)
                .copysign(gap);
            let change = wanted - self.velocity;
            let is_braking = change * self.velocity < 0.0;
            let limit = if is_braking {
                limits.acceleration.max(tuning::SERVO_MIN_BRAKING)
            } else {
                limits.acceleration
            };
            self.velocity += change.clamp(-limit * step, limit * step);
            self.value += self.velocity * step;
        }
    }
}
