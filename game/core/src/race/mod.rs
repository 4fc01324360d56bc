//! The rules of a time trial: when a gate is crossed, what makes a lap and a race, and which
//! recordings belong to a track.

mod course;
mod gate;
mod gate_order;
mod lap_progress;
mod leg;
mod moment;
mod platform_route;
mod race_progress;
mod recording;
mod refusal;
mod rival_gap;
mod route;
mod rules;
mod sketch;
mod steps;
mod track;
mod track_id;

pub use course::{Course, GateCrossing};
pub use gate::{GateId, GateState, Role};
pub use gate_order::{LapFault, LapOutcome};
pub use lap_progress::LapProgress;
pub use moment::Moment;
pub use platform_route::{PlatformId, PlatformRecorder, PlatformRoute};
pub use race_progress::RaceProgress;
pub use recording::{ActiveRecording, ChannelValues};
pub use refusal::Refusal;
pub use rival_gap::{CheckpointIndex, RivalGap, Split};
pub use rules::{Medal, RacePhase, RaceRules, RaceStatus};
pub use sketch::{Level, MOST_CHANGING_PIECES};
pub(crate) use sketch::{Sketch, TrackMatch};
pub use steps::{Step, StepQueue};
pub use track::Track;
pub use track_id::is_automatic_id;
