//! A real engine with real physics, stepped by hand with no window.

#![allow(missing_docs, clippy::new_without_default)]

mod demo;
mod files;
mod keyboard;
mod loading;
mod log;
mod nodes;
mod planes;
mod plugin;
mod probes;
mod process;
mod screen;
mod world;

pub use files::enter_scratch_folder;
pub use keyboard::Keys;
pub use log::LogWatch;
pub use nodes::{at, vec3};
pub use planes::*;
pub use probes::Heard;
pub use process::rerun_in_own_process;
pub use screen::{steps_of, unevenness, Screen, DISPLAY_RATES};
pub use world::{World, TICK};
