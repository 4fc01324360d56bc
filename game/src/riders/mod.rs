//! Carries bodies on anything that is a [`Carrier`].

mod ground;
mod index;
mod joints;
mod position_rider;
mod ride;
mod start;
pub(crate) mod system;
mod velocity_rider;
