//! A shake turns the camera, so that it cannot push it into a wall. A view that keeps its rotation
//! moves instead.

use super::{
    lens::{Lens, View},
    vector::Vec3,
};
use std::f32::consts::{FRAC_PI_4, TAU};

#[derive(Clone, Debug, Default)]
pub(super) struct Shake {
    angle: f32,
    seconds: f32,
    elapsed: f32,
}

impl Shake {
    /// Pitch, yaw and roll, in hertz. Unrelated, so that the pattern does not repeat.
    const FREQUENCIES: Vec3 = Vec3::new(11.3, 8.9, 6.1);

    /// A weaker shake does not interrupt a stronger one.
    pub fn start(&mut self, angle: f32, seconds: f32) {
        if angle > self.strength() && seconds > 0.0 && seconds.is_finite() {
            *self = Self {
                angle: angle.min(FRAC_PI_4),
                seconds,
                elapsed: 0.0,
            };
        }
    }

    /// The turn about each of the camera's axes, in radians.
    pub fn advance(&mut self, seconds: f32) -> Vec3 {
        self.elapsed = (self.elapsed + seconds).min(self.seconds);
        let waves = Self::FREQUENCIES.map(|hertz| (TAU * hertz * self.elapsed).sin());
        waves.cap_magnitude(1.0) * self.strength()
    }

    fn strength(&self) -> f32 {
        if self.elapsed < self.seconds {
            self.angle * (1.0 - self.elapsed / self.seconds).powi(2)
        } else {
            0.0
        }
    }
}

/// The move that shifts the picture of `focus` as far as `turn` would shift the default lens's.
pub(super) fn shake_offset(turn: Vec3, view: &View, focus: Vec3) -> Vec3 {
    let metres = view.lens.half_view(view.local(focus).z).y / Lens::default().size;
    view.pose.rotation * Vec3::new(turn.y, -turn.x, 0.0) * metres
}
