//! How far out along the arm the camera is: in ahead of a squeeze, and out again afterwards.

use super::{
    ease::{Glide, Pace},
    prediction::{Prediction, INTERVALS},
    vector::Vec3,
};

// Speeds and accelerations are in home distances, so that they suit a camera at any distance.

/// The camera leaves coming in as late as this speed allows, since the squeeze may never come.
const IN_SPEED: f32 = 4.0;
/// It means to be there this many seconds early.
const EARLY: f32 = 0.015;
/// The target stays in view for about this long after the camera's sphere is blocked.
const GRACE: f32 = 0.1;
/// It goes faster still only if it would otherwise be this many seconds late.
const LATE: f32 = 0.1;
const LEAST_ACCELERATION: f32 = 48.0;
/// The rate at which the last of the way out is covered.
const OUT_RATE: f32 = 30.0;
const MOST_ACCELERATION: f32 = 80.0;
/// It does not go out to where it would have to come in again within this many seconds.
const SETTLED: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub(super) struct ArmLength {
    /// `None` while the camera is at the end of the arm.
    limit: Option<Glide>,
    /// Where the target was, and how long ago, when the camera last had to come closer.
    squeezed: Option<(Vec3, f32)>,
}

impl ArmLength {
    /// In metres, or infinite for the whole arm.
    pub fn metres(&self) -> f32 {
        self.limit.map_or(f32::INFINITY, |limit| limit.value)
    }

    /// Brings the camera in to `metres` at once.
    pub fn shorten(&mut self, metres: f32) {
        let limit = self.limit.get_or_insert(Glide::resting_at(metres));
        limit.hold_below(metres);
    }

    pub fn shift(&mut self, by: Vec3) {
        self.squeezed = self.squeezed.map(|(place, age)| (place + by, age));
    }

    /// `lengths` is what will be clear in each interval of the prediction, and `least` how close
    /// the camera may come before it must.
    pub fn advance(
        &mut self,
        prediction: &Prediction,
        lengths: &[f32; INTERVALS],
        least: f32,
        seconds: f32,
    ) {
        let arm = prediction.now();
        let (unit, present) = (arm.home.distance, self.metres().min(arm.length));
        // Aiming past the end lets it get there, though lag keeps moving that.
        let mut goal = arm.length + 0.05 * unit;
        let (mut acceleration, mut most_speed) = (LEAST_ACCELERATION, IN_SPEED);
        for (&length, &start) in lengths.iter().zip(&prediction.seconds) {
            let length = length.max(least);
            let allowed = length + IN_SPEED * unit * (start - EARLY).max(0.0);
            goal = goal.min(allowed);
            if start < SETTLED {
                goal = goal.min(length.max(present));
            }
            if allowed < present {
                let needed = 4.0 * (present - length) / unit / (start + GRACE).powi(2);
                acceleration = acceleration.max(needed.min(MOST_ACCELERATION));
                most_speed = most_speed.max((present - length) / unit / (start + LATE));
            }
        }
        if self.limit.is_none() && goal >= arm.length {
            return;
        }
        if goal <= present + 0.01 {
            self.squeezed = Some((arm.focus, 0.0));
        }
        // A target that fidgets at the mouth of a tunnel must not pump the camera in and out.
        self.squeezed = (self.squeezed)
            .map(|(place, age)| (place, age + seconds))
            .filter(|(place, age)| *age < 0.3 && (arm.focus - place).norm() < 0.1);
        if self.squeezed.is_some() {
            goal = goal.min(present);
        }
        let mut limit = self.limit.unwrap_or(Glide::resting_at(present));
        limit.hold_below(arm.length);
        limit.advance_in(
            unit,
            goal,
            Pace {
                acceleration,
                most_speed,
                rate: if goal < present { 30.0 } else { OUT_RATE },
            },
            seconds,
        );
        self.limit = (limit.value < arm.length || goal < arm.length).then_some(limit);
        if limit.value < least.min(present) {
            self.limit = Some(Glide::resting_at(least.min(present)));
        }
    }
}
