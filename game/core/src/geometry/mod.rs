//! Collision queries: sweeps and nearest points, against convex shapes and triangle meshes.

mod aabb;
mod collision_world;
mod convex;
mod mesh;
mod sweep;
mod sweep_dop;
mod vector;

pub use aabb::{aabb_around, Aabb};
pub use collision_world::CollisionWorld;
pub(crate) use collision_world::{free_fraction, has_line_of_sight, push_clear, slide_sphere};
pub use convex::{middle_extent, ConvexShape};
pub use mesh::{MeshBuilder, TriangleMesh};
pub use sweep::{CapsuleSweep, NearestSurface, SweepHit};
pub(crate) use vector::{look_rotation, Rotation, Vec2, Vec3};
pub use vector::{yaw_of, yaw_rotation};
