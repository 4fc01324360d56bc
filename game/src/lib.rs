//! Ghost replays, moving platforms and a follow camera for the Fyrox game engine.

pub mod demo;
pub mod ghost;
mod inspector;
mod plugin;
mod problem;
mod scene;

pub use ghost::{GhostMove, RaceGate};
pub use plugin::{register, MotionKit};
pub use problem::Problem;
