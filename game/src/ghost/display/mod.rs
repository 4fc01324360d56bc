//! What a `GhostMove` puts in the scene: its ghosts and its trail.

mod active;
mod cameras;
mod copy;
mod heading;
mod trail;
mod visual_parts;

pub(super) use active::ActiveGhosts;
pub(super) use trail::Ribbon;
