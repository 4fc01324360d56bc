//! Ghost replays, moving platforms and a follow camera for the Fyrox game engine.

pub mod camera;
mod drawing;
mod engine;
mod export;
pub mod ghost;
mod hud;
mod inspector;
pub mod platform;
pub mod player;
mod plugin;
mod problem;
mod race;
mod riders;
mod storage;
pub mod trigger;
mod world;

pub use camera::{CameraMovement, CameraZone};
pub use engine::upright;
pub use export::enter_export_folder;
pub use ghost::{GhostMove, RaceGate};
pub use motionkit_core::Pose;
pub use platform::{MovingPlatform, Waypoint};
pub use player::PlayerController;
pub use plugin::{register, MotionKit};
pub use problem::Problem;
pub use trigger::Trigger;
pub use world::ClockCommand;

/// For `motionkit-editor`, which is released in step with this crate. Not part of the stable API.
#[doc(hidden)]
pub mod editor_support {
    pub use crate::camera::preview::{CameraPreview, ObstacleCache};
    pub use crate::engine::{set_world_pose, world_pose, Dimension};
    pub use crate::player::standing_room;
}

/// Keys, gamepads and touch, for a game's own scripts.
pub mod input {
    pub use crate::player::move_input::MoveInput;
    pub use crate::world::{Device, Input, InputAction, Pad};
}

/// For the tests, which have no devices. Not part of the stable API.
#[doc(hidden)]
pub mod input_support {
    pub use crate::world::{
        hear_key, hear_pad, key_name, KeyChange, PadBrand, PadButton, PadState,
    };
}

/// Compiles the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/camera-movement.md")]
#[doc = include_str!("../../docs/camera-zone.md")]
#[doc = include_str!("../../docs/from-code.md")]
#[doc = include_str!("../../docs/ghost-format.md")]
#[doc = include_str!("../../docs/ghost-move.md")]
#[doc = include_str!("../../docs/input.md")]
#[doc = include_str!("../../docs/moving-platform.md")]
#[doc = include_str!("../../docs/pausing.md")]
#[doc = include_str!("../../docs/player-controller.md")]
#[doc = include_str!("../../docs/sharing.md")]
#[doc = include_str!("../../docs/shipping.md")]
#[doc = include_str!("../../docs/smooth-motion.md")]
#[doc = include_str!("../../docs/trigger.md")]
struct Manual;
