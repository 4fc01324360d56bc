//! GhostMove and RaceGate in a real engine.

#[path = "../support/mod.rs"]
mod support;

mod channels;
mod clock;
mod driven;
mod files;
mod hud;
mod laps;
mod looks;
mod parts;
mod plane;
mod playback;
mod recording;
mod rig;
mod saved_games;
mod settings;
mod tracks;
mod trail;
