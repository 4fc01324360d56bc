//! Finds and carries the riders of all a scene's carriers.
//!
//! There is one for the scene, because a rider must be carried once however many decks it touches.

use super::{
    carrier::{Carrier, CarrierHandle, USUAL_HOVER},
    context::RideContext,
    ground::{GroundProbe, STANDING},
    index::BodyIndex,
    ride::Ride,
    rider_body::RiderBody,
    start,
};
use crate::{
    engine::{self, Dimension, Physics},
    world::{SceneSystem, SystemContext},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

/// When a carrier joins the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrival {
    /// With the first decks, for which physics is made ready at once.
    First,
    /// Later, so that the engine takes its usual time to create its colliders.
    Later,
}

/// Adds a carrier, or gives it other decks or another `hover`.
pub(crate) fn register<T: Carrier + ScriptTrait + Default>(
    graph: &mut Graph,
    node: Handle<Node>,
    decks: Vec<Handle<Node>>,
    hover: f32,
) -> Arrival {
    let is_primed = crate::world::with_system(graph, |system: &mut RiderSystem, _| {
        let handle = CarrierHandle::new::<T>(node);
        system.index.register(handle, decks, hover);
        system.is_primed
    });
    match is_primed {
        Some(true) => Arrival::Later,
        _ => Arrival::First,
    }
}

pub(crate) fn unregister(graph: &mut Graph, node: Handle<Node>) {
    crate::world::with_system(graph, |system: &mut RiderSystem, _| {
        system.index.unregister(node);
    });
}

/// Has [`Carrier::go_to_start`] called once every carrier has registered, and what was placed on
/// this one taken along.
pub(crate) fn request_start(graph: &mut Graph, node: Handle<Node>) {
    crate::world::with_system(graph, |system: &mut RiderSystem, _| {
        system.starting.push(node);
    });
}

/// Ends a body's ride before the next step. It keeps none of the deck's velocity.
pub(crate) fn end_ride(graph: &mut Graph, rider: Handle<Node>) {
    crate::world::with_system(graph, |system: &mut RiderSystem, _| {
        system.ending.push(rider);
    });
}

#[derive(Debug, Default)]
struct RiderSystem {
    index: BodyIndex,
    rides: Vec<Ride>,
    /// Carriers that are still where they were placed, and start elsewhere.
    starting: Vec<Handle<Node>>,
    /// Riders that the game wants off.
    ending: Vec<Handle<Node>>,
    is_primed: bool,
}

fn ride_context<'a>(index: &'a mut BodyIndex, context: &'a mut SystemContext) -> RideContext<'a> {
    RideContext {
        graph: &mut context.scene.graph,
        index,
        sender: context.sender,
        clock: context.clock,
        found: Vec::new(),
    }
}

impl SceneSystem for RiderSystem {
    fn before_scripts(&mut self, context: &mut SystemContext) {
        let context = &mut ride_context(&mut self.index, context);
        if !self.starting.is_empty() {
            start::go_to_start(context, &std::mem::take(&mut self.starting));
        }
        update_index(context);
        if !context.index.has_had_decks() {
            return;
        }
        let is_first = !std::mem::replace(&mut self.is_primed, true);
        if is_first {
            engine::prime_physics(context.graph);
        }
        find_touching(context);
        self.rides.retain_mut(|ride| ride.before_scripts(context));
        // Each new rider may turn up more, stacked on it.
        loop {
            let known = self.rides.len();
            find_hovering(context);
            while let Some(body) = context.found.pop() {
                self.rides.extend(Ride::board(context, body));
            }
            if self.rides.len() == known {
                break;
            }
        }
        if is_first {
            context.index.forget_what_is_new();
        }
        self.rides.retain_mut(|ride| ride.pre_move(context));
    }

    fn after_scripts(&mut self, context: &mut SystemContext) {
        let step_changed = context.step_changed;
        let context = &mut ride_context(&mut self.index, context);
        if step_changed {
            revise_all(context);
        }
        self.rides.retain_mut(|ride| ride.after_scripts(context));
    }

