//! A target's moving parts: finding them, recording them, and playing them on another model.

mod boxes;
mod node_state;
mod player;
mod recording;
mod sampler;
mod sheets;
mod visual_parts;

pub(super) use node_state::{is_shown, material_of, transform_of};
pub(super) use player::{PartsPlayer, PlayedOn};
pub(super) use recording::PartsRecording;
pub(super) use sheets::SpriteSheets;
pub(super) use visual_parts::{PartsChoice, VisualParts};
