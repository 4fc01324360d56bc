//! The player, in a real engine.

mod appearance;
mod jumping;
mod keys;
mod riding;
mod rig;
mod walking;

use crate::support;