    fn after_messages(&mut self, context: &mut SystemContext) {
        let step_changed = context.step_changed;
        let context = &mut ride_context(&mut self.index, context);
        if step_changed {
            revise_all(context);
        }
        if revise_teleported(context) || step_changed {
            self.rides.retain_mut(|ride| ride.revise(context));
        }
        for rider in self.ending.drain(..) {
            if let Some(index) = self.rides.iter().position(|ride| ride.node() == rider) {
                self.rides.remove(index).stop(context);
            }
        }
    }
}

fn update_index(context: &mut RideContext) {
    let stepped = Dimension::BOTH.map(|it| context.time(it).last_step.is_some());
    context.index.age(context.graph, stepped != [false; 2]);
    context.index.update(context.graph);
    for handle in context.index.take_outdated() {
        let mut found = None;
        context.change(handle, |carrier, context| {
            let hover = carrier.surface().map(|surface| surface.rules.hover);
            found = hover.map(|hover| (carrier.find_decks(context), hover));
        });
        if let Some((decks, hover)) = found {
            context.index.register(handle, decks, hover);
        }
    }
    context.index.follow_decks(context.graph);
}

/// Finds the bodies that touch the top of a deck and are not yet riding.
fn find_touching(context: &mut RideContext) {
    let (graph, index) = (&*context.graph, &*context.index);
    let mut look_at = |physics: &'static dyn Physics, collider| {
        physics.contacts(graph, collider, &mut |contact| {
            let is_on_top = || -contact.normal.dot(&physics.up(graph)) > STANDING;
            if !index.knows(contact.body) && is_on_top() {
                context.found.push(contact.body);
            }
        });
    };
    match index.touched_deck_colliders(graph) {
        Some(touched) => touched
            .into_iter()
            .for_each(|(physics, it)| look_at(physics, it)),
        None => (index.deck_colliders().iter()).for_each(|it| look_at(it.physics, it.collider)),
    }
}

/// The same for those that make no contact, but are just above a deck or a rider.
fn find_hovering(context: &mut RideContext) {
    let (graph, index) = (&*context.graph, &*context.index);
    let reach = index.highest_hover();
    let mut look_under = |(node, physics), accepts: &dyn Fn(Handle<Node>) -> bool| {
        let is_enabled = || {
            graph
                .try_get_node(node)
                .is_ok_and(|it| it.is_globally_enabled())
        };
        if !index.knows(node) && is_enabled() {
            let body = RiderBody::new(graph, node, physics);
            let probe = GroundProbe::new(body, Vector3::zeros(), reach);
            let is_above = probe.underfoot(graph, accepts).is_some();
            context.found.extend(is_above.then_some(node));
        }
    };
    for body in index.candidates.active(reach > USUAL_HOVER) {
        look_under(body, &|other| index.carried_by(other).is_some());
    }
    // What is on a deck when that appears was placed there, however idle.
    if index.has_new_carriers() {
        for body in index.candidates.idle() {
            look_under(body, &|other| index.has_new_carrier(other));
        }
    }
}

fn revise_all(context: &mut RideContext) {
    for handle in context.index.carriers().collect::<Vec<_>>() {
        context.change(handle, |carrier, context| carrier.revise_motion(context));
    }
}

/// A deck that the game has teleported since its carrier's update would be ordered straight back.
/// Returns whether any has been moved.
fn revise_teleported(context: &mut RideContext) -> bool {
    // Asking every carrier in every tick would cost too much.
    if !context.index.has_any_deck_leapt(context.graph) {
        return false;
    }
    let graph = &*context.graph;
    let is_moved = |it: &CarrierHandle| {
        it.get(graph)
            .is_some_and(|carrier| carrier.may_have_moved(graph))
    };
    let moved: Vec<CarrierHandle> = context.index.carriers().filter(is_moved).collect();
    for &handle in &moved {
        context.change(handle, |carrier, context| carrier.revise_motion(context));
    }
    !moved.is_empty()
}
