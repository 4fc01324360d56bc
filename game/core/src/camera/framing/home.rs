//! Where the camera rests.

use crate::{
    camera::{
        easing::{lerp, wrap_angle},
        settings::RigSettings,
        tuning,
    },
    geometry::{look_rotation, yaw_of, Rotation, Vec3},
    Pose,
};
use std::f32::consts::{FRAC_PI_2, PI};

/// Where the camera rests, in spherical coordinates about the focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Home {
    /// The way that the camera faces.
    pub(in crate::camera) yaw: f32,
    /// How far above the level the camera is.
    pub(in crate::camera) pitch: f32,
    pub(in crate::camera) distance: f32,
}

/// Behind the focus along -Z, and a little above it.
impl Default for Home {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: tuning::DEFAULT_PITCH,
            distance: tuning::DEFAULT_DISTANCE,
        }
    }
}

impl Home {
    /// The home of a camera placed at `camera`. `None` if that is within a centimetre of `focus`.
    pub fn placed(camera: &Pose, focus: Vec3) -> Option<Self> {
        let offset = camera.translation.vector - focus;
        let distance = offset.norm();
        let horizontal = offset.xz().norm();
        let yaw = if horizontal > 1e-3 * distance {
            (-offset.x).atan2(-offset.z)
        } else {
            // Straight above or below, only the camera's own rotation tells which way it faces.
            yaw_of(&camera.rotation)
        };
        Self::checked(yaw, offset.y.atan2(horizontal), distance)
    }

    /// The default home, for a camera that looks along `forward`.
    pub fn facing(forward: Vec3) -> Self {
        Self {
            yaw: forward.x.atan2(forward.z),
            ..Self::default()
        }
    }

    pub(in crate::camera) fn checked(yaw: f32, pitch: f32, distance: f32) -> Option<Self> {
        let angles_fit = yaw.abs() <= PI && pitch.abs() <= FRAC_PI_2;
        let distance_fits = distance >= 0.01 && distance.powi(2).is_finite();
        (angles_fit && distance_fits).then_some(Self {
            yaw,
            pitch,
            distance,
        })
    }

    /// Interpolates round the target, and not through it.
    pub(super) fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            yaw: self.yaw + wrap_angle(other.yaw - self.yaw) * fraction,
            pitch: lerp(self.pitch, other.pitch, fraction),
            distance: lerp(self.distance, other.distance, fraction),
        }
    }

    /// From the focus to the camera.
    pub(in crate::camera) fn offset(&self) -> Vec3 {
        direction(self.yaw, self.pitch) * self.distance
    }

    /// The part of `vector` that is square to the offset.
    pub(super) fn across(&self, vector: Vec3) -> Vec3 {
        let outwards = direction(self.yaw, self.pitch);
        vector - outwards * vector.dot(&outwards)
    }

    /// The rotation that faces the focus.
    pub(in crate::camera) fn rotation(&self) -> Rotation {
        look_rotation(-self.offset(), self.yaw)
    }

    /// The lift that puts the camera straight above the focus.
    pub(in crate::camera) fn top_lift(&self) -> f32 {
        FRAC_PI_2 - self.pitch
    }

    /// The greatest lift that the designer allows. Home itself is always allowed.
    pub(in crate::camera) fn max_lift(&self, settings: &RigSettings) -> f32 {
        (settings.max_climb.min(FRAC_PI_2) - self.pitch).max(0.0)
    }

    /// The lift that puts the camera level with the focus, or at home if that is lower.
    pub(in crate::camera) fn level_lift(&self) -> f32 {
        -self.pitch.max(0.0)
    }

    /// The lowest lift, which is a little below the level.
    pub(in crate::camera) fn min_lift(&self) -> f32 {
        (self.level_lift() - tuning::MAX_DIP).max(-FRAC_PI_2 - self.pitch)
    }
}

/// From the focus towards a camera that faces `yaw`.
pub(super) fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (up, back) = pitch.sin_cos();
    Vec3::new(-yaw.sin() * back, up, -yaw.cos() * back)
}
