//! Where a follow camera goes.
//!
//! A [`Rig`] runs these stages each tick, a file each:
//!
//! | Stage | Decides |
//! |---|---|
//! | `tracker` | how the target moved, on which clock, and whether it teleported |
//! | `orbit`, `follow` | where the camera would be in an empty world |
//! | `outlook` | where the target is heading |
//! | `search`, `avoid`, `pacing` | which place on the arc to move to, and how fast |
//! | `guard` | where the camera may really be |
//! | `aim`, `shake` | which way it looks |

mod aim;
mod arm;
mod avoid;
mod ease;
mod follow;
mod guard;
mod orbit;
mod outlook;
mod pacing;
mod rig;
mod search;
mod shake;
mod surroundings;
mod survey;
#[cfg(test)]
mod tests;
mod tracker;
mod tuning;

pub use arm::Home;
pub use rig::{Rig, View};
pub use surroundings::{Contact, Hit, Surroundings, Sweep};
pub use survey::{Survey, TriedPlace};
pub use tracker::{Mover, Subject};
pub use tuning::{Frame, Tuning};

type Vec3 = nalgebra::Vector3<f32>;
