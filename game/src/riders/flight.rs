//! Tells a jump from a deck, which keeps the deck's velocity, from being held in the air by the game.

/// Seconds after which a rider that has not landed is taken to be flying.
const LONGEST_JUMP: f32 = 4.0;
/// Metres a second squared. No gravity is this weak, so a rider that accelerates less is held up.
const LEAST_GRAVITY: f32 = 0.5;
/// A controller that only changes its speed does not keep slowing for this many steps.
const FREE_FALL_STEPS: u8 = 3;
/// Metres a second. A steady rise or fall that is faster is a launch or a terminal velocity.
const FASTEST_CLIMB: f32 = 8.0;
/// Metres a second. A slower steady rise or fall is hovering, and no part of a jump.
const SLOWEST_JUMP: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FlightStatus {
    /// It may yet land where it began.
    Jumping,
    /// The game has stopped its fall, as on a ladder or a ledge. It keeps none of the deck's velocity.
    Caught,
    /// It flies or floats. The deck's velocity becomes its own, for the game to keep or overwrite.
    Flying,
}

/// A rider's time in the air.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flight {
    seconds: f32,
    last_rise: Option<f32>,
    /// In how many steps in a row the rise has lessened, until that makes a free fall.
    falling_steps: u8,
}

impl Flight {
    /// Takes in a step of `seconds`, which the rider began with an own upward speed of `rise`.
    pub fn advance(&mut self, rise: f32, seconds: f32) -> FlightStatus {
        self.seconds += seconds;
        let Some(last_rise) = self.last_rise.replace(rise) else {
            return FlightStatus::Jumping;
        };
        let gravity = (last_rise - rise) / seconds;
        let has_fallen = self.falling_steps == FREE_FALL_STEPS;
        if !has_fallen {
            let falls = gravity >= LEAST_GRAVITY;
            self.falling_steps = if falls { self.falling_steps + 1 } else { 0 };
        }
        let is_steady = gravity.abs() < LEAST_GRAVITY;
        if is_steady && has_fallen && rise.abs() < FASTEST_CLIMB {
            FlightStatus::Caught
        } else if self.seconds >= LONGEST_JUMP || (is_steady && rise.abs() < SLOWEST_JUMP) {
            FlightStatus::Flying
        } else {
            FlightStatus::Jumping
        }
    }
}
