//! The player, in a real engine.

mod appearance;
mod jumping;
mod keys;
mod riding;
mod rig;
#[path = "../support/mod.rs"]
mod support;
mod walking;
