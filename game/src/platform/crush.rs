//! Looks ahead for a body that the platform would crush.

use super::deck::Deck;
use crate::engine::{self, Physics, Sweep, Touch};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::platform::{DeckMotion, Milestone, Playhead, Route};
use std::cell::RefCell;

/// Metres by which swept shapes are shrunk, to miss the floor that they slide on.
const SKIN: f32 = 0.02;
/// Metres that are left free. It also makes up for the skin on a slanted hit.
const MARGIN: f32 = 0.01;
/// A surface that meets a push less squarely than this cosine deflects it instead of stopping it.
const HEAD_ON: f32 = 0.7;
/// The most bodies that one look ahead examines.
const MOST_BODIES: usize = 32;

/// The motion that `dt` more seconds would make of `still`. `None` for a rest or a jump.
pub(super) fn trial_motion(
    mut playhead: Playhead,
    route: &Route,
    still: &DeckMotion,
    dt: f32,
) -> Option<DeckMotion> {
    let mut jumps = false;
    playhead.advance(route, dt, |passed| jumps |= passed == Milestone::Jumped);
    let to = playhead.pose(route);
    Some(DeckMotion { to, ..*still }).filter(|motion| motion.moves() && !jumps)
}

/// The body that `motion` would press against something solid, if there is one.
pub(super) fn victim(graph: &Graph, deck: &Deck, motion: &DeckMotion) -> Option<Handle<Node>> {
    deck.parts().find_map(|part| {
        let search = CrushSearch {
            graph,
            physics: part.physics,
            seen: RefCell::new(deck.parts().map(|part| part.body).collect()),
        };
        let pushes = search.pushes(part.body, motion);
        pushes.into_iter().find_map(|(body, push)| {
            search.seen.borrow_mut().truncate(deck.parts().count());
            search.is_pinned(body, push).then_some(body)
        })
    })
}

struct CrushSearch<'a> {
    graph: &'a Graph,
    physics: &'static dyn Physics,
    /// Bodies that sweeps pass through.
    seen: RefCell<Vec<Handle<Node>>>,
}

impl CrushSearch<'_> {
    /// The bodies that a part of the deck would push, and how far.
    fn pushes(&self, part: Handle<Node>, motion: &DeckMotion) -> Vec<(Handle<Node>, Vector3<f32>)> {
        let mut pushes = Vec::new();
        let mut add = |body: Handle<Node>, into_deck: Vector3<f32>, travel: Vector3<f32>| {
            let depth = -into_deck.dot(&travel);
            if depth > travel.norm() * 0.05 && self.is_pushable(body) {
                pushes.push((body, -into_deck * depth));
            }
        };
        // Contacts cover meshes and turning decks; sweeps cover what is not touched yet.
        for solid in self.physics.solids(self.graph, part) {
            let Some(pose) = engine::collider_pose(self.graph, solid.collider) else {
                continue;
            };
            self.physics
                .contacts(self.graph, solid.collider, &mut |contact| {
                    let point = pose.translation.vector + pose.rotation * contact.point;
                    add(contact.body, contact.normal, motion.shift_at(point));
                });
        }
        let travel = |centre: Vector3<f32>| motion.shift_at(centre);
        while let Some((touch, left)) = self.next_hit(part, &travel, &|body| self.is_pushable(body))
        {
            add(touch.body, touch.normal, left);
        }
        pushes
    }

    /// Whether something solid, perhaps behind other bodies, keeps `body` from moving by `push`.
    fn is_pinned(&self, body: Handle<Node>, push: Vector3<f32>) -> bool {
        self.seen.borrow_mut().push(body);
        while let Some((touch, left)) = self.next_hit(body, &|_| push, &|_| true) {
            let head_on = -touch.normal.dot(&push) >= push.norm() * HEAD_ON;
            let yields = self.kind(touch.body) == Some(RigidBodyType::Dynamic);
            if head_on && (!yields || self.is_pinned(touch.body, left)) {
                return true;
            }
        }
        false
    }

    /// Another body in the way of `body`, and the travel that is left on meeting it.
    fn next_hit(
        &self,
        body: Handle<Node>,
        travel_at: &dyn Fn(Vector3<f32>) -> Vector3<f32>,
        accepts: &dyn Fn(Handle<Node>) -> bool,
    ) -> Option<(Touch, Vector3<f32>)> {
        let mut seen = self.seen.borrow_mut();
        // What lies below a body, such as its hit box, moves with it.
        let accepts = |other: Handle<Node>| {
            !seen.contains(&other) && !engine::is_within(self.graph, other, body) && accepts(other)
        };
        let hit = self.physics.solids(self.graph, body).find_map(|solid| {
            let start = engine::collider_pose(self.graph, solid.collider)?;
            let travel = travel_at(start.translation.vector);
            let direction = travel.try_normalize(1e-7)?;
            let length = travel.norm() + SKIN + MARGIN;
            let sweep = Sweep {
                shape: solid.shape?.shrunk(SKIN),
                start,
                travel: direction * length,
                solid,
            };
            let touch = self.physics.sweep(self.graph, &sweep, &accepts)?;
            let left = (length - touch.distance).min(travel.norm());
            Some((touch, direction * left))
        });
        let hit = hit.filter(|_| seen.len() < MOST_BODIES)?;
        seen.push(hit.0.body);
        Some(hit)
    }

    fn kind(&self, body: Handle<Node>) -> Option<RigidBodyType> {
        Some(self.physics.body(self.graph.try_get_node(body).ok()?)?.kind)
    }

    /// Dynamic bodies and kinematic characters, but not walls or other platforms.
    fn is_pushable(&self, body: Handle<Node>) -> bool {
        match self.kind(body) {
            None | Some(RigidBodyType::Static) => false,
            Some(RigidBodyType::Dynamic) => true,
            Some(_) => !engine::lineage(self.graph, body).any(crate::world::is_carrier),
        }
    }
}
