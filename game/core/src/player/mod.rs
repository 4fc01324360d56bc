//! How a player's body runs, climbs and jumps. Up is +Y.

mod motor;

pub use motor::{is_walkable, Footing, Gait, Motor, MotorInput};
