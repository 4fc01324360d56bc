//! The player's turning and zooming.

use super::home::Home;
use crate::{
    camera::{
        easing::{damp, decay, smoothstep, wrap_angle},
        settings::RigSettings,
        tuning,
    },
    geometry::{Vec2, Vec3},
};
use std::f32::consts::FRAC_PI_2;

/// Each vector holds yaw, pitch and the logarithm of the zoom, as departures from home.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::camera) struct Orbit {
    asked: Vec3,
    /// `asked`, smoothed.
    shown: Vec3,
    /// An earlier orbit that is giving way to a shot.
    fading: FadingOrbit,
    yaw_speed: f32,
    idle_seconds: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct FadingOrbit {
    departure: Vec3,
    elapsed: f32,
    duration: f32,
}

impl FadingOrbit {
    fn remaining(&self) -> Vec3 {
        if self.elapsed < self.duration {
            self.departure * (1.0 - smoothstep(self.elapsed / self.duration))
        } else {
            Vec3::zeros()
        }
    }
}

impl Orbit {
    pub fn push(&mut self, change: Vec3) {
        if change != Vec3::zeros() && change.norm().is_finite() {
            self.asked += change;
            self.idle_seconds = 0.0;
        }
    }

    /// Like [`Self::push`], for a yaw and pitch that need no smoothing.
    pub fn look(&mut self, turn: Vec2) {
        if turn.norm().is_finite() {
            self.push(turn.push(0.0));
            self.shown += turn.push(0.0);
        }
    }

    /// The part of `turn` that the pitch limits allow, about `home`.
    pub(super) fn allowed(&self, turn: Vec2, home: Home, settings: &RigSettings) -> Vec2 {
        let from_home = |pitch: f32| pitch.clamp(-FRAC_PI_2, FRAC_PI_2) - home.pitch;
        let [low, high] = settings.pitch_limits.map(from_home);
        let pitch = (self.asked.y + turn.y).clamp(low.min(0.0), high.max(0.0));
        Vec2::new(turn.x, pitch - self.asked.y)
    }

    /// Goes straight to `yaw`, at home's pitch. The zoom is the player's taste, and stays.
    pub(super) fn cut_to(&mut self, yaw: f32) {
        let asked = Vec3::new(yaw, 0.0, self.asked.z);
        *self = Self {
            asked,
            shown: asked,
            ..Self::default()
        };
    }

    /// Gives up the orbit so far, in step with a blend of `duration`. New input adds to what is
    /// left.
    pub(super) fn fade_out(&mut self, duration: f32) {
        let fading = FadingOrbit {
            departure: self.departure(),
            elapsed: 0.0,
            duration,
        };
        *self = Self {
            fading,
            ..Self::default()
        };
    }

    /// Whether the player has chosen the view's direction, and it has not gone back home since.
    pub(super) fn is_turned(&self) -> bool {
        self.asked.xy().norm() > tuning::MIN_CHOSEN_ORBIT
    }

    /// Returns `home`, turned and zoomed.
    pub(super) fn update(&mut self, home: Home, settings: &RigSettings, dt: f32) -> Home {
        // Home itself is always within the limits, so the first touch never jumps.
        let limit = |value: f32, [low, high]: [f32; 2]| value.clamp(low.min(0.0), high.max(0.0));
        let from_home = |pitch: f32| pitch.clamp(-FRAC_PI_2, FRAC_PI_2) - home.pitch;
        self.asked.y = limit(self.asked.y, settings.pitch_limits.map(from_home));
        self.asked.z = limit(self.asked.z, settings.zoom_limits.map(f32::ln));
        let whole_turns = self.asked.x - wrap_angle(self.asked.x);
        self.asked.x -= whole_turns;
        self.shown.x -= whole_turns;

        if settings.return_after > 0.0 {
            let onset = smoothstep(self.idle_seconds - settings.return_after);
            self.asked *= decay(tuning::ORBIT_RETURN_RATE * onset, dt);
        }
        // Idle time is counted last, so that one very long tick does not undo its own input.
        self.idle_seconds += dt;
        let last_yaw = self.yaw();
        self.fading.elapsed += dt;
        self.shown = damp(self.shown, self.asked, tuning::ORBIT_INPUT_RATE, dt);
        self.yaw_speed = (self.yaw() - last_yaw) / dt;
        Home {
            yaw: home.yaw + self.yaw(),
            pitch: home.pitch + self.departure().y,
            distance: home.distance * self.zoom(),
        }
    }

    /// How far the player has turned the view.
    pub(super) fn yaw(&self) -> f32 {
        self.departure().x
    }

    /// How far the player has zoomed, as a multiple.
    pub(super) fn zoom(&self) -> f32 {
        self.departure().z.exp()
    }

    /// In radians a second.
    pub(super) fn yaw_speed(&self) -> f32 {
        self.yaw_speed
    }

    fn departure(&self) -> Vec3 {
        self.shown + self.fading.remaining()
    }
}
