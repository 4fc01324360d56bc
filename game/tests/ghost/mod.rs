//! GhostMove and RaceGate in a real engine.

mod career;
mod channels;
mod clock;
mod drawn;
mod driven;
mod files;
mod game;
mod hud;
mod laps;
mod loading;
mod looks;
mod matching;
mod parts;
mod plane;
mod platforms;
mod playback;
mod race;
mod race_ghost;
mod race_hud;
mod race_parts;
mod recording;
mod replay;
mod replay_show;
pub mod rig;
mod rivals;
mod save_folders;
mod saved_games;
mod settings;
mod sharing;
mod tags;
mod tracks;
mod trail;
pub mod walker;
mod whole_laps;

use crate::support;
