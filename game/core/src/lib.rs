//! The engine-free half of motionkit: plain values in, decisions out.
//!
//! [`ghost`] is for any program that reads ghosts. The hidden modules are the workings of
//! the `motionkit` crate, which is released in step with this one; only what it re-exports is stable.

#[doc(hidden)]
pub mod blend;
#[doc(hidden)]
pub mod camera;
#[doc(hidden)]
pub mod geometry;
pub mod ghost;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod playback;
#[doc(hidden)]
pub mod player;
mod pose;
#[doc(hidden)]
pub mod race;
#[doc(hidden)]
pub mod saves;
#[doc(hidden)]
pub mod teleport;

pub use pose::Pose;
