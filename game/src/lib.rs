//! Ghost replays, moving platforms and a follow camera for the Fyrox game engine.

pub mod demo;
mod inspector;
mod plugin;
mod problem;
mod scene;

pub use plugin::{register, MotionKit};
pub use problem::Problem;
