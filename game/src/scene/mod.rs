//! The one place that works around the engine: true world poses, casts and message plumbing.

mod cast;
mod hierarchy;
mod messages;
mod pose;

pub(crate) use cast::{cast_ray, cast_shape, Hit};
pub(crate) use hierarchy::is_within;
pub(crate) use messages::{allow_unheard, announce, is_late_update, request_late_update};
pub(crate) use pose::{set_world_pose, world_matrix, world_pose};
