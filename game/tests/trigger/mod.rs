//! Triggers and respawning, in a real engine.

mod actions;
mod boxes;
mod doors;
pub mod level;
mod mistakes;
mod next_scene;
mod respawn_points;
mod respawning;
mod retrying;
mod rig;
mod saving;
mod springs_and_shots;
