//! CameraMovement in a real engine.

mod bad_settings;
mod following;
mod geometry;
mod messages;
mod saving;
mod scenarios;
mod seeing;
mod stage;
#[path = "../support/mod.rs"]
mod support;
