//! GhostMove and RaceGate in a real engine.

#[path = "../support/mod.rs"]
mod support;

mod channels;
mod files;
mod hud;
mod laps;
mod looks;
mod playback;
mod recording;
mod rig;
mod settings;
mod trail;
