//! The scene's colliders, as the rig's collision world.

mod convex;
mod engine_casts;
mod filter;
mod mesh_copies;
mod nearby;
mod obstacle;

pub(super) use filter::ObstacleFilter;
pub(super) use mesh_copies::MeshCopies;
pub(super) use nearby::{NearObstacles, Obstacles};
