//! What a session is told.

use crate::ghost::{Ghost, RecordSettings};
use crate::race::RaceRules;
use crate::Pose;

/// A script's settings, with every bad value already replaced.
#[derive(Clone, Debug, PartialEq)]
pub struct SessionSettings {
    /// For the next recording.
    pub record: RecordSettings,
    /// The longest recording, in seconds.
    pub time_limit: f64,
    /// Whether gates start and finish laps.
    pub use_gates: bool,
    /// What makes a whole race.
    pub race: RaceRules,
    /// Empty for an id made from the gates.
    pub track_id: String,
    /// Stored in each recording.
    pub player_name: String,
    /// Whether the best lap runs as a ghost.
    pub show_best: bool,
    /// Whether the last finished lap races too.
    pub show_last: bool,
}

impl Default for SessionSettings {
    fn default() -> Self {
        Self {
            record: RecordSettings::default(),
            time_limit: f64::INFINITY,
            use_gates: true,
            race: RaceRules::default(),
            track_id: String::new(),
            player_name: String::new(),
            show_best: true,
            show_last: false,
        }
    }
}

/// The target in one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetSample {
    /// The time that the pose belongs to, in seconds. It never goes back.
    pub time: f64,
    /// How much later than that the picture drawn in this tick will be.
    pub lead: f64,
    /// The target's world pose.
    pub pose: Pose,
    /// Whether the caller knows that it did not travel here from the sample before.
    pub teleported: bool,
}

/// What a game can ask for. Each is explained at `motionkit::ghost::GhostCommand`.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum SessionCommand {
    Record,
    Stop,
    Play,
    Pause,
    Resume,
    Seek(f64),
    SetSpeed(f32),
    Reverse,
    AbandonLap,
    SetChannel(String, f32),
    Mark(String),
    SetRecording(Ghost),
    SetBest(Ghost),
    ClearBest,
    Retry,
    WatchReplay,
}
