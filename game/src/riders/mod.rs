//! Carries bodies on moving decks.
//!
//! Calls go one way. The owner of [`Riders`] tells it of each carrier's decks and [`Surface`], runs
//! its phases, and collects who has boarded and left.

mod candidates;
mod carrier;
mod child_bodies;
mod context;
mod flight;
mod ground;
mod position_rider;
mod registry;
mod ride;
mod rider_body;
mod start;
mod system;
mod velocity_rider;
mod walls;

pub(crate) use carrier::{KeptVelocity, RiderChange, RiderRules, Surface, USUAL_HOVER};
pub(crate) use system::Riders;
