//! The one place that works around the engine: true world poses, casts and message plumbing.

mod bodies;
mod cast;
mod hierarchy;
mod lines;
mod messages;
pub(crate) mod pose;
mod prime;
mod rotation;

pub(crate) use bodies::{Body, Contact, Physics, Primitive, Solid, Sweep, Touch};
pub(crate) use cast::{cast_ray, cast_shape};
pub(crate) use hierarchy::{is_within, lineage};
pub(crate) use lines::OwnLines;
pub(crate) use messages::{
    allow_unheard, announce, is_last_update, is_late_update, request_last_update,
    request_late_update,
};
pub(crate) use pose::{
    is_in_world_space, local_pose, pose_in_world, pose_under, set_world_pose, world_matrix,
    world_pose,
};
pub(crate) use prime::prime_physics;
pub(crate) use rotation::{angle_between, is_fragile, readable, Helm};
