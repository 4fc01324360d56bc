//! Which nodes are decks, which are riding, and which might be about to.

use super::{
    candidates::{BoardingCandidates, ACTIVE_STEPS},
    carrier::{CarrierHandle, USUAL_HOVER},
    joints::Joints,
    rider_body::is_kinematic,
};
use crate::engine::{self, Dimension, Physics};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use std::sync::mpsc::{channel, Receiver};

/// Every node is looked at again within this many ticks, since a change of body type or of parent
/// sends no event.
const TICKS_A_ROUND: u32 = 64;
const LEAST_NODES_A_TICK: u32 = 16;
/// A deck that covers more than this in a tick, in metres, may have been teleported.
const LEAP: f32 = 0.5;

/// The carrier that a body is a deck of, or rides on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CarriedBy {
    pub carrier: Handle<Node>,
    /// Zero for a deck, one for a rider on a deck, two for a rider on that rider.
    pub level: u8,
}

/// A solid collider of a deck.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeckCollider {
    pub collider: Handle<Node>,
    pub deck: Handle<Node>,
    pub physics: &'static dyn Physics,
    /// Where the deck was as the last tick ended.
    last_position: Vector3<f32>,
}

#[derive(Debug)]
struct Registration {
    handle: CarrierHandle,
    decks: Vec<Handle<Node>>,
    hover: f32,
}

#[derive(Debug, Default)]
pub(super) struct BodyIndex {
    carriers: FxHashMap<Handle<Node>, Registration>,
    /// Decks and riders. `None` for a rider that is in the air.
    bodies: FxHashMap<Handle<Node>, Option<CarriedBy>>,
    /// Riders that stand on nothing, and ride because they are joined to one that does.
    hanging: FxHashSet<Handle<Node>>,
    joints: Joints,
    pub candidates: BoardingCandidates,
    deck_colliders: Vec<DeckCollider>,
    listed_colliders: FxHashSet<Handle<Node>>,
    /// Bodies that have become decks, or have ceased to be.
    changed_decks: Vec<Handle<Node>>,
    /// Carriers that must look for their decks again.
    outdated: Vec<Handle<Node>>,
    /// Those that have just registered, and for how many more steps that counts.
    new_carriers: FxHashMap<Handle<Node>, u8>,
    highest_hover: f32,
    events: Option<Receiver<GraphEvent>>,
    next_index: u32,
}

impl BodyIndex {
    pub fn register(&mut self, handle: CarrierHandle, decks: Vec<Handle<Node>>, hover: f32) {
        let carrier = handle.node;
        self.unregister(carrier);
        for &deck in &decks {
            let carried_by = CarriedBy { carrier, level: 0 };
            if let Some(Some(old)) = self.bodies.insert(deck, Some(carried_by)) {
                self.outdated
                    .extend((old.level == 0).then_some(old.carrier));
            }
        }
        self.changed_decks.extend(&decks);
        self.new_carriers.insert(carrier, ACTIVE_STEPS);
        let registration = Registration {
            handle,
            decks,
            hover,
        };
        self.carriers.insert(carrier, registration);
    }

    pub fn unregister(&mut self, carrier: Handle<Node>) {
        let decks = self.carriers.remove(&carrier).map(|old| old.decks);
        for deck in decks.unwrap_or_default() {
            if self.carried_by(deck) == Some(CarriedBy { carrier, level: 0 }) {
                self.bodies.remove(&deck);
            }
            self.changed_decks.push(deck);
        }
    }

    pub fn carrier(&self, node: Handle<Node>) -> Option<CarrierHandle> {
        self.carriers.get(&node).map(|found| found.handle)
    }

