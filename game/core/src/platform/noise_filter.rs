//! Tells a resting rider's own motion from the solver's noise.
//!
//! Far from the origin, in short ticks and on a turning deck, the noise is larger than what a real
//! push adds in one tick. So motion within it is hidden from the game and from the rider's place,
//! but not from physics: friction ends noise there, while a push builds up until it shows.

use nalgebra::Vector3;

/// Own motion slower than this, in metres or radians a second, would never end with no friction,
/// and is braked.
const SLOW: f32 = 0.05;
/// The braking, per second. Any real push is stronger.
const BRAKE: f32 = 0.15;
/// A script that changes the speed by less than this has left it alone.
const UNCHANGED: f32 = 1e-4;

/// The state for one velocity, linear or angular.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NoiseFilter {
    hidden: Vector3<f32>,
    /// The speed that the game's scripts were shown.
    shown: f32,
    /// True if a game script raised the speed this tick, so that it is no noise.
    is_driven: bool,
}

impl NoiseFilter {
    pub fn hidden(&self) -> Vector3<f32> {
        self.hidden
    }

    /// What the game is to see of the rider's own velocity after a step. Noise that is faster than
    /// `kept` is ended, and not merely hidden.
    pub fn hide(&mut self, own: Vector3<f32>, noise: f32, kept: f32, dt: f32) -> Vector3<f32> {
        let braked = match own.norm() {
            speed if speed <= BRAKE * dt => Vector3::zeros(),
            speed if speed < SLOW => own * (1.0 - BRAKE * dt / speed),
            _ => own,
        };
        let is_noise = !self.is_driven && braked.norm() <= noise;
        let shown = if is_noise { Vector3::zeros() } else { braked };
        let is_kept = is_noise && braked.norm() <= kept;
        self.hidden = if is_kept { braked } else { Vector3::zeros() };
        self.shown = shown.norm();
        shown
    }

    /// What physics is to get back, on top of what the game's scripts have left.
    pub fn restore(&mut self, own: Vector3<f32>) -> Vector3<f32> {
        self.is_driven = own.norm() > self.shown + UNCHANGED;
        if self.is_driven {
            self.hidden = Vector3::zeros();
        }
        self.hidden
    }
}
