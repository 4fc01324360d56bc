//! The geometry of the arc.

use super::{
    confine::Confinement,
    ease::{smoothstep, wrap},
    tuning::Tuning,
    vector::{yaw_of, Vec3},
};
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
        let yaw = if across > 1e-3 * distance {
            (-offset.x).atan2(-offset.z)
        } else {
            // Straight above or below, only the camera's own rotation tells which way it faces.
            yaw_of(&camera.rotation)
        };
        Self::checked(yaw, offset.y.atan2(across), distance)
    }

    /// The default home, for a camera that looks along `ahead`.
    pub fn facing(ahead: Vec3) -> Self {
        Self {
            yaw: ahead.x.atan2(ahead.z),
            ..Self::default()
        }
    }

    pub(super) fn checked(yaw: f32, pitch: f32, distance: f32) -> Option<Self> {
        let angles_fit = yaw.abs() <= PI && pitch.abs() <= FRAC_PI_2;
        (angles_fit && distance >= 0.01 && distance.powi(2).is_finite()).then_some(Self {
            yaw,
            pitch,
            distance,
        })
    }

    /// Round the target, and not through it.
    pub(super) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            yaw: self.yaw + wrap(other.yaw - self.yaw) * share,
            pitch: self.pitch + (other.pitch - self.pitch) * share,
            distance: self.distance + (other.distance - self.distance) * share,
        }
    }

    pub(super) fn offset(&self) -> Vec3 {
        direction(self.yaw, self.pitch) * self.distance
    }

    /// The lift that puts the camera straight above.
    pub(super) fn top_lift(&self) -> f32 {
        FRAC_PI_2 - self.pitch
    }

    /// The greatest lift that the designer allows. Home itself is always allowed.
    pub(super) fn highest_lift(&self, tuning: &Tuning) -> f32 {
        (tuning.max_climb.min(FRAC_PI_2) - self.pitch).max(0.0)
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
    /// Out of its lag, and back in line with home. All the lag is gone at [`Self::CAUGHT_UP`].
    pub catch_up: f32,
}

impl ArcAngles {
    /// About the angle that lag amounts to at speed.
    pub const CAUGHT_UP: f32 = 0.5;

    pub fn lifted(lift: f32) -> Self {
        Self {
            lift,
            ..Self::default()
        }
    }

    pub fn angle_to(self, other: Self) -> f32 {
        let (lift, swing) = (self.lift - other.lift, self.swing - other.swing);
        Vec3::new(lift, swing, self.catch_up - other.catch_up).norm()
    }

    pub fn within_limits(self, home: Home, tuning: &Tuning) -> Self {
        Self {
            lift: (self.lift.max(home.bottom_lift())).min(home.highest_lift(tuning)),
            swing: self.swing.clamp(-tuning.max_swing, tuning.max_swing),
            catch_up: self.catch_up.clamp(0.0, Self::CAUGHT_UP),
        }
    }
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
    /// The part of its yaw by which home trails behind the target's turn.
    pub turn_lag: f32,
    /// The distance of every place from the focus.
    pub length: f32,
    /// Every place is moved into this.
    pub confinement: Confinement,
}

impl Arm {
    pub fn new(focus: Vec3, home: Home, lag: Vec3, turn_lag: f32) -> Self {
        Self {
            focus,
            pivot: focus,
            home,
            lag,
            turn_lag,
            length: (home.offset() + lag).norm().max(1e-3),
            confinement: Confinement::NONE,
        }
    }

    /// The way that a camera at `place` faces, lag in position aside.
    pub fn yaw(&self, place: ArcAngles) -> f32 {
        self.home.yaw + place.swing - self.turn_lag * place.catch_up / ArcAngles::CAUGHT_UP
    }

    /// Lag fades out away from home, so that the top is straight above the pivot and the level
    /// place level with it. Those two fit where nothing else does.
    pub fn end(&self, place: ArcAngles) -> Vec3 {
        let Home {
            pitch, distance, ..
        } = self.home;
        let lift = place.lift.min(self.home.top_lift());
        let nudge = self.pivot - self.focus;
        let lag = self.lag * (1.0 - place.catch_up / ArcAngles::CAUGHT_UP);
        let shift = if lift >= 0.0 {
            let share = smoothstep(lift / self.home.top_lift().max(0.1));
            lag.lerp(&nudge, share)
        } else {
            let share = smoothstep(lift / self.home.level_lift().min(-0.1));
            lag + Vec3::y() * (nudge.y - lag.y) * share
        };
        let unshifted = direction(self.yaw(place), pitch + lift);
        let towards = (unshifted * distance + shift).try_normalize(1e-6);
        (self.confinement).of_point(self.focus + towards.unwrap_or(unshifted) * self.length)
    }

    /// How far to go from the pivot along the unit vector `way`, to be `distance` from the focus.
    pub fn length_for(&self, way: Vec3, distance: f32) -> f32 {
        let nudge = self.pivot - self.focus;
        let along = nudge.dot(&way);
        let square = along * along + distance * distance - nudge.norm_squared();
        (square.max(0.0).sqrt() - along).max(0.0)
    }

    /// The point `length` metres along the way from the pivot to a place.
    pub fn point(&self, place: ArcAngles, length: f32) -> Vec3 {
        let share = (length / self.length).min(1.0);
        self.pivot.lerp(&self.end(place), share)
    }
}
