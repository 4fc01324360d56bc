//! The geometry of the arc.

use super::{ease::smoothstep, vector::Vec3};
use crate::Pose;
use std::f32::consts::{FRAC_PI_2, PI};

/// Where the camera rests, relative to the point that it watches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Home {
    /// The way the camera faces, about the vertical; 0 is +Z.
    pub(super) yaw: f32,
    /// How far above the level the camera is.
    pub(super) pitch: f32,
    pub(super) distance: f32,
}

impl Home {
    /// The home of a camera placed at `camera`. `None` if that is within a centimetre of `focus`.
    pub fn placed(camera: &Pose, focus: Vec3) -> Option<Self> {
        let offset = camera.translation.vector - focus;
        let (distance, across) = (offset.norm(), offset.xz().norm());
        let facing = if across > 1e-3 * distance {
            -offset
        } else {
            // Straight above or below, only the camera's own rotation tells which way it faces.
            let (ahead, up) = (camera.rotation * Vec3::z(), camera.rotation * Vec3::y());
            ahead - up * ahead.y
        };
        Self::checked(facing.x.atan2(facing.z), offset.y.atan2(across), distance)
    }

    pub(super) fn checked(yaw: f32, pitch: f32, distance: f32) -> Option<Self> {
        let angles_fit = yaw.abs() <= PI && pitch.abs() <= FRAC_PI_2;
        (angles_fit && distance >= 0.01 && distance.powi(2).is_finite()).then_some(Self {
            yaw,
            pitch,
            distance,
        })
    }

    pub(super) fn offset(&self) -> Vec3 {
        direction(self.yaw, self.pitch) * self.distance
    }

    /// The lift that puts the camera straight above.
    pub(super) fn top_lift(&self) -> f32 {
        FRAC_PI_2 - self.pitch
    }

    /// The lift that puts the camera level with the target, or home if that is lower.
    pub(super) fn level_lift(&self) -> f32 {
        -self.pitch.max(0.0)
    }

    /// A little below the level, for tunnels that slope.
    pub(super) fn bottom_lift(&self) -> f32 {
        (self.level_lift() - 10f32.to_radians()).max(-FRAC_PI_2 - self.pitch)
    }
}

/// Six metres back along -Z and 20° up.
impl Default for Home {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 20f32.to_radians(),
            distance: 6.0,
        }
    }
}

/// From the target towards a camera that faces `yaw`.
fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (up, back) = pitch.sin_cos();
    Vec3::new(-yaw.sin() * back, up, -yaw.cos() * back)
}

/// A departure from home, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ArcAngles {
    /// Up the arc; negative is below home.
    pub lift: f32,
    /// Round the target.
    pub swing: f32,
}

/// The arc at one instant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arm {
    /// The point that is watched.
    pub focus: Vec3,
    /// Where casts start: the focus, moved clear of the floor and walls that it touches.
    pub pivot: Vec3,
    pub home: Home,
    /// How far the camera trails behind its home.
    pub lag: Vec3,
}

impl Arm {
    pub fn new(focus: Vec3, home: Home, lag: Vec3) -> Self {
        Self {
            focus,
            pivot: focus,
            home,
            lag,
        }
    }

    /// The distance of every place from the focus.
    pub fn length(&self) -> f32 {
        (self.home.offset() + self.lag).norm().max(1e-3)
    }

    /// Lag fades out away from home, so that the top is straight above the pivot and the level
    /// place level with it. Those two fit where nothing else does.
    pub fn end(&self, place: ArcAngles) -> Vec3 {
        let Home {
            yaw,
            pitch,
            distance,
        } = self.home;
        let lift = place.lift.min(self.home.top_lift());
        let nudge = self.pivot - self.focus;
        let shift = if lift >= 0.0 {
            let share = smoothstep(lift / self.home.top_lift().max(0.1));
            self.lag.lerp(&nudge, share)
        } else {
            let share = smoothstep(lift / self.home.level_lift().min(-0.1));
            self.lag + Vec3::y() * (nudge.y - self.lag.y) * share
        };
        let unshifted = direction(yaw + place.swing, pitch + lift);
        let towards = (unshifted * distance + shift).try_normalize(1e-6);
        self.focus + towards.unwrap_or(unshifted) * self.length()
    }

    /// The point `length` metres along the way from the pivot to a place.
    pub fn point(&self, place: ArcAngles, length: f32) -> Vec3 {
        let share = (length / self.length()).min(1.0);
        self.pivot.lerp(&self.end(place), share)
    }
}
