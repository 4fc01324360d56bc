//! The samples' own code, for this project's editor and executors. A game that adopts motionkit
//! never builds it.

pub mod first_release;
mod kart;
mod labels;
mod plugin;
pub mod scene_loading;
pub mod slow_frames;

pub use kart::Kart;
pub use plugin::Demo;
