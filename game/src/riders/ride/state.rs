//! The states of a ride.

use crate::riders::{carrier::Surface, flight::Flight, registry::CarriedBy};
use fyrox::{core::pool::Handle, scene::node::Node};

#[derive(Clone, Copy, Debug)]
pub(super) enum RideState {
    /// Not yet known to stand on a deck.
    Boarding,
    Aboard(Aboard),
    /// It has jumped or fallen from a carrier, and still has the velocity that it left with.
    Airborne(CarrierLink, Flight),
    Ended,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CarrierLink {
    pub carrier: Handle<Node>,
    /// As the ride last read it.
    pub surface: Surface,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Aboard {
    pub link: CarrierLink,
    /// One on a deck, two on a rider that is on a deck.
    pub level: u8,
    /// The rider stands on firm ground as well, which holds it unless the deck rises.
    pub shares_ground: bool,
    pub steps_out_of_touch: u8,
}

impl RideState {
    pub fn aboard(&self) -> Option<&Aboard> {
        match self {
            Self::Aboard(aboard) => Some(aboard),
            _ => None,
        }
    }

    pub fn carried_by(&self) -> Option<CarriedBy> {
        self.aboard().map(|aboard| CarriedBy {
            carrier: aboard.link.carrier,
            level: aboard.level,
        })
    }

    pub fn link(&self) -> Option<CarrierLink> {
        match *self {
            Self::Aboard(Aboard { link, .. }) | Self::Airborne(link, _) => Some(link),
            Self::Boarding | Self::Ended => None,
        }
    }

    pub fn link_mut(&mut self) -> Option<&mut CarrierLink> {
        match self {
            Self::Aboard(Aboard { link, .. }) | Self::Airborne(link, _) => Some(link),
            Self::Boarding | Self::Ended => None,
        }
    }
}
