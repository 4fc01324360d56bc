//! Which nodes are decks, which are riding, and which might be about to.

use super::{
    ground::{self, STANDING},
    joints::Joints,
};
use crate::{
    platform::{deck::Deck, MovingPlatform},
    scene::{self, Physics},
};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use std::sync::mpsc::{channel, Receiver};

/// Every node is looked at again within this many ticks, since a change of body type sends no event.
const TICKS_A_ROUND: u32 = 64;
const LEAST_NODES_A_TICK: u32 = 16;
/// A body is a newcomer until a deck that appeared with it has got its colliders.
const TICKS_AS_NEWCOMER: u8 = 3;

/// The platform that a body is part of, or that carries it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CarriedBy {
    pub platform: Handle<Node>,
    /// Zero for a deck, one for a rider on a deck, two for a rider on that rider.
    pub level: u8,
}

type Member = (Handle<Node>, &'static dyn Physics);

#[derive(Debug, Default)]
pub(super) struct BodyIndex {
    /// Decks and riders. `None` for a rider that is in the air.
    carried_by: FxHashMap<Handle<Node>, Option<CarriedBy>>,
    /// Riders that stand on nothing, and ride because they are joined to one that does.
    hanging: FxHashSet<Handle<Node>>,
    joints: Joints,
    new_decks: Vec<Handle<Node>>,
    deck_colliders: Vec<Member>,
    /// Kinematic bodies, which make no contacts with a deck and so must be looked under.
    characters: Vec<Member>,
    /// Everything in the two lists above.
    counted: FxHashSet<Handle<Node>>,
    /// Dynamic bodies that have just appeared, perhaps a little above a deck, and their age in ticks.
    newcomers: Vec<(Member, u8)>,
    events: Option<Receiver<GraphEvent>>,
    next_index: u32,
}

impl BodyIndex {
    pub fn enlist(&mut self, platform: Handle<Node>, deck: &Deck) {
        for part in deck.parts() {
            self.carried_by
                .insert(part.body, Some(CarriedBy { platform, level: 0 }));
            self.new_decks.push(part.body);
        }
    }

    pub fn has_decks(&self) -> bool {
        !self.carried_by.is_empty() || self.events.is_some()
    }

    pub fn carried_by(&self, body: Handle<Node>) -> Option<CarriedBy> {
        self.carried_by.get(&body).copied().flatten()
    }

    pub fn is_deck(&self, body: Handle<Node>) -> bool {
        self.carried_by(body)
            .is_some_and(|carried_by| carried_by.level == 0)
    }

    pub fn knows(&self, body: Handle<Node>) -> bool {
        self.carried_by.contains_key(&body)
    }

    pub fn record(&mut self, rider: Handle<Node>, carried_by: Option<CarriedBy>) {
        if !self.is_deck(rider) {
            self.carried_by.insert(rider, carried_by);
        }
    }

    pub fn forget(&mut self, rider: Handle<Node>) {
        if !self.is_deck(rider) {
            self.carried_by.remove(&rider);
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
    pub fn mates(&self, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
        let assembly = self.joints.assembly(body).iter().copied();
        assembly.filter(move |&mate| mate != body)
    }

    /// The mates that ride on their own feet, whether on a deck or in a jump from one.
    pub fn bearers(&self, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.mates(body)
            .filter(|&mate| self.knows(mate) && !self.is_hanging(mate))
    }

    /// Catches up with nodes that were added, removed or changed.
    pub fn update(&mut self, graph: &mut Graph) {
        let capacity = graph.capacity();
        self.newcomers.retain_mut(|(_, age)| {
            *age += 1;
            *age < TICKS_AS_NEWCOMER
        });
        let events = self.events.take().unwrap_or_else(|| {
            let (sender, receiver) = channel();
            graph.event_broadcaster.subscribe(sender);
            for (node, _) in graph.pair_iter() {
                self.greet(graph, node);
            }
            receiver
        });
        let mut lost = false;
        for event in events.try_iter() {
            match event {
                GraphEvent::Added(node) => self.greet(graph, node),
                GraphEvent::Removed(node) => {
                    self.carried_by.remove(&node);
                    self.joints.forget(node);
                    lost |= self.counted.remove(&node);
                }
            }
        }
        self.events = Some(events);
        if lost {
            let counted = |member: &Member| self.counted.contains(&member.0);
            self.deck_colliders.retain(counted);
            self.characters.retain(counted);
        }
        for body in std::mem::take(&mut self.new_decks) {
            let children = graph.try_get_node(body).map(|node| node.children());
            for &child in children.unwrap_or_default() {
                self.inspect(graph, child);
            }
        }
        for _ in 0..(capacity / TICKS_A_ROUND)
            .max(LEAST_NODES_A_TICK)
            .min(capacity)
        {
            self.next_index = (self.next_index + 1) % capacity;
            self.inspect(graph, graph.handle_from_index(self.next_index));
        }
        self.joints.regroup();
    }

    fn greet(&mut self, graph: &Graph, node: Handle<Node>) {
        match graph.try_get_node(node).ok().and_then(<dyn Physics>::of) {
            Some((physics, body)) if body.kind == RigidBodyType::Dynamic => {
                self.newcomers.push(((node, physics), 0));
            }
            _ => self.inspect(graph, node),
        }
    }

    fn inspect(&mut self, graph: &Graph, handle: Handle<Node>) {
        if self.counted.contains(&handle) || self.is_deck(handle) {
            return;
        }
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        self.joints.inspect(graph, node);
        if let Some((physics, body)) = <dyn Physics>::of(node) {
            if is_kinematic(body.kind) && !belongs_to_platform(graph, handle) {
                self.counted.insert(handle);
                self.characters.push((handle, physics));
            }
        } else if self.is_deck(node.parent()) {
            let deck = <dyn Physics>::of(&graph[node.parent()]);
            if let Some((physics, _)) = deck.filter(|deck| deck.0.solid(graph, handle).is_some()) {
                self.counted.insert(handle);
                self.deck_colliders.push((handle, physics));
            }
        }
    }

    /// Adds to `found` the bodies that touch the top of a deck and are not yet riding.
    pub fn find_touching(&self, graph: &Graph, found: &mut Vec<Handle<Node>>) {
        for &(collider, physics) in &self.deck_colliders {
            physics.contacts(graph, collider, &mut |contact| {
                if !self.knows(contact.body) && -contact.normal.dot(&physics.up(graph)) > STANDING {
                    found.push(contact.body);
                }
            });
        }
    }

    /// The same for those that make no contact, but are just above a deck or a rider.
    pub fn find_hovering(&self, graph: &Graph, found: &mut Vec<Handle<Node>>) {
        let carries = |body: Handle<Node>| self.carried_by(body).is_some();
        let newcomers = self.newcomers.iter().map(|(member, _)| member);
        for &(body, physics) in self.characters.iter().chain(newcomers) {
            if !self.knows(body) && ground::underfoot(graph, physics, body, &carries).is_some() {
                found.push(body);
            }
        }
    }
}

pub(super) fn is_kinematic(kind: RigidBodyType) -> bool {
    !matches!(kind, RigidBodyType::Dynamic | RigidBodyType::Static)
}

/// A platform, or anything below one, has its own way of moving and never rides.
pub(super) fn belongs_to_platform(graph: &Graph, body: Handle<Node>) -> bool {
    scene::lineage(graph, body).any(|node| node.has_script::<MovingPlatform>())
}
