//! What is wrong with a camera's place, as one number, so that climbing, swinging and coming
//! closer can be weighed against each other.

use super::{
    arm::{ArcAngles, Arm},
    ease::smoothstep,
    tuning::{Remedy, Tuning},
    vector::Vec3,
};
use std::f32::consts::FRAC_PI_2;

/// For each radian away from home.
const CLIMB: f32 = 0.12;
const DIP: f32 = 0.4;
const CATCH_UP: f32 = 0.15;
const SWING: f32 = 0.25;
/// For looking down so steeply that the way ahead is lost. It sets in between the two pitches,
/// which are in degrees.
const STEEP: f32 = 0.6;
const STEEP_FROM: f32 = 58.0;
const STEEP_BY: f32 = 60.0;
/// Behind a target that moves away the aim trails, and so looks down by about this many degrees more.
const TRAILING_AIM: f32 = 4.0;
/// For each radian by which it is steeper still.
const STEEPER: f32 = 4.0;
/// For a climb that takes the place where the target will be in a second off the screen. It sets
/// in between two angles from the middle of the view, which are in degrees.
const BLIND: f32 = 2.0;
const BLIND_FROM: f32 = 22.0;
const BLIND_BY: f32 = 38.0;
/// For each home distance by which the camera is closer than it would be. What lag adds to the
/// distance is cheaper to give up than the distance that the designer chose.
const LOST_LAG: f32 = 0.33;
const LOST_DISTANCE: f32 = 3.4;
/// For being so close that the target fills the view. It sets in between two shares of the home
/// distance.
const CLOSE: f32 = 1.2;
const CLOSE_FROM: f32 = 0.9;
const CLOSE_BY: f32 = 0.6;
/// For having no room at all, where the least distance is asked for.
const CRAMPED: f32 = 4.0;
/// For each home distance a second by which the camera must come in faster than is easy.
const RUSH: f32 = 0.6;
const EASY_SPEED: f32 = 1.5;

/// The pitches at which the view gets worse, for a target at some speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct ViewCost {
    /// The sines of the pitches between which the way ahead is lost.
    blind: [f32; 2],
    /// The same for a steep view.
    steep: [f32; 2],
    /// The highest pitch that shows the way ahead well.
    pub good_pitch: f32,
}

impl ViewCost {
    pub fn new(arm: &Arm, velocity: Vec3) -> Self {
        // Only travel away from the camera leads off the top of the screen.
        let (sin, cos) = arm.home.yaw.sin_cos();
        let ahead = (velocity.x * sin + velocity.z * cos).max(1e-3);
        let [from, by] = [BLIND_FROM, BLIND_BY].map(|degrees| {
            let angle = degrees.to_radians();
            (angle + (arm.length * angle.sin() / ahead).min(1.0).asin()).min(FRAC_PI_2)
        });
        let trailing = TRAILING_AIM * (ahead / 3.0).min(1.0);
        let steep = [STEEP_FROM - trailing, STEEP_BY].map(f32::to_radians);
        Self {
            steep: steep.map(f32::sin),
            blind: [from.sin(), by.sin().max(from.sin() + 0.05)],
            good_pitch: from.min(steep[0]),
        }
    }

    /// Of being at `angles`, which puts the end of the arm at `end`.
    pub fn of_angles(&self, arm: &Arm, angles: ArcAngles, end: Vec3) -> f32 {
        let sine = (end.y - arm.focus.y) / arm.length;
        let between = |[from, by]: [f32; 2]| smoothstep((sine - from) / (by - from));
        let steep = between(self.steep);
        let steeper = (arm.home.pitch + angles.lift - STEEP_BY.to_radians()).max(0.0);
        // Home is the designer's choice, however steep.
        let is_climbing = (angles.lift / 0.2).clamp(0.0, 1.0);
        CLIMB * angles.lift.max(0.0) - DIP * angles.lift.min(0.0)
            + SWING * angles.swing.abs()
            + CATCH_UP * angles.catch_up
            + (STEEP * steep + STEEPER * steeper + BLIND * between(self.blind)) * is_climbing
    }
}

/// Of having only `length` metres of the arm. Zero at its full length.
pub(super) fn of_length(arm: &Arm, length: f32, tuning: &Tuning) -> f32 {
    let wanted = (1.1 * tuning.min_distance + tuning.radius).min(arm.length);
    let cramped = CRAMPED * (1.0 - length / wanted).max(0.0);
    if tuning.first == Remedy::PullIn {
        return cramped;
    }
    let home = arm.home.distance.min(arm.length);
    let share = length / home;
    cramped
        + LOST_LAG * (arm.length - length.max(home)) / home
        + LOST_DISTANCE * (1.0 - share).max(0.0)
        + CLOSE * smoothstep((CLOSE_FROM - share) / (CLOSE_FROM - CLOSE_BY))
}

/// Of having to come `metres` closer within `seconds`.
pub(super) fn of_rush(arm: &Arm, metres: f32, seconds: f32, tuning: &Tuning) -> f32 {
    if tuning.first == Remedy::PullIn {
        return 0.0;
    }
    RUSH * (metres / arm.home.distance / (seconds + 0.1) - EASY_SPEED).max(0.0)
}
