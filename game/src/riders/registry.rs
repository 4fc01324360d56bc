//! Which bodies are decks, and which ride on what.

use super::{
    candidates::NEW_STEPS,
    carrier::{RiderChange, Surface, USUAL_HOVER},
};
use crate::{
    engine::lineage,
    world::{is_carrier, is_free_body, is_moving_body},
};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    scene::{graph::Graph, node::Node},
};
use std::collections::BTreeMap;

/// The carrier that a body is a deck of, or rides on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CarriedBy {
    pub carrier: Handle<Node>,
    /// Zero for a deck, one for a rider on a deck, two for a rider on that rider.
    pub level: u8,
}

#[derive(Debug)]
struct Carrier {
    decks: Vec<Handle<Node>>,
    /// `None` while the carrier is disabled.
    surface: Option<Surface>,
    /// Counts down the steps for which its decks have just appeared.
    new_steps: u8,
}

#[derive(Debug, Default)]
pub(super) struct Registry {
    carriers: BTreeMap<Handle<Node>, Carrier>,
    /// Decks and riders. `None` for a rider that is in the air.
    bodies: FxHashMap<Handle<Node>, Option<CarriedBy>>,
    /// Riders that stand on nothing, and ride because they are joined to one that does.
    hanging: FxHashSet<Handle<Node>>,
    highest_hover: f32,
    pub changes: Vec<RiderChange>,
}

impl Registry {
    pub fn set_decks(&mut self, carrier: Handle<Node>, decks: Vec<Handle<Node>>) {
        let surface = self.surface(carrier);
        self.remove_carrier(carrier);
        let carried_by = Some(CarriedBy { carrier, level: 0 });
        self.bodies
            .extend(decks.iter().map(|&deck| (deck, carried_by)));
        let entry = Carrier {
            decks,
            surface,
            new_steps: NEW_STEPS,
        };
        self.carriers.insert(carrier, entry);
    }

    pub fn remove_carrier(&mut self, carrier: Handle<Node>) {
        let decks = self.carriers.remove(&carrier).map(|old| old.decks);
        for deck in decks.unwrap_or_default() {
            // Another carrier may have taken the deck over.
            if self.carried_by(deck) == Some(CarriedBy { carrier, level: 0 }) {
                self.bodies.remove(&deck);
            }
        }
    }

    pub fn set_surfaces(&mut self, surface_of: impl Fn(Handle<Node>) -> Option<Surface>) {
        self.highest_hover = USUAL_HOVER;
        for (&node, carrier) in &mut self.carriers {
            carrier.surface = surface_of(node);
            let hover = carrier.surface.map_or(0.0, |it| it.rules.hover);
            self.highest_hover = self.highest_hover.max(hover);
        }
    }

    pub fn carriers(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.carriers.keys().copied()
    }

    pub fn surface(&self, carrier: Handle<Node>) -> Option<Surface> {
        self.carriers.get(&carrier)?.surface
    }

    pub fn decks(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.carriers.values().flat_map(|it| &it.decks).copied()
    }

    /// Metres below a body within which some deck may carry it.
    pub fn highest_hover(&self) -> f32 {
        self.highest_hover
    }

    pub fn has_new_carriers(&self) -> bool {
        self.carriers.values().any(|it| it.new_steps > 0)
    }

    pub fn has_new_carrier(&self, body: Handle<Node>) -> bool {
        let carrier = self.carrier_of(body).and_then(|it| self.carriers.get(&it));
        carrier.is_some_and(|it| it.new_steps > 0)
    }

    pub fn age_carriers(&mut self, steps: u8) {
        for carrier in self.carriers.values_mut() {
            carrier.new_steps = carrier.new_steps.saturating_sub(steps);
        }
    }

    pub fn carried_by(&self, body: Handle<Node>) -> Option<CarriedBy> {
        self.bodies.get(&body).copied().flatten()
    }

    pub fn carrier_of(&self, body: Handle<Node>) -> Option<Handle<Node>> {
        self.carried_by(body).map(|it| it.carrier)
    }

    /// Whether the body is a deck or a rider, even one that is in the air.
    pub fn contains(&self, body: Handle<Node>) -> bool {
        self.bodies.contains_key(&body)
    }

    /// False for a body that is disabled, or that moves with a carrier or a rider above it.
    pub fn can_ride(&self, graph: &Graph, body: &Node) -> bool {
        let takes_it_along = |above: &Node| {
            is_carrier(above) || (self.contains(above.handle()) && is_moving_body(above))
        };
        body.is_globally_enabled()
            && is_free_body(graph, body)
            && !lineage(graph, body.parent()).any(takes_it_along)
    }

    pub fn set_rider(&mut self, rider: Handle<Node>, carried_by: Option<CarriedBy>) {
        if !self.is_deck(rider) {
            self.bodies.insert(rider, carried_by);
        }
    }

    pub fn remove_rider(&mut self, rider: Handle<Node>) {
        if !self.is_deck(rider) {
            self.bodies.remove(&rider);
            self.hanging.remove(&rider);
        }
    }

    pub fn is_hanging(&self, rider: Handle<Node>) -> bool {
        self.hanging.contains(&rider)
    }

    pub fn set_hanging(&mut self, rider: Handle<Node>, is_hanging: bool) {
        if is_hanging {
            self.hanging.insert(rider);
        } else {
            self.hanging.remove(&rider);
        }
    }

    pub fn is_deck(&self, body: Handle<Node>) -> bool {
        self.carried_by(body).is_some_and(|it| it.level == 0)
    }
}
