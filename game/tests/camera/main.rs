//! CameraMovement in a real engine.

mod bad_settings;
mod course;
mod following;
mod geometry;
mod limits;
mod messages;
mod riding;
mod saving;
mod scenarios;
mod seeing;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod targets;
