//! Which way the camera looks.

use super::{
    ease::{decay, smoothstep, soft_cap, trail},
    tuning::Tuning,
    vector::Vec3,
};
use nalgebra::UnitQuaternion;

/// Only following eases the aim. Climbing and orbiting are aimed exactly, or a quick climb would
/// lose the target off the edge of the screen.
#[derive(Clone, Debug, Default)]
pub(super) struct Aim {
    last_lag: Vec3,
    /// From the focus to the point that is aimed at: the lag that the aim has yet to make up for.
    miss: Vec3,
    lead: Vec3,
}

impl Aim {
    // In distances to the target. Together they keep it on screen.
    const MOST_MISS: f32 = 0.25;
    const MOST_LEAD: f32 = 0.35;

    pub fn advance(&mut self, lag: Vec3, velocity: Vec3, tuning: &Tuning, seconds: f32) {
        let change = lag - std::mem::replace(&mut self.last_lag, lag);
        self.miss = trail(self.miss, -change, tuning.aim_rate, seconds);
        let lead = velocity * tuning.look_ahead;
        self.lead = lead.lerp(&self.lead, decay(tuning.aim_rate, seconds));
    }

    /// Looks along `to_focus`. `yaw` is the heading to keep when that is straight down, and
    /// `length` the camera's full distance.
    pub fn rotation(&self, to_focus: Vec3, yaw: f32, length: f32) -> UnitQuaternion<f32> {
        let aside = soft_cap(self.miss / length, Self::MOST_MISS)
            + soft_cap(self.lead / length, Self::MOST_LEAD);
        let heading = about(Vec3::y(), yaw);
        let towards = to_focus.try_normalize(1e-4).unwrap_or(heading * Vec3::z());
        let look = heading.inverse() * (towards + aside).normalize();

        // Turning about the vertical keeps the horizon level, but spins when looking straight
        // down. There the camera leans instead.
        let levelness = smoothstep((look.z - 0.1) / 0.35);
        let pan = about(Vec3::y(), levelness * look.x.atan2(look.z));
        let look = pan.inverse() * look;
        let tilt = about(Vec3::x(), (-look.y).atan2(look.z));
        let lean = about(Vec3::y(), look.x.clamp(-1.0, 1.0).asin());
        heading * pan * tilt * lean
    }
}

fn about(axis: Vec3, angle: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_scaled_axis(axis * angle)
}
