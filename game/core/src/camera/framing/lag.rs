//! How far the camera trails behind its place. Every kind of camera uses this one lag.

use crate::{
    camera::{
        easing::{decay, soft_cap, trail_by_axis},
        settings::RigSettings,
        tuning,
    },
    geometry::{yaw_rotation, Vec3},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lag {
    /// From travel, before `max_lag`.
    travel: Vec3,
    jumps: Vec3,
}

impl Lag {
    /// The camera's place has `moved` steadily and `jumped`. The rates of the axes are those of a
    /// view that faces `yaw`.
    pub fn update(&mut self, moved: Vec3, jumped: Vec3, yaw: f32, settings: &RigSettings, dt: f32) {
        self.travel = trail_by_axis(self.travel, moved, settings.lag_rates(), yaw, dt);
        self.jumps = (self.jumps - jumped) * decay(settings.smooth, dt);
    }

    /// The offset has turned by `angle`. Lag that is beyond its limit turns part of the way too.
    pub fn turn(&mut self, angle: f32, settings: &RigSettings) {
        let length = self.travel.norm();
        if settings.max_lag > 0.0 && length > settings.max_lag && angle != 0.0 {
            let excess = 1.0 - settings.max_lag / length;
            self.travel = yaw_rotation(tuning::LAG_TURN * excess * angle) * self.travel;
        }
    }

    /// The lag from travel, within `max_lag`.
    pub fn of_travel(&self, settings: &RigSettings) -> Vec3 {
        if settings.max_lag > 0.0 {
            soft_cap(self.travel, settings.max_lag)
        } else {
            self.travel
        }
    }

    /// The lag from jumps too short to cut for. It has no limit, which would make the camera jump.
    pub fn of_jumps(&self) -> Vec3 {
        self.jumps
    }
}
