//! CameraMovement in a real engine.

mod bad_settings;
/// The benchmark's levels, rival and judge.
#[allow(dead_code)]
#[path = "../../benches/camera"]
mod benchmark {
    pub mod baselines;
    pub mod course;
    pub mod goals;
    pub mod meshes;
    pub mod orbiting;
    pub mod play;
    pub mod score;
}
mod calm;
mod confining;
mod course;
mod drawn;
mod driving;
mod fading;
mod following;
mod geometry;
mod groups;
mod jumping;
mod limits;
mod mesh_levels;
mod messages;
mod mouse;
mod orbiting;
mod picture;
mod retrying;
mod riding;
mod saving;
mod scenarios;
mod seeing;
mod sliding;
mod stage;
mod steering;
mod targets;
mod zones;

use crate::support;
