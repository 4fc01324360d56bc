//! Every constant that shapes how the camera feels, a file for each stage. Each comment begins with
//! the unit. Tolerances against rounding and limits on iteration stay beside their loops.
//!
//! After a change, run the camera's benchmark: these values were chosen together.

mod avoidance;
mod cost;
mod framing;
mod output;
mod shots;
mod target;

pub(super) use self::{avoidance::*, cost::*, framing::*, output::*, shots::*, target::*};
