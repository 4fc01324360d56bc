//! The part of the target's motion that the camera lets pass: jumps, and moves in the dead zone.

use super::{
    height_hold::HeightHold,
    tracker::TargetMotion,
    tuning::Tuning,
    vector::{yawed, Vec3},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Slack {
    height: HeightHold,
    /// From the target, at its held height, to the middle of the dead zone.
    in_dead_zone: Vec3,
    last_time_scale: f32,
}

impl Slack {
    /// From the target to the point that is followed instead.
    pub fn offset(&self) -> Vec3 {
        self.in_dead_zone + Vec3::y() * self.height.offset()
    }

    /// Returns the motion of the followed point. The dead zone is square to a view that faces
    /// `yaw`, and `most_rise` is the highest jump that stays in that view.
    pub fn advance(
        &mut self,
        motion: &TargetMotion,
        tuning: &Tuning,
        yaw: f32,
        most_rise: f32,
    ) -> TargetMotion {
        let (before, held_before) = (self.offset(), self.height.offset());
        // Physics may be a tick behind, so a tick in which time changes pace says nothing of speed.
        let scale = tuning.time_scale;
        let last_scale = std::mem::replace(&mut self.last_time_scale, scale);
        if !tuning.hold_height {
            self.height = HeightHold::default();
        } else if scale > 0.0 && (0.25..4.0).contains(&(last_scale / scale)) {
            (self.height).advance(motion.moved.y, motion.seconds * scale, most_rise);
        } else {
            self.height.skip(motion.moved.y);
        }
        let moved = motion.moved + Vec3::y() * (self.height.offset() - held_before);
        self.in_dead_zone = if tuning.dead_zone == Vec3::zeros() {
            Vec3::zeros()
        } else {
            let (turn, half) = (yawed(yaw), tuning.dead_zone / 2.0);
            let local = turn.inverse() * (self.in_dead_zone - moved);
            turn * local.sup(&-half).inf(&half)
        };
        TargetMotion {
            moved: motion.moved + self.offset() - before,
            ..*motion
        }
    }
}
