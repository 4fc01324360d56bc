//! Every item in the API docs of version 0.1.
//!
//! Variants that could be written with no `..` are written so, and a new field there fails too.
//! No struct could be built from its fields, and no enum matched without a wildcard.

mod camera;
mod core_ghost;
mod core_limits;
mod core_root;
mod demo;
mod editor;
mod ghost;
mod platform;
mod root;
