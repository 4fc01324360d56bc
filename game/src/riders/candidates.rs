//! Finds the bodies that may be about to board: those that touch a deck, or are just above one.

use super::{
    carrier::USUAL_HOVER,
    context::RideContext,
    ground::{GroundProbe, MIN_GROUND_COSINE},
    registry::Registry,
    rider_body::{is_kinematic, RiderBody},
};
use crate::{
    engine::{world_position, Physics, Primitive},
    world::{Origin, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::teleport::is_teleport;

/// A body counts as having just appeared or moved for this many steps. A deck that appeared with it
/// has its colliders by then.
pub(super) const NEW_STEPS: u8 = 3;
/// Metres. A body that only goes up and down, as a door does, must come this near to board.
const TOUCHING: f32 = 0.01;
/// A move is a walk if at least this share of it is sideways.
const SIDEWAYS: f32 = 0.1;

#[derive(Debug)]
struct Candidate {
    physics: &'static dyn Physics,
    is_kinematic: bool,
    /// Count down the steps since the body was placed, and since it moved by itself.
    placed_steps: u8,
    moved_steps: u8,
    /// These two are kept only for a kinematic body.
    position: Vector3<f32>,
    has_walked: bool,
}

impl Candidate {
    fn follow(&mut self, graph: &Graph, node: &Node, has_origin_shifted: bool, dt: f32) {
        let position = world_position(graph, node.handle());
        let step = position - std::mem::replace(&mut self.position, position);
        if has_origin_shifted {
            return;
        }
        let has_moved = step != Vector3::zeros();
        if !node.is_globally_enabled() || (has_moved && is_teleport(step, &[], dt)) {
            self.placed_steps = NEW_STEPS;
        } else if has_moved {
            self.moved_steps = NEW_STEPS;
            let sideways = step.cross(&self.physics.up(graph)).norm();
            self.has_walked |= sideways > SIDEWAYS * step.norm();
        }
    }

    /// How far above a deck it may board from, if it may without a contact. An idle body may not:
    /// a door stays when a ferry passes under it.
    fn reach(&self, graph: &Graph, node: Handle<Node>, hover: f32) -> Option<f32> {
        let is_round = |shape| matches!(shape, Some(Primitive::Capsule { .. }));
        let is_character =
            || self.has_walked || (self.physics.solids(graph, node)).any(|it| is_round(it.shape));
        if self.placed_steps > 0 || (!self.is_kinematic && hover > USUAL_HOVER) {
            Some(hover)
        } else if self.moved_steps == 0 {
            None
        } else if is_character() {
            Some(hover)
        } else {
            Some(TOUCHING)
        }
    }
}

/// Physics reports no contact for a body that hovers, nor between two kinematic bodies.
#[derive(Debug, Default)]
pub(super) struct Candidates {
    bodies: FxHashMap<Handle<Node>, Candidate>,
    origin: Origin,
}

impl Candidates {
    /// Sees which bodies have appeared or moved. Physics has taken `steps` since the last call.
    pub fn update(&mut self, graph: &Graph, world: &World, registry: &Registry, steps: u8) {
        let has_origin_shifted = self.origin.catch_up(world.origin()) != Vector3::zeros();
        let mut count = 0;
        for handle in world.bodies.moving().filter(|&it| !registry.is_deck(it)) {
            let node = graph.try_get_node(handle).ok();
            let Some((node, (physics, body))) = node.zip(node.and_then(<dyn Physics>::of)) else {
                continue;
            };
            count += 1;
            let is_kinematic = is_kinematic(body.kind);
            let known = self.bodies.get_mut(&handle);
            let Some(known) = known.filter(|it| it.is_kinematic == is_kinematic) else {
                let new = Candidate {
                    physics,
                    is_kinematic,
                    placed_steps: NEW_STEPS,
                    moved_steps: 0,
                    position: world_position(graph, node.handle()),
                    has_walked: false,
                };
                self.bodies.insert(handle, new);
                continue;
            };
            known.placed_steps = known.placed_steps.saturating_sub(steps);
            known.moved_steps = known.moved_steps.saturating_sub(steps);
            if is_kinematic {
                let dt = world.clock.time(physics.dimension()).orders.step;
                known.follow(graph, node, has_origin_shifted, dt);
            }
        }
        if self.bodies.len() > count {
            let is_candidate = |node| world.bodies.is_moving(node) && !registry.is_deck(node);
            self.bodies.retain(|&node, _| is_candidate(node));
        }
    }

    /// For when every collider was ready, so that one look under each body was enough.
    pub fn settle_kinematic(&mut self) {
        for candidate in self.bodies.values_mut().filter(|it| it.is_kinematic) {
            candidate.placed_steps = 0;
        }
    }

    /// Adds those that are just above a deck or a rider to the context's newcomers.
    pub fn find_hovering(&self, context: &mut RideContext) {
        let graph = &*context.graph;
        let registry = &*context.registry;
        let hover = registry.highest_hover();
        let has_new_carriers = registry.has_new_carriers();
        for (&node, candidate) in &self.bodies {
            let is_above = |reach: f32, accepts: &dyn Fn(Handle<Node>) -> bool| {
                let can_ride = |body: &Node| registry.can_ride(graph, body);
                let body = RiderBody::new(graph, node, candidate.physics);
                let probe = GroundProbe::new(body, Vector3::zeros(), reach);
                !registry.contains(node)
                    && graph.try_get_node(node).is_ok_and(can_ride)
                    && probe.underfoot(graph, accepts).is_some()
            };
            let is_found = match candidate.reach(graph, node, hover) {
                Some(reach) => is_above(reach, &|other| registry.carried_by(other).is_some()),
                // What is on a deck when that appears was placed there, however idle.
                None if has_new_carriers && candidate.is_kinematic => {
                    is_above(hover, &|other| registry.has_new_carrier(other))
                }
                None => false,
            };
            if is_found {
                context.newcomers.push(node);
            }
        }
    }
}

/// Adds the bodies that touch the top of a deck to the context's newcomers.
pub(super) fn find_touching(context: &mut RideContext) {
    let graph = &*context.graph;
    let registry = &*context.registry;
    for deck in registry.decks() {
        let Some((physics, _)) = graph.try_get_node(deck).ok().and_then(<dyn Physics>::of) else {
            continue;
        };
        for &collider in graph[deck].children() {
            physics.contacts(graph, collider, &mut |contact| {
                let is_on_top = -contact.normal.dot(&physics.up(graph)) > MIN_GROUND_COSINE;
                if is_on_top && !registry.contains(contact.body) {
                    context.newcomers.push(contact.body);
                }
            });
        }
    }
}
