//! Where a follow camera goes.
//!
//! A [`Rig`] runs these stages each tick:
//!
//! | Stage | Decides |
//! |---|---|
//! | `tracker` | how the target moved, on which clock, and whether it teleported |
//! | `orbit`, `follow` | where the camera would be in an empty world |
//! | `shoulder`, `clearance` | which point is watched, and how much room there is at it |
//! | `prediction` | where the target is heading |
//! | `cost`, `plan`, `avoid` | which place on the arc to move to, and how fast |
//! | `length` | how far out the camera is |
//! | `clamp`, `escape` | where it may really be |
//! | `aim`, `shake` | which way it looks |
//!
//! `sweep`, `bounds` and `mesh` are the geometry that a [`Surroundings`] is made of.

mod aim;
mod arm;
mod avoid;
mod bounds;
mod clamp;
mod clearance;
mod cost;
mod ease;
mod escape;
mod follow;
mod length;
mod mesh;
mod orbit;
mod plan;
mod prediction;
mod rig;
mod shake;
mod shoulder;
mod surroundings;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod tracker;
mod tuning;
mod vector;

pub use arm::Home;
pub use bounds::{Bounds, SweepBounds};
pub use mesh::TriangleMesh;
pub use rig::{Rig, Viewpoint};
pub use surroundings::Surroundings;
pub use survey::{Survey, TriedPlace};
pub use sweep::{NearestSurface, RodSweep, SweepHit};
pub use tracker::{Mover, TargetPose};
pub use tuning::{Frame, Remedy, Tuning};
