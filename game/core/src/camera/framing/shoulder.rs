//! The sideways part of the look offset, which turns with the view and stops short of walls.

use super::clearance::Clearance;
use crate::{
    camera::{
        easing::{decay, lerp},
        settings::RigSettings,
        target::TargetMotion,
        tuning,
    },
    geometry::{yaw_rotation, CapsuleSweep, CollisionWorld, Vec3},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Shoulder {
    /// The fraction of the offset that walls have taken.
    blocked: f32,
    /// The setting, eased so that a change of shoulder does not jump.
    offset: Option<Vec3>,
}

impl Shoulder {
    /// The focus for an offset that is turned by `yaw`, and the free space there.
    pub fn update(
        &mut self,
        motion: &TargetMotion,
        yaw: f32,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> (Vec3, Clearance) {
        let at_centre = Clearance::around(world, motion.centre, settings.radius);
        let mut offset = yaw_rotation(yaw) * self.eased_offset(settings, motion.dt);
        if offset == Vec3::zeros() {
            return (motion.centre, at_centre);
        }
        if settings.avoids_obstacles() {
            offset = self.fit(offset, &at_centre, motion, world);
        }
        let focus = motion.centre + offset;
        (focus, Clearance::around(world, focus, settings.radius))
    }

    fn eased_offset(&mut self, settings: &RigSettings, dt: f32) -> Vec3 {
        let asked = Vec3::new(settings.look_offset.x, 0.0, settings.look_offset.z);
        let left = (self.offset.unwrap_or(asked) - asked) * decay(settings.smooth, dt);
        let offset = if left.norm() < 1e-4 {
            asked
        } else {
            asked + left
        };
        *self.offset.insert(offset)
    }

    /// As much of `offset` as there is room for beside `body`, now and a moment ahead.
    fn fit(
        &mut self,
        offset: Vec3,
        body: &Clearance,
        motion: &TargetMotion,
        world: &mut dyn CollisionWorld,
    ) -> Vec3 {
        let radius = body.radius * tuning::TRAVEL_MARGIN;
        let mut blocked_fraction = |start: Vec3, travel: Vec3| {
            let hit = world.sweep(&CapsuleSweep::sphere(start, start + travel, radius));
            hit.map_or(0.0, |hit| 1.0 - hit.fraction)
        };
        let travel = motion.velocity * tuning::SHOULDER_FORESIGHT;
        // The point ahead stops short of a wall, so that the sweep from it does not start in
        // contact.
        let ahead = body.pivot + travel * (0.9 * (1.0 - blocked_fraction(body.pivot, travel)));
        let now = blocked_fraction(body.pivot, offset);
        let goal = now.max(blocked_fraction(ahead, offset));
        let rate = if goal > self.blocked {
            tuning::SHOULDER_IN_RATE
        } else {
            tuning::SHOULDER_OUT_RATE
        };
        self.blocked = now.max(lerp(goal, self.blocked, decay(rate, motion.dt)));
        offset * (1.0 - self.blocked)
    }
}
