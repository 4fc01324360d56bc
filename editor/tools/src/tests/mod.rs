//! The tools in a real editor with no window, worked by mouse and keyboard.

mod camera;
mod check;
mod create;
mod driver;
mod ghosts;
mod inspector;
mod level;
mod placement;
mod player_model;
mod preview;
mod scenes;
mod waypoints;
