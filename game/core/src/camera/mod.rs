//! Where a follow camera goes.
//!
//! A [`Rig`] runs these stages each tick, a file each:
//!
//! | Stage | Decides |
//! |---|---|
//! | `tracker` | how the target moved, on which clock, and whether it teleported |
//! | `orbit`, `follow` | where the camera would be in an empty world |
//! | `prediction` | where the target is heading |
//! | `search`, `avoid`, `pacing` | which place on the arc to move to, and how fast |
//! | `clamp` | where the camera may really be |
//! | `aim`, `shake` | which way it looks |

mod aim;
mod arm;
mod avoid;
mod clamp;
mod ease;
mod follow;
mod orbit;
mod pacing;
mod prediction;
mod rig;
mod search;
mod shake;
mod surroundings;
mod survey;
#[cfg(test)]
mod tests;
mod tracker;
mod tuning;
mod vector;

pub use arm::Home;
pub use rig::{Rig, Viewpoint};
pub use surroundings::{NearestSurface, RodSweep, Surroundings, SweepHit};
pub use survey::{Survey, TriedPlace};
pub use tracker::{Mover, TargetPose};
pub use tuning::{Frame, Tuning};
