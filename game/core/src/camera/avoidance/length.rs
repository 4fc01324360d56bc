//! How far out along the arm the camera is: in ahead of a squeeze, and out again afterwards.

use super::{
    prediction::{Prediction, INTERVALS},
    servo::{Servo, ServoLimits},
};
use crate::{camera::tuning, geometry::Vec3};

/// The last time that the camera had to come closer.
#[derive(Clone, Copy, Debug)]
struct Squeeze {
    focus: Vec3,
    age: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ArmLength {
    /// `None` while the camera is at the end of the arm.
    limit: Option<Servo>,
    squeeze: Option<Squeeze>,
}

impl ArmLength {
    /// In metres, or infinite for the whole arm.
    pub fn metres(&self) -> f32 {
        self.limit.map_or(f32::INFINITY, |limit| limit.value)
    }

    /// Brings the camera in to `metres` at once.
    pub fn shorten(&mut self, metres: f32) {
        let limit = self.limit.get_or_insert(Servo::resting_at(metres));
        limit.hold_below(metres);
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        if let Some(squeeze) = &mut self.squeeze {
            squeeze.focus += shift;
        }
    }

    /// `clear_lengths` is what will be clear in each interval of the prediction, and `min_length`
    /// how close the camera may come before it must.
    pub fn update(
        &mut self,
        prediction: &Prediction,
        clear_lengths: &[f32; INTERVALS],
        min_length: f32,
        dt: f32,
    ) {
        let arm = prediction.now();
        let present = self.metres().min(arm.length);
        let (mut goal, limits) = next_move(prediction, clear_lengths, present, min_length);
        if self.limit.is_none() && goal >= arm.length {
            return;
        }
        if self.is_held_in(arm.focus, goal <= present + 0.01, dt) {
            goal = goal.min(present);
        }
        let mut limit = self.limit.unwrap_or(Servo::resting_at(present));
        limit.hold_below(arm.length);
        limit.advance_in(arm.home.distance, goal, limits, dt);
        self.limit = (limit.value < arm.length || goal < arm.length).then_some(limit);
        let floor = min_length.min(present);
        if limit.value < floor {
            self.limit = Some(Servo::resting_at(floor));
        }
    }

    /// Whether the camera is squeezed, or was a moment ago with the target in much the same place.
    fn is_held_in(&mut self, focus: Vec3, is_squeezed: bool, dt: f32) -> bool {
        if is_squeezed {
            self.squeeze = Some(Squeeze { focus, age: 0.0 });
        }
        self.squeeze.take_if(|squeeze| {
            squeeze.age += dt;
            squeeze.age >= tuning::SQUEEZE_HOLD_TIME
                || (focus - squeeze.focus).norm() >= tuning::SQUEEZE_HOLD_DISTANCE
        });
        self.squeeze.is_some()
    }
}

/// The length to head for now, and how briskly, so as to be in time for each coming squeeze.
fn next_move(
    prediction: &Prediction,
    clear_lengths: &[f32; INTERVALS],
    present: f32,
    min_length: f32,
) -> (f32, ServoLimits) {
    let arm = prediction.now();
    let unit = arm.home.distance;
    let mut goal = arm.length + tuning::LENGTH_OVERREACH * unit;
    let mut limits = ServoLimits {
        acceleration: tuning::MIN_LENGTH_ACCELERATION,
        rate: tuning::LENGTH_RATE,
        max_speed: tuning::PULL_IN_SPEED,
    };
    for (&length, &start) in clear_lengths.iter().zip(&prediction.seconds) {
        let length = length.max(min_length);
        let time_left = (start - tuning::PULL_IN_EARLY).max(0.0);
        let allowed = length + tuning::PULL_IN_SPEED * unit * time_left;
        goal = goal.min(allowed);
        if start < tuning::LENGTH_SETTLE_TIME {
            goal = goal.min(length.max(present));
        }
        if allowed < present {
            // Speeding up for half the time and braking for the rest takes 4 d / t².
            let distance = (present - length) / unit;
            let needed = 4.0 * distance / (start + tuning::PULL_IN_GRACE).powi(2);
            let acceleration = needed.min(tuning::MAX_LENGTH_ACCELERATION);
            limits.acceleration = limits.acceleration.max(acceleration);
            limits.max_speed = limits
                .max_speed
                .max(distance / (start + tuning::PULL_IN_LATE));
        }
    }
    (goal, limits)
}
