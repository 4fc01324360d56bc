//! Stage 1: how the target moved, and how much of that move is followed.

mod dead_zone;
mod group;
mod height_hold;
mod pose;
mod tracker;

pub use group::Group;
pub use pose::{Mover, TargetPose};
pub(super) use tracker::TargetMotion;

use super::{settings::RigSettings, view::PreviousView};
use crate::geometry::Vec3;
use dead_zone::DeadZone;
use tracker::Tracker;

/// This stage's result.
pub(super) struct TrackedTarget<'a> {
    /// The target's motion, but that `moved` is the followed point's.
    pub motion: TargetMotion,
    /// From the target to the point that is followed instead.
    pub dead_zone_offset: Vec3,
    /// From the centre of a group to each member.
    pub spread: &'a [Vec3],
    /// Whether all easing ends: the target is new or has teleported, or the game asked for a cut.
    pub is_cut: bool,
    /// The length of this tick. `motion.dt` may be that of the one before.
    pub tick_dt: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Target {
    pub group: Group,
    tracker: Tracker,
    dead_zone: DeadZone,
    is_cut_asked: bool,
}

impl Target {
    pub fn update(
        &mut self,
        pose: &TargetPose,
        previous: &PreviousView,
        settings: &RigSettings,
        dt: f32,
    ) -> TrackedTarget<'_> {
        let mut motion = self.tracker.update(pose, settings, dt);
        let is_cut = std::mem::take(&mut self.is_cut_asked) || motion.is_teleport;
        if is_cut {
            self.dead_zone = DeadZone::default();
            motion.moved = Vec3::zeros();
            motion.jumped = Vec3::zeros();
        } else {
            motion.moved = self.dead_zone.update(&motion, previous, settings);
        }
        TrackedTarget {
            motion,
            dead_zone_offset: self.dead_zone.offset(),
            spread: self.group.spread(),
            is_cut,
            tick_dt: dt,
        }
    }

    pub fn cut(&mut self) {
        self.tracker.end_blend();
        self.is_cut_asked = true;
    }

    /// Cuts, and takes the next pose as the first.
    pub fn forget_motion(&mut self) {
        self.tracker.change_target(0.0);
    }

    /// The next pose is another target's: blends to it over `seconds`, or cuts if that is 0.
    pub fn change(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds } else { 0.0 };
        self.tracker.change_target(seconds);
        self.group.clear();
    }

    pub fn is_blending(&self) -> bool {
        self.tracker.is_blending()
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        self.tracker.shift_origin(shift);
        self.group.shift_origin(shift);
    }
}
