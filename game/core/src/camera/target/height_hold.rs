//! Holds the followed height while the target is in the air.
//!
//! Flight is told from the motion alone, so it needs no colliders. A target whose vertical speed is
//! steady is on a floor, a slope, a ladder or a lift, and one whose speed keeps changing is not.

use super::ease::decay;

/// In metres a second squared: less than any game's gravity, and more than a lift's usual easing.
const MOST_STEADY_ACCELERATION: f32 = 2.5;
/// A fall that is slowed faster than this has met the ground.
const LANDING_ACCELERATION: f32 = 20.0;
/// Slower ground, in metres a second, is a body that is settling.
const LEAST_GROUND_SPEED: f32 = 0.2;
/// A landing within this many metres of the held height is on the same floor. A body sinks into a
/// floor as it lands, so there the hold lasts longer.
const SAME_FLOOR: f32 = 0.35;
const SAME_FLOOR_SECONDS: f32 = 0.3;
const NEW_FLOOR_SECONDS: f32 = 0.06;
/// Motion that is unsteady for longer is no jump, but stairs, swimming or flying.
const LONGEST_JUMP_SECONDS: f32 = 2.0;
/// A fall is followed from this many metres below the held height.
const LONG_FALL: f32 = 0.5;
/// The rate at which a held height is given up.
const RELEASE_RATE: f32 = 10.0;

#[derive(Clone, Debug, Default)]
pub(super) struct HeightHold {
    /// From the target up to the held height.
    held: f32,
    /// What was held, and is being given up.
    released: f32,
    speed: f32,
    /// The vertical speed of what it last stood on.
    ground_speed: f32,
    steady_seconds: f32,
    /// `None` on the ground.
    air_seconds: Option<f32>,
}

impl HeightHold {
    /// From the target up to the height to follow.
    pub fn offset(&self) -> f32 {
        self.held + self.released
    }

    /// The target has `risen` by some metres in `seconds` of game time. It is followed anyway from
    /// `most_rise` above the held height.
    pub fn advance(&mut self, risen: f32, seconds: f32, most_rise: f32) {
        let speed = risen / seconds;
        let before = std::mem::replace(&mut self.speed, speed);
        let acceleration = (speed - before) / seconds;
        if acceleration.abs() <= MOST_STEADY_ACCELERATION {
            self.steady_seconds += seconds;
        } else {
            self.steady_seconds = 0.0;
            self.air_seconds.get_or_insert(0.0);
        }
        self.released *= decay(RELEASE_RATE, seconds);
        let Some(air_seconds) = self.air_seconds.map(|it| it + seconds) else {
            self.ground_speed = speed * f32::from(speed.abs() > LEAST_GROUND_SPEED);
            return;
        };
        if air_seconds < LONGEST_JUMP_SECONDS {
            let held = self.held + self.ground_speed * seconds - risen;
            self.held = held.min(LONG_FALL).max(-most_rise);
        } else {
            self.release();
        }

        let is_new_floor = self.held.abs() > SAME_FLOOR;
        let (fell, rises) = (self.ground_speed - before, speed - self.ground_speed);
        let has_bounced = acceleration > LANDING_ACCELERATION && fell > 1.0;
        // Physics pushes a body back out of the floor, but more slowly than a double jump.
        if has_bounced && is_new_floor && rises < 0.6 * fell {
            self.ground_speed = 0.0;
            self.release();
        }
        // It may jump again at once, so after a landing it is still taken to be in the air.
        self.air_seconds = Some(if has_bounced { 0.0 } else { air_seconds });
        let wait = if is_new_floor {
            NEW_FLOOR_SECONDS
        } else {
            SAME_FLOOR_SECONDS
        };
        if self.steady_seconds >= wait {
            self.air_seconds = None;
            self.release();
        }
    }

    /// The target has `risen` in a time that is unknown.
    pub fn skip(&mut self, risen: f32) {
        if self.air_seconds.is_some_and(|it| it < LONGEST_JUMP_SECONDS) {
            self.held -= risen;
        }
    }

    fn release(&mut self) {
        self.released += std::mem::take(&mut self.held);
    }
}
