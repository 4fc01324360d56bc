//! Triggers and respawning, in a real engine.

mod actions;
mod boxes;
mod doors;
mod level;
mod mistakes;
mod respawn_points;
mod respawning;
mod retrying;
mod rig;
mod saving;
