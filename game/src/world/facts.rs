//! What is known about a scene, and how a script asks for it.

use super::{
    bodies::BodyIndex,
    clock::Clock,
    origin::{Origin, OriginFinder},
    placement::Placements,
    teleports::Teleports,
};
use crate::engine::Phase;
use fyrox::scene::graph::Graph;

/// The facts that a scene's scripts share. [`World::of`] finds it.
#[derive(Debug, Default)]
pub(crate) struct World {
    pub clock: Clock,
    pub bodies: BodyIndex,
    pub teleports: Teleports,
    pub(super) origin_finder: OriginFinder,
    pub(super) placements: Placements,
}

impl World {
    pub(crate) fn origin(&self) -> Origin {
        self.origin_finder.origin()
    }

    pub(super) fn begin_tick(&mut self, graph: &mut Graph, dt: f32) {
        // First, since taking a new witness may drop one that has just seen a shift.
        self.origin_finder.look(graph, None, dt);
        self.bodies.review_slice(graph, &mut self.origin_finder);
        self.read_events(graph);
        self.teleports.forget_deleted(graph);
        self.clock.begin_tick(graph, &self.bodies, dt);
    }

    pub(super) fn begin_phase(&mut self, graph: &mut Graph, phase: Phase, dt: f32) {
        self.origin_finder.look(graph, Some(phase), dt);
        self.read_events(graph);
        if phase == Phase::AfterMessages {
            self.placements.settle();
        }
    }

    pub(super) fn read_events(&mut self, graph: &mut Graph) {
        self.bodies.read_events(graph, &mut self.origin_finder);
        let origin = self.origin();
        self.placements.follow_game(graph, 0.0, origin);
        for body in self.bodies.changed.drain(..) {
            self.placements.note(graph, body, origin);
        }
    }
}
