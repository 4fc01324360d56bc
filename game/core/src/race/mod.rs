//! The rules of a time trial: when a gate is crossed, and what makes a lap.

mod course;
mod gate;
mod lap;
mod leg;
mod moment;
mod old_laps;
mod origin;
mod rules;
mod track_id;

pub use course::{Course, CourseChange, GateCrossing};
pub use gate::{is_elsewhere, Crossing, GateId, GateState, Role};
pub use lap::{Lap, LapOutcome};
pub use leg::DrivenLeg;
pub use moment::Moment;
pub use rules::{Medal, RacePhase, RaceRules, RaceStatus};
