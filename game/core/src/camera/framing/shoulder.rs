//! The sideways part of the look offset, which turns with the view and stops short of walls.

use super::{
    clearance::{Clearance, TRAVEL_MARGIN},
    ease::decay,
    surroundings::Surroundings,
    sweep::RodSweep,
    tuning::Tuning,
    vector::Vec3,
};
use nalgebra::UnitQuaternion;

/// The rates at which the offset is given up for a wall ahead, and taken again.
const NARROWING_RATE: f32 = 12.0;
const WIDENING_RATE: f32 = 4.0;
/// How far ahead walls are looked for.
const AHEAD_SECONDS: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub(super) struct Shoulder {
    /// The share of the offset that walls have taken.
    lost: f32,
    /// The setting, eased so that a change of shoulder glides.
    offset: Option<Vec3>,
}

impl Shoulder {
    /// The offset in an empty world, turned by `yaw`.
    pub fn wanted(&mut self, tuning: &Tuning, yaw: f32, seconds: f32) -> Vec3 {
        let asked = Vec3::new(tuning.look_offset.x, 0.0, tuning.look_offset.z);
        let left = (self.offset.unwrap_or(asked) - asked) * decay(tuning.smooth, seconds);
        let offset = if left.norm() < 1e-4 {
            asked
        } else {
            asked + left
        };
        self.offset = Some(offset);
        UnitQuaternion::from_axis_angle(&Vec3::y_axis(), yaw) * offset
    }

    /// As much of `offset` as there is room for beside `body`.
    pub fn fit(
        &mut self,
        world: &mut dyn Surroundings,
        body: &Clearance,
        offset: Vec3,
        velocity: Vec3,
        seconds: f32,
    ) -> Vec3 {
        let radius = body.radius * TRAVEL_MARGIN;
        let mut lost_at = |start: Vec3, travel: Vec3| {
            let hit = world.sweep(&RodSweep::sphere(start, start + travel, radius));
            hit.map_or(0.0, |hit| 1.0 - hit.fraction)
        };
        let travel = velocity * AHEAD_SECONDS;
        let ahead = body.pivot + travel * (0.9 * (1.0 - lost_at(body.pivot, travel)));
        let (now, soon) = (lost_at(body.pivot, offset), lost_at(ahead, offset));
        let goal = now.max(soon);
        let rate = if goal > self.lost {
            NARROWING_RATE
        } else {
            WIDENING_RATE
        };
        self.lost = now.max(goal + (self.lost - goal) * decay(rate, seconds));
        offset * (1.0 - self.lost)
    }
}
