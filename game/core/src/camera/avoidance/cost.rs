//! What a player would mind about a camera's place or move, as one number, so that climbing,
//! swinging and coming closer can be weighed against each other.
//!
//! No cost has a step in it. A camera waits just short of a step, and leaps when it gives way.

use crate::camera::{
    framing::{ArcAngles, Arm},
    settings::{AvoidanceMode, RigSettings},
    tuning,
};

/// The cost of looking from `angles` and not from home, for each second there. `speed_away` is
/// how fast the target leaves the camera, in arm's lengths a second.
pub(super) fn of_angles(angles: ArcAngles, speed_away: f32) -> f32 {
    let climb = angles.lift.max(0.0);
    let dip = (-angles.lift).max(0.0);
    tuning::CLIMB_COST * climb
        + (tuning::STEEP_COST + tuning::BLIND_COST * speed_away) * climb.powi(3)
        + tuning::DIP_COST * dip
        + tuning::SWING_COST * angles.swing.abs()
        + tuning::CATCH_UP_COST * angles.catch_up
}

/// The cost of watching the camera go `from` one place `to` another.
pub(super) fn of_move(from: ArcAngles, to: ArcAngles) -> f32 {
    let tilt = to.lift - from.lift;
    let pan = (to.swing - from.swing).hypot(to.catch_up - from.catch_up);
    (tuning::TILT_COST * tilt).hypot(tuning::PAN_COST * pan)
}

/// The cost of swinging further out, as far as that does not turn the view the way that the target
/// goes. `sideways` is the fraction of its travel that goes the way of a positive swing.
pub(super) fn of_surprise(from_swing: f32, to_swing: f32, sideways: f32) -> f32 {
    let side = to_swing.signum();
    let further = to_swing.abs() - (from_swing * side).max(0.0);
    let expected = (sideways * side).max(0.0);
    tuning::SURPRISE_COST * further.max(0.0) * (1.0 - expected)
}

/// The cost of having only `length` metres of the arm, for each second. Zero at its full length.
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
    // Nearer than its own radius, the camera is as good as inside the target.
    let magnification = (home / length.max(settings.radius)).max(1.0);
    cramped
        + tuning::LOST_LAG_COST * (arm.length - length.max(home)) / home
        + tuning::CLOSE_COST * magnification.ln()
}

/// The cost of having to come `metres` closer within `seconds`.
pub(super) fn of_rush(arm: &Arm, metres: f32, seconds: f32, settings: &RigSettings) -> f32 {
    if settings.avoidance_mode != AvoidanceMode::Climb {
        return 0.0;
    }
    let speed = metres.max(0.0) / arm.home.distance / (seconds + tuning::PULL_IN_GRACE);
    tuning::RUSH_COST * speed.powi(2)
}
