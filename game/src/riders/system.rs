//! Finds and carries the riders of all a scene's carriers.
//!
//! There is one for the scene, because a rider must be carried once however many decks it touches.

use super::{
    candidates::{find_touching, Candidates, NEW_STEPS},
    carrier::{RiderChange, Surface},
    context::RideContext,
    registry::Registry,
    ride::Ride,
    start::{preview_if_ridden, PlacedBodies},
};
use crate::{
    engine::{create_bodies_early, Dimension, PhysicsPreview},
    world::World,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// In each tick, call [`Self::find_riders`] and [`Self::pre_move`] before the game's code, and
/// [`Self::carry`] after it. Call [`Self::set_surfaces`] before each, if a surface may have changed.
#[derive(Debug, Default)]
pub(crate) struct Riders {
    registry: Registry,
    candidates: Candidates,
    rides: Vec<Ride>,
    /// Riders that the game wants off.
    ending: Vec<Handle<Node>>,
    /// Stands in for physics under the scene's first riders, until every collider has had a step.
    preview: Option<PhysicsPreview>,
    /// This tick follows the first step, and is the last that needs the preview.
    is_preview_ending: bool,
}

impl Riders {
    /// Adds a carrier, or gives it other decks. Whatever is just above them boards.
    pub fn set_decks(&mut self, carrier: Handle<Node>, decks: Vec<Handle<Node>>) {
        self.registry.set_decks(carrier, decks);
    }

    pub fn remove_carrier(&mut self, carrier: Handle<Node>) {
        self.registry.remove_carrier(carrier);
    }

    /// `surface_of` gives `None` for a carrier that is disabled or gone.
    pub fn set_surfaces(&mut self, surface_of: impl Fn(Handle<Node>) -> Option<Surface>) {
        self.registry.set_surfaces(surface_of);
    }

    /// In the order of their handles.
    pub fn carriers(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.registry.carriers()
    }

    pub fn has_decks(&self) -> bool {
        self.registry.decks().next().is_some()
    }

    /// Each rider, with the carrier that it is on or in mid-jump from.
    pub fn rides(&self) -> impl Iterator<Item = (Handle<Node>, Handle<Node>)> + '_ {
        let rides = self.rides.iter();
        rides.filter_map(|ride| Some((ride.node(), ride.carrier()?)))
    }

    /// The carrier that a body rides on, or is a deck of.
    pub fn carrier_of(&self, body: Handle<Node>) -> Option<Handle<Node>> {
        self.registry.carrier_of(body)
    }

    pub fn has_riders(&self) -> bool {
        !self.rides.is_empty()
    }

    /// What a body had from a deck in the last step, and does not show in its velocity.
    pub fn carried_velocity(&self, body: Handle<Node>) -> Vector3<f32> {
        let ride = self.rides.iter().find(|ride| ride.node() == body);
        ride.map_or(Vector3::zeros(), Ride::hidden_velocity)
    }

    /// Whether [`Self::pre_move`] has work to do, for which it needs this tick's surfaces.
    pub fn has_position_riders(&self) -> bool {
        self.rides.iter().any(Ride::is_carried_by_position)
    }

    /// The carriers whose riders seem to have been teleported between ticks. If a carrier was too,
    /// its surface must say so before [`Self::find_riders`], or the ride ends.
    pub fn carriers_of_teleported(&self, graph: &Graph, world: &World) -> Vec<Handle<Node>> {
        let teleported = (self.rides.iter()).filter(|ride| ride.was_teleported(graph, world));
        teleported.filter_map(Ride::carrier).collect()
    }

    /// Ends a body's ride before the next step. It keeps none of the deck's velocity.
    pub fn end_ride(&mut self, rider: Handle<Node>) {
        self.ending.push(rider);
    }

    /// Who has boarded and left since the last call, in order.
    pub fn take_changes(&mut self) -> Vec<RiderChange> {
        std::mem::take(&mut self.registry.changes)
    }

    /// The bodies that were placed on `carriers`, which are about to go to their start.
    pub fn find_placed(
        &mut self,
        graph: &mut Graph,
        world: &World,
        carriers: &[Handle<Node>],
    ) -> PlacedBodies {
        let mut preview = PhysicsPreview::default();
        if !preview_if_ridden(&mut preview, graph, world, &self.registry) {
            return PlacedBodies::default();
        }
        self.preview.insert(preview).lend(graph, |graph| {
            PlacedBodies::find(graph, world, &mut self.registry, carriers)
        })
    }

    /// Sees who stands on what after the last step, and leaves each rider its own velocity.
    pub fn find_riders(&mut self, graph: &mut Graph, world: &World) {
        if self.is_preview_ending {
            self.preview = None;
        }
        self.is_preview_ending = has_stepped(world);
        let Some(mut preview) = self.preview.take_if(|_| self.is_preview_ending) else {
            return self.follow_step(graph, world);
        };
        preview.update(graph, |_| true);
        // A preview would swallow the teleport of a rider that has gone along with its deck.
        if self.carriers_of_teleported(graph, world).is_empty() {
            preview.lend(graph, |graph| self.follow_step(graph, world));
        } else {
            self.follow_step(graph, world);
        }
        self.preview = Some(preview);
    }

    fn follow_step(&mut self, graph: &mut Graph, world: &World) {
        let steps = u8::from(has_stepped(world));
        self.registry.age_carriers(steps);
        self.candidates.update(graph, world, &self.registry, steps);

        let context = &mut RideContext::new(graph, world, &mut self.registry);
        find_touching(context);
        for_each(&mut self.rides, |ride| ride.follow_step(context));
        // Each new rider may turn up more, stacked on it.
        loop {
            let known = self.rides.len();
            self.candidates.find_hovering(context);
            while let Some(body) = context.newcomers.pop() {
                self.rides.extend(Ride::board(context, body));
            }
            if self.rides.len() == known {
                break;
            }
        }
    }

    /// In place of [`Self::find_riders`] for the scene's first decks, which set off at once,
    /// although physics has yet to create them.
    pub fn find_first_riders(&mut self, graph: &mut Graph, world: &World) {
        let mut preview = self.preview.take().unwrap_or_default();
        if preview_if_ridden(&mut preview, graph, world, &self.registry) {
            preview.lend(graph, |graph| self.follow_step(graph, world));
            self.preview = Some(preview);
        } else {
            self.follow_step(graph, world);
        }
        let riders = self.rides.iter().map(Ride::node);
        create_bodies_early(graph, self.registry.decks().chain(riders));
        // Nothing is new after this, so a deck takes no idle body that it then passes under.
        self.candidates.settle_kinematic();
        self.registry.age_carriers(NEW_STEPS);
    }

    /// Shows the game's code each position-based rider where its deck will take it.
    pub fn pre_move(&mut self, graph: &mut Graph, world: &World) {
        let context = &mut RideContext::new(graph, world, &mut self.registry);
        context.preview = self.preview.as_ref();
        for_each(&mut self.rides, |ride| ride.pre_move(context));
    }

    /// Adds each deck's motion to whatever the game's code has asked of its riders.
    pub fn carry(&mut self, graph: &mut Graph, world: &World) {
        let context = &mut RideContext::new(graph, world, &mut self.registry);
        context.preview = self.preview.as_ref();
        let ending = std::mem::take(&mut self.ending);
        for_each(&mut self.rides, |ride| {
            ride.carry(context, ending.contains(&ride.node()));
        });
    }
}

fn has_stepped(world: &World) -> bool {
    Dimension::BOTH
        .iter()
        .any(|&it| world.clock.time(it).last_step.is_some())
}

/// Drops the rides that `act` ends.
fn for_each(rides: &mut Vec<Ride>, mut act: impl FnMut(&mut Ride)) {
    rides.retain_mut(|ride| {
        act(ride);
        !ride.has_ended()
    });
}
