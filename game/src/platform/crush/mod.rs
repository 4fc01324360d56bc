//! Looks ahead for a body that the platform would crush.
//!
//! A body is crushed if the gap behind it and the gap before it, together, are less than the deck's
//! step. Gaps are signed, so the sum holds however fast the body goes or deep it has sunk.

mod gap;
mod nearby;

use super::deck::Deck;
use crate::{
    engine::{self, Physics},
    world::is_carrier,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use gap::{Gap, HEAD_ON};
use motionkit_core::platform::DeckMotion;

/// Metres that are left free.
const MARGIN: f32 = 0.01;
/// A surface that meets a motion less squarely than this cosine only slides past.
const GRAZING: f32 = 0.05;
/// The longest row of bodies that a push is followed through, and the most that one body may meet.
const MAX_BODIES: usize = 32;

/// How far to look ahead of a deck that steps `advance` metres. A body may have sunk into the floor
/// by a step at the deck's speed and by 10 cm of a fall, and will come back out.
fn look_ahead(advance: f32) -> f32 {
    2.0 * advance + 0.1
}

/// The bodies that `motion` would press against something solid.
pub(super) fn victims(graph: &Graph, deck: &Deck, motion: &DeckMotion) -> Vec<Handle<Node>> {
    let Some(physics) = deck.physics() else {
        return Vec::new();
    };
    let mut search = CrushSearch {
        graph,
        physics,
        deck,
        pushed: FxHashMap::default(),
    };
    let mut bodies = Vec::new();
    nearby::bodies_ahead(graph, deck, motion, &mut |body| {
        if !bodies.contains(&body) && search.is_pushable(body) {
            bodies.push(body);
        }
    });
    bodies.retain(|&body| search.is_crushed(body, motion));
    bodies
}

/// A move that a body must make. A negative `depth` is room to spare.
#[derive(Clone, Copy)]
struct Push {
    direction: Vector3<f32>,
    depth: f32,
}

impl Push {
    /// The cosine of the angle at which it meets a surface.
    fn facing(&self, normal: &Vector3<f32>) -> f32 {
        -normal.dot(&self.direction)
    }

    fn closes(&self, gap: &Gap) -> bool {
        let facing = self.facing(&gap.normal);
        facing > GRAZING && gap.width < self.depth * facing + MARGIN
    }

    /// What is left of a push that [`Self::closes`] this gap, once it has.
    fn beyond(&self, gap: &Gap) -> Self {
        Self {
            direction: self.direction,
            depth: self.depth - gap.width / self.facing(&gap.normal),
        }
    }
}

struct CrushSearch<'a> {
    graph: &'a Graph,
    physics: &'static dyn Physics,
    deck: &'a Deck,
    /// The deepest push that each body has been tried with, so that a heap is searched once.
    pushed: FxHashMap<Handle<Node>, f32>,
}

impl CrushSearch<'_> {
    fn is_crushed(&mut self, body: Handle<Node>, motion: &DeckMotion) -> bool {
        let push = self.push_by_deck(body, motion);
        push.is_some_and(|push| self.is_pinned(body, push, 0))
    }

    /// The body is swept against the deck, and not the deck against the body, so that the deck may
    /// turn and have any shape.
    fn push_by_deck(&self, body: Handle<Node>, motion: &DeckMotion) -> Option<Push> {
        let solid = self.physics.solids(self.graph, body).next()?;
        let centre = engine::collider_pose(self.graph, solid.collider)?;
        let shift = motion.shift_at(centre.translation.vector);
        let backwards = -shift.try_normalize(1e-7)?;
        let is_deck = |other| self.deck.parts().any(|part| part.body == other);
        let gap = self.gap(body, backwards, look_ahead(shift.norm()), &is_deck)?;
        let advance = shift.dot(&gap.normal);
        (advance > shift.norm() * GRAZING).then_some(Push {
            direction: gap.normal,
            depth: advance - gap.width,
        })
    }

    /// Whether something solid, perhaps behind other bodies, keeps `body` from giving way. `level`
    /// counts the bodies between it and the deck.
    fn is_pinned(&mut self, body: Handle<Node>, push: Push, level: usize) -> bool {
        let was_tried = |depth: &f32| push.depth <= depth + MARGIN / 2.0;
        if level == MAX_BODIES || self.pushed.get(&body).is_some_and(was_tried) {
            return false;
        }
        self.pushed.insert(body, push.depth);
        let mut met = Vec::new();
        while met.len() < MAX_BODIES {
            let accepts = |other| !met.contains(&other) && self.is_obstacle(other, body);
            let Some(gap) = self.gap(body, push.direction, push.depth, &accepts) else {
                return false;
            };
            met.push(gap.body);
            if push.closes(&gap) && self.is_stopped_by(body, push, &gap, level) {
                return true;
            }
        }
        false
    }

    fn is_stopped_by(&mut self, body: Handle<Node>, push: Push, gap: &Gap, level: usize) -> bool {
        let is_head_on = push.facing(&gap.normal) >= HEAD_ON;
        if self.kind(gap.body) == Some(RigidBodyType::Dynamic) {
            is_head_on && self.is_pinned(gap.body, push.beyond(gap), level + 1)
        } else {
            is_head_on || self.is_wedged(body, push.beyond(gap), &gap.normal)
        }
    }

    /// Whether a body that slides along a slanted surface meets a second one, and the two together
    /// face the push, as the sides of a ditch do.
    fn is_wedged(&self, body: Handle<Node>, push: Push, normal: &Vector3<f32>) -> bool {
        let along = push.direction + normal * push.facing(normal);
        let slide = Push {
            direction: along.normalize(),
            depth: push.depth / along.norm(),
        };
        let is_solid = |other| {
            self.kind(other) != Some(RigidBodyType::Dynamic) && self.is_obstacle(other, body)
        };
        let second = self.gap(body, slide.direction, slide.depth, &is_solid);
        second.is_some_and(|second| {
            slide.closes(&second) && push.facing(&(normal + second.normal).normalize()) >= HEAD_ON
        })
    }

    fn gap(
        &self,
        body: Handle<Node>,
        direction: Vector3<f32>,
        distance: f32,
        accepts: &dyn Fn(Handle<Node>) -> bool,
    ) -> Option<Gap> {
        let reach = distance.max(0.0) + MARGIN;
        gap::measure(self.graph, self.physics, body, direction, reach, accepts)
    }

    fn kind(&self, body: Handle<Node>) -> Option<RigidBodyType> {
        Some(self.physics.body(self.graph.try_get_node(body).ok()?)?.kind)
    }

    /// False for what moves with the platform or with `body`, such as its hit box.
    fn is_obstacle(&self, other: Handle<Node>, body: Handle<Node>) -> bool {
        !engine::is_within(self.graph, other, self.deck.node())
            && !engine::is_within(self.graph, other, body)
    }

    /// Dynamic bodies and kinematic characters, but not walls or platforms.
    fn is_pushable(&self, body: Handle<Node>) -> bool {
        match self.kind(body) {
            None | Some(RigidBodyType::Static) => false,
            Some(RigidBodyType::Dynamic) => true,
            // The engine takes the running script off its node, so that is known by its handle.
            Some(_) => !engine::lineage(self.graph, body)
                .any(|node| node.handle() == self.deck.node() || is_carrier(node)),
        }
    }
}
