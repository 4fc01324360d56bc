//! Where a follow camera goes. Start at [`Rig::update`], which calls each stage once, in order.
//!
//! | Stage | Decides |
//! |---|---|
//! | `target` | how the target moved, and how much of that move is followed |
//! | `shots` | which shots are in use, and how far each has taken over |
//! | `framing` | where the camera would be in an empty world |
//! | `avoidance` | where it can be among obstacles |
//! | `output` | which way it looks, and the last small moves: shake, bounds and pixels |
//!
//! A stage imports only from the stages above it. `settings` holds what a designer chooses, and
//! `tuning` every constant that shapes the camera's feel.

mod avoidance;
mod easing;
mod framing;
mod output;
mod rig;
mod settings;
mod shots;
mod target;
#[cfg(test)]
mod tests;
mod tuning;
mod view;

pub use avoidance::{ArcPreview, TriedPlace};
pub use framing::{Home, ViewAngles};
pub use output::CameraOutput;
pub use rig::Rig;
pub use settings::{AvoidanceMode, Fit, Frame, RigSettings, Tracking};
pub use shots::{FixedView, Shot, ShotStack, ZoneChoice, ZoneReading};
pub use target::{Group, Mover, TargetPose};
pub use view::Lens;
