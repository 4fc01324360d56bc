//! Living inside someone else's game.

mod animations;
mod busy_scene;
mod drawn;
mod first_platform;
mod hot_reload;
mod keys;
mod pause;
mod registration;
mod twin;
