//! The engine-free half of motionkit: plain values in, decisions out.

pub mod camera;
pub mod ghost;
pub mod platform;
mod pose;
pub mod race;

pub use nalgebra;
pub use pose::Pose;
