//! MovingPlatform, in a real engine with real physics.

#[path = "../support/mod.rs"]
mod support;

mod characters;
mod commands;
mod crushing;
mod joined;
mod leaving;
mod mistakes;
mod mounting;
mod rig;
mod sample;
mod saving;
mod scenarios;
mod slip;
mod starting;
mod two_d;
