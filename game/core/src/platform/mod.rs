//! Where a moving platform is at a time, and what its motion does to a rider.
//!
//! A [`Plan`] holds the settings. A [`Route`] is built from it and is a pure function from time to
//! pose. A [`Playhead`] travels a route and obeys commands. A [`Carry`] lends a rider the deck's
//! [`Motion`], and a [`Tow`] does so for a rider that has no velocity to add to.

mod carry;
mod errand;
mod facing;
mod motion;
mod path;
mod plan;
mod playhead;
mod ramp;
mod route;
mod spline;
mod timetable;
mod tow;

pub use carry::{Carry, Rider};
pub use motion::Motion;
pub use plan::{Ending, Facing, Plan, Stop};
pub use playhead::{Bookmark, Milestone, Playhead};
pub use route::Route;
pub use tow::Tow;
