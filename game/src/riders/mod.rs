//! Carries bodies on any script that is a [`Carrier`].

mod candidates;
mod carrier;
mod child_bodies;
mod context;
mod ground;
mod index;
mod joints;
mod link;
mod position_rider;
mod ride;
mod rider_body;
mod start;
mod system;
mod velocity_rider;
mod walls;

pub(crate) use carrier::{Carrier, CarrierContext, KeptVelocity, RiderRules, Surface, USUAL_HOVER};
pub(crate) use system::{end_ride, register, request_start, unregister, Arrival};
