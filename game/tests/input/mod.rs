//! Gamepads and touch in a real engine, with the plugins and their real widgets.

pub mod game;
mod pads;
mod panels;
mod rivals;
mod touch;
