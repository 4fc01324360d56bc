//! The player's turning and zooming.

use super::{
    arm::Home,
    ease::{decay, smoothstep, wrap},
    tuning::Tuning,
    vector::Vec3,
};
use std::f32::consts::FRAC_PI_2;

/// Each vector holds yaw, pitch and the logarithm of the zoom, as departures from home.
#[derive(Clone, Debug, Default)]
pub(super) struct Orbit {
    asked: Vec3,
    /// Follows `asked` closely, to hide the steps of a mouse or a wheel.
    shown: Vec3,
    yaw_speed: f32,
    idle_seconds: f32,
}

impl Orbit {
    const INPUT_RATE: f32 = 20.0;
    const RETURN_RATE: f32 = 2.0;

    pub fn push(&mut self, change: Vec3) {
        if change != Vec3::zeros() && change.norm().is_finite() {
            self.asked += change;
            self.idle_seconds = 0.0;
        }
    }

    /// Returns `home`, turned and zoomed.
    pub fn advance(&mut self, home: Home, tuning: &Tuning, seconds: f32) -> Home {
        // Home itself is always within the limits, so the first touch never jumps.
        let limit = |value: f32, [low, high]: [f32; 2]| value.clamp(low.min(0.0), high.max(0.0));
        let pitches = tuning
            .pitch_limits
            .map(|pitch| pitch.clamp(-FRAC_PI_2, FRAC_PI_2));
        self.asked.y = limit(self.asked.y, pitches.map(|pitch| pitch - home.pitch));
        self.asked.z = limit(self.asked.z, tuning.zoom_limits.map(f32::ln));
        let whole_turns = self.asked.x - wrap(self.asked.x);
        self.asked.x -= whole_turns;
        self.shown.x -= whole_turns;

        if tuning.return_after > 0.0 {
            let rate = Self::RETURN_RATE * smoothstep(self.idle_seconds - tuning.return_after);
            self.asked *= decay(rate, seconds);
        }
        // Counted last, so that one very long tick does not undo the input that it brought.
        self.idle_seconds += seconds;
        let last_yaw = self.shown.x;
        self.shown = self
            .asked
            .lerp(&self.shown, decay(Self::INPUT_RATE, seconds));
        self.yaw_speed = (self.shown.x - last_yaw) / seconds;
        Home {
            yaw: home.yaw + self.shown.x,
            pitch: home.pitch + self.shown.y,
            distance: home.distance * self.shown.z.exp(),
        }
    }

    /// How far the player has turned the view.
    pub fn yaw(&self) -> f32 {
        self.shown.x
    }

    /// How far the player has zoomed, as a multiple.
    pub fn zoom(&self) -> f32 {
        self.shown.z.exp()
    }

    /// In radians a second.
    pub fn yaw_speed(&self) -> f32 {
        self.yaw_speed
    }
}
