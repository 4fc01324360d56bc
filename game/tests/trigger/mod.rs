//! Triggers and respawning, in a real engine.

mod actions;
mod boxes;
mod mistakes;
mod respawning;
mod rig;

use crate::support;
