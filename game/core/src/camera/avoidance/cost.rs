//! What is wrong with a camera's place, as one number, so that climbing, swinging and coming
//! closer can be weighed against each other.

use crate::{
    camera::{
        easing::smoothstep,
        framing::{ArcAngles, Arm},
        settings::{AvoidanceMode, RigSettings},
        tuning,
    },
    geometry::Vec3,
};
use std::f32::consts::FRAC_PI_2;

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
        let speed_away = (velocity.x * sin + velocity.z * cos).max(1e-3);
        let [blind_from, blind_by] = tuning::BLIND_ANGLES.map(|degrees| {
            let angle = degrees.to_radians();
            let sine = (arm.length * angle.sin() / speed_away).min(1.0);
            (angle + sine.asin()).min(FRAC_PI_2)
        });
        let trailing = tuning::TRAILING_AIM * (speed_away / tuning::TRAILING_AIM_SPEED).min(1.0);
        let [steep_from, steep_by] = tuning::STEEP_PITCHES;
        let steep = [steep_from - trailing, steep_by].map(f32::to_radians);
        Self {
            steep: steep.map(f32::sin),
            blind: [
                blind_from.sin(),
                blind_by.sin().max(blind_from.sin() + 0.05),
            ],
            good_pitch: blind_from.min(steep[0]),
        }
    }

    /// The cost of being at `angles`, which puts the end of the arm at `end`.
    pub fn of_angles(&self, arm: &Arm, angles: ArcAngles, end: Vec3) -> f32 {
        let sine = (end.y - arm.focus.y) / arm.length;
        let between = |[from, by]: [f32; 2]| smoothstep((sine - from) / (by - from));
        let [_, steep_by] = tuning::STEEP_PITCHES;
        let steeper = (arm.home.pitch + angles.lift - steep_by.to_radians()).max(0.0);
        let of_view = tuning::STEEP_COST * between(self.steep)
            + tuning::STEEPER_COST * steeper
            + tuning::BLIND_COST * between(self.blind);
        let climbing = (angles.lift / tuning::CLIMB_ONSET).clamp(0.0, 1.0);
        tuning::CLIMB_COST * angles.lift.max(0.0) - tuning::DIP_COST * angles.lift.min(0.0)
            + tuning::SWING_COST * angles.swing.abs()
            + tuning::CATCH_UP_COST * angles.catch_up
            + of_view * climbing
    }
}

/// The cost of having only `length` metres of the arm. Zero at its full length.
pub(super) fn of_length(arm: &Arm, length: f32, settings: &RigSettings) -> f32 {
    let mut room = tuning::CRAMPED_MARGIN * settings.min_distance;
    if settings.avoidance_mode != AvoidanceMode::KeepAngle {
        room += settings.radius;
    }
    let room = room.min(arm.length).max(f32::EPSILON);
    let cramped = tuning::CRAMPED_COST * (1.0 - length / room).max(0.0);
    if settings.avoidance_mode != AvoidanceMode::Climb {
        return cramped;
    }
    let home = arm.home.distance.min(arm.length);
    let fraction = length / home;
    let [close_from, close_by] = tuning::CLOSE_DISTANCES;
    cramped
        + tuning::LOST_LAG_COST * (arm.length - length.max(home)) / home
        + tuning::LOST_DISTANCE_COST * (1.0 - fraction).max(0.0)
        + tuning::CLOSE_COST * smoothstep((close_from - fraction) / (close_from - close_by))
}

/// The cost of having to come `metres` closer within `seconds`.
pub(super) fn of_rush(arm: &Arm, metres: f32, seconds: f32, settings: &RigSettings) -> f32 {
    if settings.avoidance_mode != AvoidanceMode::Climb {
        return 0.0;
    }
    let speed = metres / arm.home.distance / (seconds + tuning::PULL_IN_GRACE);
    tuning::RUSH_COST * (speed - tuning::EASY_PULL_IN_SPEED).max(0.0)
}
