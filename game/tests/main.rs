//! The scripts in a real engine. Linking the engine is slow, so all these tests are one program.
//!
//! Tests run side by side and share the log and the `data` folder: give nodes that you look for in
//! the log, and files that you save, names that no other test uses. A test that changes or measures
//! the whole process starts with `support::rerun_in_own_process`.

mod camera;
mod demo;
mod ghost;
mod host;
mod input;
mod platform;
mod player;
mod settings;
mod soak;
mod trigger;

use motionkit_test_support as support;
