//! Ghost replays, moving platforms and a follow camera for the Fyrox game engine.

pub mod camera;
pub mod demo;
pub mod ghost;
mod inspector;
pub mod platform;
mod plugin;
mod problem;
mod scene;

pub use camera::CameraMovement;
pub use ghost::{GhostMove, RaceGate};
pub use platform::{MovingPlatform, Waypoint};
pub use plugin::{register, MotionKit};
pub use problem::Problem;
