//! Tells a jump from a deck, which keeps the deck's velocity, from being held in the air by the game.

/// Seconds after which a rider that has not landed is taken to be flying.
const LONGEST_JUMP: f32 = 4.0;
/// Metres a second squared. No gravity is this weak, so a rider that accelerates less is held up.
const LEAST_GRAVITY: f32 = 0.5;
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
    /// In how many steps the rise has changed. One change alone is no fall.
    changes: u8,
}

impl Flight {
    /// Takes in a step of `seconds`, which the rider began with an own upward speed of `rise`.
    pub fn advance(&mut self, rise: f32, seconds: f32) -> FlightStatus {
        self.seconds += seconds;
        let change = self.last_rise.replace(rise).map(|last| (rise - last).abs());
        let is_steady = change.is_some_and(|change| change < LEAST_GRAVITY * seconds);
        if change.is_some() && !is_steady {
            self.changes = self.changes.saturating_add(1);
        }
        if is_steady && self.changes > 1 && rise.abs() < FASTEST_CLIMB {
            FlightStatus::Caught
        } else if self.seconds >= LONGEST_JUMP || (is_steady && rise.abs() < SLOWEST_JUMP) {
            FlightStatus::Flying
        } else {
            FlightStatus::Jumping
        }
    }
}
