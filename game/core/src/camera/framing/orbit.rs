//! The player's turning and zooming.

use super::home::Home;
use crate::{
    camera::{
        easing::{damp, decay, lerp, smoothstep, wrap_angle},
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
    /// The yaw and pitch from a pointer since the last update, which are shown at once.
    looked: Vec2,
    /// The part of `asked`'s yaw that the player pushed, and that is not shown yet.
    unshown_yaw: f32,
    /// An earlier orbit that is giving way to a shot, or to a recentre.
    fading: FadingOrbit,
    /// The yaw and pitch that were taken over from avoidance. They are added to `shown`.
    kept: Vec2,
    /// The speed that [`Self::take_over`] last cancelled, and for how long.
    taken_over: (Vec2, f32),
    /// How far the player's input turned the view in the last update.
    hand_turn: f32,
    /// In radians a second: from a pointer, smoothed, and from all else.
    look_speed: f32,
    eased_speed: f32,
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
            self.unshown_yaw += change.x;
            self.idle_seconds = 0.0;
        }
    }

    /// Like [`Self::push`], for a yaw and pitch that need no smoothing.
    pub fn look(&mut self, turn: Vec2) {
        if turn != Vec2::zeros() && turn.norm().is_finite() {
            self.looked += turn;
            self.idle_seconds = 0.0;
        }
    }

    /// The part of `turn` that the pitch limits allow, about `home`.
    pub(super) fn allowed(&self, turn: Vec2, home: Home, settings: &RigSettings) -> Vec2 {
        let pitch = limited_pitch(self.asked.y + turn.y, home, settings);
        Vec2::new(turn.x, pitch - self.asked.y)
    }

    /// Swings to `yaw`, at home's pitch, by the shorter way.
    pub(super) fn swing_to(&mut self, yaw: f32) {
        let from = self.departure();
        self.cut_to(yaw);
        let mut departure = from - self.shown;
        departure.x = wrap_angle(departure.x);
        self.fading = FadingOrbit {
            departure,
            elapsed: 0.0,
            duration: tuning::RECENTRE_TIME,
        };
    }

    /// Cancels a `turn` of the frame, so that a chosen view keeps its direction in the world.
    /// Returns whether it still does.
    pub(super) fn hold_against(&mut self, turn: f32, settings: &RigSettings) -> bool {
        let held = if self.is_turned() {
            1.0 - self.return_onset(settings)
        } else {
            0.0
        };
        self.shift(Vec2::new(-turn * held, 0.0));
        held > 0.0
    }

    /// Cancels the part of avoidance's turning that opposes the player's. A player who raises a
    /// camera that had climbed thus goes on from where it is, while the climb is given up.
    ///
    /// Avoidance runs later in the tick, so its `speed` in the last one stands for this one's.
    pub(super) fn take_over(&mut self, speed: Vec2, dt: f32) {
        let opposing = |speed: f32, asked: f32| if speed * asked < 0.0 { speed } else { 0.0 };
        let mut speed = speed.zip_map(&self.asked.xy(), opposing);
        if !self.is_turned() {
            speed = Vec2::zeros();
        }
        let (guessed_speed, last_dt) = std::mem::replace(&mut self.taken_over, (speed, dt));
        let missed = (speed - guessed_speed) * last_dt;
        self.kept -= speed * dt + missed;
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
        (self.asked.xy() + self.looked).norm() + self.kept.norm() > tuning::MIN_CHOSEN_ORBIT
    }

    /// Returns `home`, turned and zoomed.
    pub(super) fn update(&mut self, home: Home, settings: &RigSettings, dt: f32) -> Home {
        self.asked.y = limited_pitch(self.asked.y, home, settings);
        self.asked.z = limited(self.asked.z, settings.zoom_limits.map(f32::ln));
        let looked = std::mem::take(&mut self.looked);
        let looked = self.allowed(looked, home, settings);
        self.shift(looked);
        let whole_turns = self.asked.x - wrap_angle(self.asked.x);
        self.shift(Vec2::new(-whole_turns, 0.0));

        let unreturned = decay(tuning::ORBIT_RETURN_RATE * self.return_onset(settings), dt);
        self.asked *= unreturned;
        self.kept *= unreturned;
        // Idle time is counted last, so that one very long tick does not undo its own input.
        self.idle_seconds += dt;
        let last_yaw = self.yaw();
        self.fading.elapsed += dt;
        let last_shown = self.shown;
        self.shown = damp(self.shown, self.asked, tuning::ORBIT_INPUT_RATE, dt);
        self.give_up_kept(looked + (self.shown - last_shown).xy(), home, settings);

        let unshown = decay(tuning::ORBIT_INPUT_RATE, dt);
        self.hand_turn = looked.x + self.unshown_yaw * (1.0 - unshown);
        self.unshown_yaw *= unshown;
        self.look_speed = lerp(looked.x / dt, self.look_speed, unshown);
        self.eased_speed = (self.yaw() - last_yaw) / dt;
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
        self.eased_speed + self.look_speed
    }

    pub(super) fn hand_turn(&self) -> f32 {
        self.hand_turn
    }

    /// Hides the loss of what was taken over in the player's own `turn`, which it never outweighs.
    fn give_up_kept(&mut self, turn: Vec2, home: Home, settings: &RigSettings) {
        let most = turn.abs() * tuning::KEPT_ANGLE_LOSS;
        self.kept -= self.kept.sup(&-most).inf(&most);
        let room = limited_pitch(self.shown.y + self.kept.y, home, settings) - self.shown.y;
        self.kept.y = room.clamp(self.kept.y.min(0.0), self.kept.y.max(0.0));
    }

    /// Moves the view by a yaw and a pitch, with no smoothing.
    fn shift(&mut self, turn: Vec2) {
        self.asked += turn.push(0.0);
        self.shown += turn.push(0.0);
    }

    /// How far the return home has set in, from 0 to 1.
    fn return_onset(&self, settings: &RigSettings) -> f32 {
        if settings.return_after > 0.0 {
            smoothstep(self.idle_seconds - settings.return_after)
        } else {
            0.0
        }
    }

    fn departure(&self) -> Vec3 {
        self.shown + self.kept.push(0.0) + self.fading.remaining()
    }
}

/// Home itself is always within the limits, so the first touch never jumps.
fn limited(departure: f32, [low, high]: [f32; 2]) -> f32 {
    departure.clamp(low.min(0.0), high.max(0.0))
}

fn limited_pitch(departure: f32, home: Home, settings: &RigSettings) -> f32 {
    let from_home = |pitch: f32| pitch.clamp(-FRAC_PI_2, FRAC_PI_2) - home.pitch;
    limited(departure, settings.pitch_limits.map(from_home))
}
