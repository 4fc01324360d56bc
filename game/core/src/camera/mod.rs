//! Where a follow camera goes.
//!
//! A [`Rig`] runs these stages each tick:
//!
//! | Stage | Decides |
//! |---|---|
//! | `zones`, `shot` | which shots are in use, and how far each has taken over |
//! | `group`, `tracker` | how the target moved, on which clock, and whether it teleported |
//! | `slack`, `height_hold` | how much of that move is followed |
//! | `following` | the view of the shots that follow, by the stages below |
//! | `fixed`, `detour` | the view of fixed shots, and the way to and from them |
//! | `confine`, `shake`, `pixels` | the last small moves |
//!
//! | Stage of `following` | Decides |
//! |---|---|
//! | `orbit`, and `follow` or `slide` | where the camera would be in an empty world |
//! | `shoulder`, `clearance` | which point is watched, and how much room there is at it |
//! | `prediction` | where the target is heading |
//! | `cost`, `plan`, `avoid` | which place on the arc to move to, and how fast |
//! | `length` | how far out the camera is |
//! | `steering`, `clamp`, `escape` | where it may really be |
//! | `aim` | which way it looks |
//!
//! `sweep`, `bounds` and `mesh` are the geometry that a [`Surroundings`] is made of.

mod aim;
mod arm;
mod avoid;
mod bounds;
mod clamp;
mod clearance;
mod confine;
mod cost;
mod detour;
mod ease;
mod escape;
mod fixed;
mod follow;
mod following;
mod group;
mod height_hold;
mod length;
mod lens;
mod mesh;
mod orbit;
mod pixels;
mod plan;
mod prediction;
mod rig;
mod shake;
mod shot;
mod shoulder;
mod slack;
mod slide;
mod steering;
mod surroundings;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod tracker;
mod tuning;
mod vector;
mod zones;

pub use arm::Home;
pub use bounds::{Bounds, SweepBounds};
pub use group::Group;
pub use lens::Lens;
pub use mesh::TriangleMesh;
pub use rig::{Rig, Viewpoint};
pub use shot::{FixedView, Shot, ShotStack};
pub use surroundings::Surroundings;
pub use survey::{Survey, TriedPlace};
pub use sweep::{NearestSurface, RodSweep, SweepHit};
pub use tracker::{Mover, TargetPose};
pub use tuning::{Fit, Frame, Remedy, Tracking, Tuning};
pub use vector::yaw_of;
pub use zones::{ZoneChoice, ZoneReading};