    pub fn carriers(&self) -> impl Iterator<Item = CarrierHandle> + '_ {
        self.carriers.values().map(|found| found.handle)
    }

    /// The carriers whose bodies have changed since the last call.
    pub fn take_outdated(&mut self) -> Vec<CarrierHandle> {
        let mut nodes = std::mem::take(&mut self.outdated);
        nodes.sort();
        nodes.dedup();
        nodes
            .into_iter()
            .filter_map(|it| self.carrier(it))
            .collect()
    }

    pub fn deck_colliders(&self) -> &[DeckCollider] {
        &self.deck_colliders
    }

    /// Those that something touches. `None` if it is quicker to ask every one.
    pub fn touched_deck_colliders(
        &self,
        graph: &Graph,
    ) -> Option<Vec<(&'static dyn Physics, Handle<Node>)>> {
        let limit = self.deck_colliders.len() / 2;
        if self.candidates.dynamic_count() >= limit {
            return None;
        }
        let mut touched = Vec::new();
        for physics in Dimension::BOTH.map(Dimension::physics) {
            let mut colliders = physics.touching_colliders(graph, limit)?;
            colliders.retain(|it| self.listed_colliders.contains(it));
            colliders.sort();
            colliders.dedup();
            touched.extend(colliders.into_iter().map(|it| (physics, it)));
        }
        Some(touched)
    }

    /// Whether a deck is far from where it was at the last call.
    pub fn has_any_deck_leapt(&mut self, graph: &Graph) -> bool {
        let root = graph.get_root();
        let is_root_plain = graph[root].local_transform().matrix().is_identity(0.0);
        let mut has_leapt = false;
        for collider in &mut self.deck_colliders {
            let now = match graph.try_get_node(collider.deck) {
                Ok(deck) if is_root_plain && deck.parent() == root => {
                    **deck.local_transform().position()
                }
                _ => engine::world_matrix(graph, collider.deck).column(3).xyz(),
            };
            has_leapt |= (std::mem::replace(&mut collider.last_position, now) - now).amax() > LEAP;
        }
        has_leapt
    }

    pub fn has_new_carriers(&self) -> bool {
        !self.new_carriers.is_empty()
    }

    pub fn has_new_carrier(&self, body: Handle<Node>) -> bool {
        let carrier = self.carrier_of(body);
        carrier.is_some_and(|carrier| self.new_carriers.contains_key(&carrier))
    }

    /// Call once a tick. `stepped` is whether physics has stepped since the last.
    pub fn age(&mut self, graph: &Graph, stepped: bool) {
        self.candidates.update(graph, stepped);
        self.new_carriers.retain(|_, steps| {
            *steps -= u8::from(stepped);
            *steps > 0
        });
    }

    /// For the first tick, which has every collider ready, and so has looked under everything.
    pub fn forget_what_is_new(&mut self) {
        self.candidates.rest_kinematic();
        self.new_carriers = FxHashMap::default();
    }

    /// Whether there has ever been a deck.
    pub fn has_had_decks(&self) -> bool {
        !self.bodies.is_empty() || self.highest_hover > 0.0
    }

    /// Metres below a body within which a deck may carry it.
    pub fn highest_hover(&self) -> f32 {
        self.highest_hover.max(USUAL_HOVER)
    }

    pub fn carried_by(&self, body: Handle<Node>) -> Option<CarriedBy> {
        self.bodies.get(&body).copied().flatten()
    }

    pub fn carrier_of(&self, body: Handle<Node>) -> Option<Handle<Node>> {
        self.carried_by(body).map(|it| it.carrier)
    }

    pub fn is_deck(&self, body: Handle<Node>) -> bool {
        self.carried_by(body).is_some_and(|it| it.level == 0)
    }

    pub fn knows(&self, body: Handle<Node>) -> bool {
        self.bodies.contains_key(&body)
    }

    /// False for a body that moves with something above it: a carrier, a rider or, if it is
    /// kinematic as a hit box is, any body that can move.
    pub fn is_free(&self, graph: &Graph, body: &Node, kind: RigidBodyType) -> bool {
        let can_move = |above: &Node| {
            <dyn Physics>::of(above).is_some_and(|(_, it)| it.kind != RigidBodyType::Static)
        };
        let moves_it = |above: &Node| {
            crate::world::is_carrier(above)
                || (can_move(above) && (is_kinematic(kind) || self.knows(above.handle())))
        };
        let is_on_top = body.parent() == graph.get_root();
        !crate::world::is_carrier(body)
            && (is_on_top || !engine::lineage(graph, body.parent()).any(moves_it))
    }

    pub fn record(&mut self, rider: Handle<Node>, carried_by: Option<CarriedBy>) {
        if !self.is_deck(rider) {
            self.bodies.insert(rider, carried_by);
        }
    }

    pub fn forget(&mut self, rider: Handle<Node>) {
        if !self.is_deck(rider) {
            self.bodies.remove(&rider);
            self.hanging.remove(&rider);
        }
    }

    pub fn is_hanging(&self, rider: Handle<Node>) -> bool {
        self.hanging.contains(&rider)
    }

    pub fn set_hanging(&mut self, rider: Handle<Node>, hanging: bool) {
        match hanging {
            true => self.hanging.insert(rider),
            false => self.hanging.remove(&rider),
        };
    }

    /// The other bodies that are joined to `body`, directly or not.
    pub fn joined(&self, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
        let assembly = self.joints.assembly(body).iter().copied();
        assembly.filter(move |&other| other != body)
    }

    /// Those of them that ride on their own feet, whether on a deck or in a jump from one.
    pub fn joined_riders(&self, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.joined(body)
            .filter(|&other| self.knows(other) && !self.is_hanging(other))
    }

    /// Catches up with nodes that were added, removed or changed.
    pub fn update(&mut self, graph: &mut Graph) {
        let events = self.events.take().unwrap_or_else(|| {
            let (sender, receiver) = channel();
            graph.event_broadcaster.subscribe(sender);
            for (node, _) in graph.pair_iter() {
                self.inspect(graph, node);
            }
            receiver
        });
        let mut lost_collider = false;
        for event in events.try_iter() {
            match event {
                GraphEvent::Added(node) => self.inspect(graph, node),
                GraphEvent::Removed(node) => {
                    self.outdate_deck(node);
                    self.bodies.remove(&node);
                    self.joints.forget(node);
                    self.candidates.forget(node);
                    lost_collider |= self.listed_colliders.remove(&node);
                }
            }
        }
        self.events = Some(events);
        if lost_collider {
            let listed = &self.listed_colliders;
            self.deck_colliders
                .retain(|it| listed.contains(&it.collider));
        }
        self.candidates.tidy();
        self.follow_decks(graph);
        let capacity = graph.capacity();
        let count = (capacity / TICKS_A_ROUND).max(LEAST_NODES_A_TICK);
        for _ in 0..count.min(capacity) {
            self.next_index = (self.next_index + 1) % capacity;
            self.inspect(graph, graph.handle_from_index(self.next_index));
        }
        self.candidates.tidy();
        self.joints.regroup();
    }

    /// Catches up with registrations.
    pub fn follow_decks(&mut self, graph: &Graph) {
        if self.changed_decks.is_empty() {
            return;
        }
        let mut colliders = std::mem::take(&mut self.deck_colliders);
        colliders.retain(|it| self.is_deck(it.deck));
        self.listed_colliders = colliders.iter().map(|it| it.collider).collect();
        self.deck_colliders = colliders;
        for deck in std::mem::take(&mut self.changed_decks) {
            self.inspect(graph, deck);
            let children = graph.try_get_node(deck).map(|node| node.children());
            for &child in children.unwrap_or_default() {
                self.inspect(graph, child);
            }
        }
        let hovers = self.carriers.values().map(|it| it.hover);
        self.highest_hover = hovers.fold(USUAL_HOVER, f32::max);
        self.candidates.tidy();
    }

    fn outdate_deck(&mut self, body: Handle<Node>) {
        let deck = self.carried_by(body).filter(|it| it.level == 0);
        self.outdated.extend(deck.map(|it| it.carrier));
    }

    fn inspect(&mut self, graph: &Graph, handle: Handle<Node>) {
        // Most decks are their own carriers, which nothing but a registration changes.
        if self.listed_colliders.contains(&handle) || self.carrier_of(handle) == Some(handle) {
            return self.candidates.forget(handle);
        }
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        self.joints.inspect(graph, node);
        if let Some((physics, body)) = <dyn Physics>::of(node) {
            self.inspect_body(graph, node, physics, body.kind);
        } else if self.is_deck(node.parent()) {
            let deck = node.parent();
            let physics = <dyn Physics>::of(&graph[deck]).map(|(physics, _)| physics);
            if let Some(physics) = physics.filter(|it| it.solid(graph, handle).is_some()) {
                self.listed_colliders.insert(handle);
                self.deck_colliders.push(DeckCollider {
                    collider: handle,
                    deck,
                    physics,
                    last_position: graph[deck].global_position(),
                });
            }
        }
    }

    fn inspect_body(
        &mut self,
        graph: &Graph,
        node: &Node,
        physics: &'static dyn Physics,
        kind: RigidBodyType,
    ) {
        let handle = node.handle();
        let above = engine::lineage(graph, handle).find(|link| crate::world::is_carrier(link));
        let above = above.map(|carrier| carrier.handle());
        let deck_of = self.carrier_of(handle).filter(|_| self.is_deck(handle));
        if deck_of != above {
            self.outdate_deck(handle);
            // A carrier that has decks leaves dynamic bodies to physics.
            let wants = |carrier: &Handle<Node>| {
                let has_none = |found: &Registration| found.decks.is_empty();
                kind != RigidBodyType::Dynamic || self.carriers.get(carrier).is_some_and(has_none)
            };
            let wanting = above.filter(wants);
            self.outdated.extend(wanting);
        }
        match above {
            Some(_) => self.candidates.forget(handle),
            None => self.candidates.inspect(node, physics, kind),
        }
    }
}
