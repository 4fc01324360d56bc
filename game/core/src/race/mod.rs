//! The rules of a time trial: when a gate is crossed, and what makes a lap.

mod course;
mod gate;
mod jumps;
mod lap;
mod moment;
mod track_id;

pub use course::{Course, GateCrossing};
pub use gate::{Crossing, GateId, GateState, Role};
pub use jumps::JumpFinder;
pub use lap::{Lap, LapOutcome};
pub use moment::Moment;
