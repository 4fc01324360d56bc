//! Where a moving platform is at a time, and what its motion does to a rider.
//!
//! A [`Plan`] holds the settings. A [`Route`] is built from it and is a pure function from time to
//! pose. A [`Playhead`] travels a route and obeys commands. A [`VelocityCarry`] gives a rider the
//! [`DeckMotion`], and a [`PositionCarry`] does so for a rider that has no velocity to add to.

mod bookmark;
mod facing;
mod go_to_trip;
mod motion;
mod noise_filter;
mod path;
mod plan;
mod playhead;
mod position_carry;
mod ramp;
mod route;
mod spline;
mod timetable;
mod velocity_carry;

pub use bookmark::Bookmark;
pub use motion::DeckMotion;
pub use plan::{Ending, Plan, PlanWaypoint, TurnRule};
pub use playhead::{Milestone, Playhead};
pub use position_carry::PositionCarry;
pub use route::Route;
pub use velocity_carry::{Rider, VelocityCarry};
