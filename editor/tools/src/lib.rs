//! Fyrox editor tools for motionkit: paths and waypoint handles in the viewport, a preview of
//! platforms and ghosts, a menu that creates working set-ups, and a check for mistakes.
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(motionkit_editor::MotionKitEditor::default());
//! ```

mod bar;
mod bounds;
mod camera;
mod check;
mod create;
mod gates;
mod ghosts;
mod inspector;
mod menu;
mod open_scene;
mod overlay;
mod painter;
mod paths;
mod player_model;
mod plugin;
mod preview;
mod slider;
#[cfg(test)]
mod tests;
mod tools;
mod triggers;
mod view;
mod waypoints;

pub use plugin::MotionKitEditor;
