//! The part of the target's motion that the camera lets pass: moves in the dead zone, and jumps.

use super::{height_hold::HeightHold, tracker::TargetMotion};
use crate::{
    camera::{settings::RigSettings, tuning, view::PreviousView},
    geometry::{yaw_rotation, Vec3},
};

#[derive(Clone, Debug, Default)]
pub(super) struct DeadZone {
    height: HeightHold,
    /// From the target, at its held height, to the middle of the box.
    to_middle: Vec3,
    last_time_scale: f32,
}

impl DeadZone {
    /// From the target to the point that is followed instead.
    pub fn offset(&self) -> Vec3 {
        self.to_middle + Vec3::y() * self.height.offset()
    }

    /// Returns how far the followed point has moved. The box is square to the `previous` view.
    pub fn update(
        &mut self,
        motion: &TargetMotion,
        previous: &PreviousView,
        settings: &RigSettings,
    ) -> Vec3 {
        let offset_before = self.offset();
        let held_before = self.height.offset();
        self.hold_height(motion, previous, settings);
        let moved = motion.moved + Vec3::y() * (self.height.offset() - held_before);
        self.to_middle = if settings.dead_zone == Vec3::zeros() {
            Vec3::zeros()
        } else {
            let rotation = yaw_rotation(previous.yaw);
            let half = settings.dead_zone / 2.0;
            let local = rotation.inverse() * (self.to_middle - moved);
            rotation * local.sup(&-half).inf(&half)
        };
        motion.moved + self.offset() - offset_before
    }

    fn hold_height(
        &mut self,
        motion: &TargetMotion,
        previous: &PreviousView,
        settings: &RigSettings,
    ) {
        let scale = settings.time_scale;
        let last_scale = std::mem::replace(&mut self.last_time_scale, scale);
        let steady = 1.0 / tuning::MAX_TIME_SCALE_CHANGE..tuning::MAX_TIME_SCALE_CHANGE;
        if !settings.hold_height {
            self.height = HeightHold::default();
        } else if scale > 0.0 && steady.contains(&(last_scale / scale)) {
            let depth = previous.view.local(Vec3::zeros()).z;
            let max_rise = tuning::JUMP_HEADROOM * previous.view.lens.half_view(depth).y;
            self.height
                .update(motion.moved.y, motion.dt * scale, max_rise);
        } else {
            self.height.skip(motion.moved.y);
        }
    }
}
