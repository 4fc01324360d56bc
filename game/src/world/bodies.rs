//! The one index of a scene's rigid bodies and joints.

use super::{carrier_marker::is_carrier, joints::Joints, origin::OriginFinder};
use crate::engine::{lineage, Dimension, Physics};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use std::{
    cell::RefCell,
    collections::BTreeSet,
    sync::{
        mpsc::{channel, Receiver},
        Arc,
    },
};

/// A change of body type sends no event, so each tick reviews this part of the scene's nodes.
const SLICES: u32 = 32;
/// Nodes. A small scene is reviewed whole in every tick.
const SMALLEST_SLICE: u32 = 64;

#[derive(Debug, Default)]
pub(crate) struct BodyIndex {
    pub joints: Joints,
    moving: BTreeSet<Handle<Node>>,
    /// The bodies that have joined `moving`, and the nodes that were deleted, since it was emptied.
    pub(super) changed: Vec<Handle<Node>>,
    /// In the order of [`Dimension::BOTH`].
    has_had_bodies: [bool; 2],
    static_bodies_added: u64,
    /// The answers that [`Self::free_with_tag`] has given in this tick.
    by_tag: RefCell<FxHashMap<String, Arc<[Handle<Node>]>>>,
    /// The nodes, of any kind, that were added since the last tick.
    new_nodes: Vec<Handle<Node>>,
    /// `None` until the first tick.
    events: Option<Receiver<GraphEvent>>,
    next_to_review: u32,
}

impl BodyIndex {
    /// Every body that is not static. One may have been deleted earlier in this phase of the tick.
    pub(crate) fn moving(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.moving.iter().copied()
    }

    pub(crate) fn is_moving(&self, body: Handle<Node>) -> bool {
        self.moving.contains(&body)
    }

    /// The [free](is_free_body) bodies that [have the tag](has_tag), in the order of their handles.
    /// They are looked for once a tick, however many scripts ask.
    pub(crate) fn free_with_tag(&self, graph: &Graph, tag: &str) -> Arc<[Handle<Node>]> {
        let mut by_tag = self.by_tag.borrow_mut();
        if let Some(known) = by_tag.get(tag) {
            return known.clone();
        }
        let is_wanted = |&body: &Handle<Node>| {
            let node = graph.try_get_node(body);
            has_tag(graph, body, tag) && node.is_ok_and(|node| is_free_body(graph, node))
        };
        let found: Arc<[Handle<Node>]> = self.moving().filter(is_wanted).collect();
        by_tag.insert(tag.to_owned(), found.clone());
        found
    }

    /// Grows whenever the game builds more of its level.
    pub(crate) fn static_bodies_added(&self) -> u64 {
        self.static_bodies_added
    }

    pub(crate) fn has_had_bodies(&self, dimension: Dimension) -> bool {
        self.has_had_bodies[dimension as usize]
    }

    pub(super) fn new_nodes(&self) -> &[Handle<Node>] {
        &self.new_nodes
    }

    /// Catches up with the nodes that were added or removed.
    pub(super) fn read_events(&mut self, graph: &mut Graph, origin: &mut OriginFinder) {
        let events = self.events.take().unwrap_or_else(|| {
            let (sender, receiver) = channel();
            graph.event_broadcaster.subscribe(sender);
            for node in graph.linear_iter() {
                self.inspect(graph, node, origin);
            }
            receiver
        });
        for event in events.try_iter() {
            match event {
                GraphEvent::Added(handle) => {
                    self.new_nodes.push(handle);
                    if let Ok(node) = graph.try_get_node(handle) {
                        self.inspect(graph, node, origin);
                        if Dimension::of_body(node).is_some() && !self.is_moving(handle) {
                            self.static_bodies_added += 1;
                        }
                    }
                }
                GraphEvent::Removed(handle) => {
                    self.moving.remove(&handle);
                    self.changed.push(handle);
                    self.joints.forget(handle);
                }
            }
        }
        self.events = Some(events);
        self.joints.regroup();
    }

    /// Catches up with the changes that send no event. Call it once a tick.
    pub(super) fn review_slice(&mut self, graph: &Graph, origin: &mut OriginFinder) {
        self.by_tag.get_mut().clear();
        self.new_nodes.clear();
        let capacity = graph.capacity();
        let count = (capacity / SLICES).max(SMALLEST_SLICE).min(capacity);
        for _ in 0..count {
            self.next_to_review = (self.next_to_review + 1) % capacity;
            if let Ok(node) = graph.try_get_node(graph.handle_from_index(self.next_to_review)) {
                self.inspect(graph, node, origin);
            }
        }
    }

    fn inspect(&mut self, graph: &Graph, node: &Node, origin: &mut OriginFinder) {
        if !<dyn Physics>::is_body_or_joint(node) {
            return;
        }
        let Some((physics, body)) = <dyn Physics>::of(node) else {
            return self.joints.inspect(graph, node);
        };
        self.has_had_bodies[physics.dimension() as usize] = true;
        origin.add_landmark(graph, node.handle());
        if body.kind == RigidBodyType::Static {
            self.moving.remove(&node.handle());
        } else if self.moving.insert(node.handle()) {
            self.changed.push(node.handle());
        }
    }
}

/// Whether a node is a rigid body that is not static.
pub(crate) fn is_moving_body(node: &Node) -> bool {
    <dyn Physics>::of(node).is_some_and(|(_, body)| body.kind != RigidBodyType::Static)
}

/// Whether a node is a rigid body that forces move.
pub(crate) fn is_dynamic_body(node: &Node) -> bool {
    <dyn Physics>::of(node).is_some_and(|(_, body)| body.kind == RigidBodyType::Dynamic)
}

/// Whether a node is a body that moves of its own accord: not a platform, and not a hit box.
pub(crate) fn is_free_body(graph: &Graph, node: &Node) -> bool {
    let Some((_, body)) = <dyn Physics>::of(node).filter(|_| !is_carrier(node)) else {
        return false;
    };
    let takes_it_along = |above: &Node| is_carrier(above) || is_moving_body(above);
    match body.kind {
        RigidBodyType::Static => false,
        RigidBodyType::Dynamic => true,
        _ => !lineage(graph, node.parent()).any(takes_it_along),
    }
}

/// Whether a body, or one of its children, has the tag. Every body has the empty tag.
pub(crate) fn has_tag(graph: &Graph, body: Handle<Node>, tag: &str) -> bool {
    let is_tagged = |node: &Node| {
        let mut children = node.children().iter();
        node.tag() == tag || children.any(|&child| graph[child].tag() == tag)
    };
    tag.is_empty() || graph.try_get_node(body).is_ok_and(is_tagged)
}
