//! The player, in a real engine.

mod appearance;
mod jumping;
mod keys;
mod one_way;
mod riding;
mod rig;
mod walking;

use crate::support;
