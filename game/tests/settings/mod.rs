//! Every setting of every script, checked against the inspector, the manual and saved scenes.

mod fields;
mod inspector;
mod manual;
mod saved;
mod saved_game;
mod version_1;
mod version_2;

use crate::support;
