//! The target, as the game reports it on one tick.

use crate::{
    camera::{
        easing::wrap_angle,
        settings::{Frame, RigSettings},
        tuning,
    },
    geometry::{yaw_rotation, Vec3},
    Pose,
};
use std::f32::consts::{FRAC_PI_2, PI};

/// What moves a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    /// A script or an animation, during this tick.
    Script,
    /// A kinematic body: usually the last physics step.
    Kinematic,
    /// A dynamic body with this velocity. It cannot jump, except by teleport.
    Dynamic(Vec3),
}

/// The target, as it is about to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetPose {
    /// In world space. It must be finite.
    pub pose: Pose,
    /// What moves the target.
    pub mover: Mover,
}

impl TargetPose {
    /// The target's origin.
    pub fn position(&self) -> Vec3 {
        self.pose.translation.vector
    }

    /// The point that the camera watches.
    pub fn focus(&self, settings: &RigSettings) -> Vec3 {
        let yaw = self.heading().filter(|_| settings.frame == Frame::Heading);
        self.position() + yaw_rotation(yaw.unwrap_or(0.0)) * settings.look_offset
    }

    /// The focus, less the sideways part of the look offset.
    pub fn centre(&self, settings: &RigSettings) -> Vec3 {
        self.position() + Vec3::y() * settings.look_offset.y
    }

    /// The yaw of the target's +Z axis; `None` while that points nearly straight up or down.
    pub fn heading(&self) -> Option<f32> {
        let forward = self.pose.rotation * Vec3::z();
        let has_heading = forward.xz().norm() > tuning::MIN_HEADING_LENGTH;
        has_heading.then(|| forward.x.atan2(forward.z))
    }

    /// The heading, given the `last` one. In a somersault or a loop the target's nose points
    /// backwards for a while, which is no turn.
    pub(super) fn heading_after(&self, last: Option<f32>) -> Option<f32> {
        let Some(last) = last else {
            return self.heading();
        };
        let forward = self.pose.rotation * Vec3::z();
        let up = self.pose.rotation * Vec3::y();
        let is_level_enough = forward.y.abs() < tuning::MAX_HEADING_RISE;
        let yaw = self.heading().filter(|_| is_level_enough).unwrap_or(last);
        let is_overturned = up.y < 0.0 && wrap_angle(yaw - last).abs() > FRAC_PI_2;
        Some(if is_overturned {
            wrap_angle(yaw + PI)
        } else {
            yaw
        })
    }
}
