//! The scene's side of a race: its gates, and what it does to the racer, cameras and platforms.
//!
//! The rules are in `motionkit_core::race`. Each `GhostMove` runs a race of its own.

mod context;
mod director;
mod gate;
mod gate_reader;
mod hiding;
mod hold;
mod level;
mod level_hook;
mod level_start;
mod platform_tracks;
mod racers;
mod start;

pub(crate) use context::{PoseTimes, RaceContext};
pub(crate) use director::RaceDirector;
pub(crate) use gate::{gate_node, GateAdded};
pub use gate::{GateKind, RaceGate};
pub(crate) use gate_reader::GateReader;
pub(crate) use level::LevelWatcher;
pub(crate) use level_hook::{LevelCue, LevelHook};
pub(crate) use level_start::LevelStart;
pub(crate) use racers::racers;
pub(crate) use start::{RaceStart, StartPlace};

use fyrox::core::uuid::{uuid, Uuid};

/// The id of `GhostMove`, the script that times a racer. A gate's check looks for one by it.
pub(crate) const RACER_SCRIPT_ID: Uuid = uuid!("71b8e4a3-5d20-4f96-9c4b-e03a6f1d87b5");
