//! Shakes the view.

use crate::{
    camera::{
        tuning,
        view::{Lens, View},
    },
    geometry::{Rotation, Vec3},
};
use std::f32::consts::TAU;

pub(super) enum ShakeMode {
    /// The camera turns, which cannot push it into a wall.
    Turn,
    /// A camera that keeps its rotation moves instead, by as much of the picture.
    Move,
}

#[derive(Clone, Debug, Default)]
pub(in crate::camera) struct Shake {
    angle: f32,
    duration: f32,
    elapsed: f32,
}

impl Shake {
    /// A weaker shake does not interrupt a stronger one.
    pub fn start(&mut self, angle: f32, duration: f32) {
        if angle > self.strength() && duration > 0.0 && duration.is_finite() {
            *self = Self {
                angle: angle.min(tuning::MAX_SHAKE),
                duration,
                elapsed: 0.0,
            };
        }
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.elapsed = (self.elapsed + dt).min(self.duration);
    }

    /// Returns `view`, shaken by `scale` times as much as was asked for.
    pub(super) fn apply(&self, mut view: View, mode: ShakeMode, focus: Vec3, scale: f32) -> View {
        let waves = tuning::SHAKE_FREQUENCIES.map(|hertz| (TAU * hertz * self.elapsed).sin());
        let angles = Vec3::from(waves).cap_magnitude(1.0) * (scale * self.strength());
        match mode {
            ShakeMode::Turn => view.pose.rotation *= Rotation::from_scaled_axis(angles),
            ShakeMode::Move => {
                let metres = view.lens.half_view(view.local(focus).z).y / Lens::default().size;
                let offset = view.pose.rotation * Vec3::new(angles.y, -angles.x, 0.0) * metres;
                view.pose.translation.vector += offset;
            }
        }
        view
    }

    fn strength(&self) -> f32 {
        if self.elapsed < self.duration {
            self.angle * (1.0 - self.elapsed / self.duration).powi(2)
        } else {
            0.0
        }
    }
}
