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
    pub mod play;
    pub mod score;
}
mod course;
mod following;
mod geometry;
mod limits;
mod mesh_levels;
mod messages;
mod riding;
mod saving;
mod scenarios;
mod seeing;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod targets;
