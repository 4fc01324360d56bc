//! A real engine with real physics, stepped by hand with no window.

// Each test binary uses its own part of this.
#![allow(dead_code, unused_imports)]

mod demo;
mod files;
mod keyboard;
mod log;
mod nodes;
mod planes;
mod probes;
mod world;

pub use files::enter_scratch_folder;
pub use keyboard::Keys;
pub use log::LogWatch;
pub use nodes::{at, vec3};
pub use planes::*;
pub use probes::Heard;
pub use world::{World, TICK};
