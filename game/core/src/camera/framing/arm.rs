//! The arm from the target to the camera, and the arc of places that its end can take.

use super::home::{direction, Home};
use crate::{
    camera::{easing::smoothstep, settings::RigSettings, shots::ShotBounds, tuning},
    geometry::Vec3,
};

/// A place on the arc, as a departure from home in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::camera) struct ArcAngles {
    /// Up the arc; negative is below home.
    pub lift: f32,
    /// Round the target.
    pub swing: f32,
    /// Out of the lag, and back in line with home. All the lag is gone at `FULL_CATCH_UP`.
    pub catch_up: f32,
}

impl ArcAngles {
    pub const HOME: Self = Self::lifted(0.0);

    pub const fn lifted(lift: f32) -> Self {
        Self {
            lift,
            swing: 0.0,
            catch_up: 0.0,
        }
    }

    pub fn angle_to(self, other: Self) -> f32 {
        let lift = self.lift - other.lift;
        let swing = self.swing - other.swing;
        let catch_up = self.catch_up - other.catch_up;
        Vec3::new(lift, swing, catch_up).norm()
    }

    pub fn within_limits(self, home: Home, settings: &RigSettings) -> Self {
        Self {
            lift: self.lift.max(home.min_lift()).min(home.max_lift(settings)),
            swing: self.swing.clamp(-settings.max_swing, settings.max_swing),
            catch_up: self.catch_up.clamp(0.0, tuning::FULL_CATCH_UP),
        }
    }
}

/// The arm at one instant.
#[derive(Clone, Copy, Debug)]
pub(in crate::camera) struct Arm {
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
    /// The arc bends to stay inside these, so that avoidance tries only places that are allowed.
    pub bounds: ShotBounds,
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
            bounds: ShotBounds::NONE,
        }
    }

    /// The way that a camera at `place` faces, lag in position aside.
    pub fn yaw(&self, place: ArcAngles) -> f32 {
        self.home.yaw + place.swing - self.turn_lag * place.catch_up / tuning::FULL_CATCH_UP
    }

    /// The position of `place`. Lag fades out away from home, so that the top is straight above the
    /// pivot and the level place level with it. Those two fit where nothing else does.
    pub fn end(&self, place: ArcAngles) -> Vec3 {
        let home = self.home;
        let lift = place.lift.min(home.top_lift());
        let to_pivot = self.pivot - self.focus;
        let lag = self.lag * (1.0 - place.catch_up / tuning::FULL_CATCH_UP);
        let shift = if lift >= 0.0 {
            let fade = smoothstep(lift / home.top_lift().max(0.1));
            lag.lerp(&to_pivot, fade)
        } else {
            let fade = smoothstep(lift / home.level_lift().min(-0.1));
            lag + Vec3::y() * (to_pivot.y - lag.y) * fade
        };
        let unshifted = direction(self.yaw(place), home.pitch + lift);
        let outwards = (unshifted * home.distance + shift).try_normalize(1e-6);
        let end = self.focus + outwards.unwrap_or(unshifted) * self.length;
        self.bounds.clamp_point(end)
    }

    /// How far to go from the pivot along the unit vector `outwards`, to be `distance` from the
    /// focus.
    pub fn length_for(&self, outwards: Vec3, distance: f32) -> f32 {
        let to_pivot = self.pivot - self.focus;
        let along = to_pivot.dot(&outwards);
        let square = along * along + distance * distance - to_pivot.norm_squared();
        (square.max(0.0).sqrt() - along).max(0.0)
    }

    /// The point `length` metres along the way from the pivot to `place`.
    pub fn point(&self, place: ArcAngles, length: f32) -> Vec3 {
        let fraction = (length / self.length).min(1.0);
        self.pivot.lerp(&self.end(place), fraction)
    }
}
