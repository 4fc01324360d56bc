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

    /// [`Self::of_travel`], for a camera that faces `yaw` and turns to its target. Lag along the
    /// view or in height tilts such a camera at every start, stop and stair, so it gets less room.
    pub fn of_travel_facing(&self, yaw: f32, settings: &RigSettings) -> Vec3 {
        let lag = self.of_travel(settings);
        if settings.max_lag <= 0.0 {
            return lag;
        }
        let axes = [(1, Vec3::y()), (2, yaw_rotation(yaw) * Vec3::z())];
        // An axis that has a rate of its own trails as the designer chose.
        let tilting: Vec3 = (axes.iter())
            .filter(|(index, _)| settings.axis_rates[*index] <= 0.0)
            .map(|(_, axis)| axis * lag.dot(axis))
            .sum();
        lag - tilting + soft_cap(tilting, tuning::MAX_TILTING_LAG * settings.max_lag)
    }

    /// The lag from jumps too short to cut for. It has no limit, which would make the camera jump.
    pub fn of_jumps(&self) -> Vec3 {
        self.jumps
    }
}
