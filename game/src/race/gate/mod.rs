//! The `RaceGate` script. It only describes a gate: each `GhostMove` does its own timing.

mod home;
mod messages;
mod problems;
mod script;
mod settings;

pub(crate) use messages::GateAdded;
pub(crate) use settings::gate_node;
pub use settings::{GateKind, RaceGate};
