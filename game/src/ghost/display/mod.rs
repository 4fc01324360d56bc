//! What a `GhostMove` puts in the scene: its ghosts and its trail.

mod active;
mod cameras;
mod copy;
mod ghost_node;
mod heading;
mod lookalike;
mod render_pass;
mod shaders;
mod tint;
mod trail;
mod trail_head;

pub(super) use active::ActiveGhosts;
pub(super) use render_pass::GhostPass;
pub(super) use trail::Ribbon;
pub(crate) use trail_head::draw_trails;
