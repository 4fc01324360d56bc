//! The rules of a time trial: when a gate is crossed, and what makes a lap.

mod gate;
mod jumps;
mod lap;

pub use gate::{Crossing, Role};
pub use jumps::{JumpFinder, Moment};
pub use lap::{Lap, LapOutcome};
