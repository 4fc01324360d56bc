//! Plain nodes that are listed as riders.

use crate::{
    engine::{self, Physics},
    world::is_carrier,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// Why `entry` cannot be attached to `platform`, if it cannot.
pub(super) fn attach_error(
    graph: &Graph,
    platform: Handle<Node>,
    entry: Handle<Node>,
) -> Option<&'static str> {
    let Ok(node) = graph.try_get_node(entry) else {
        return Some("does not exist");
    };
    if engine::is_within(graph, entry, platform) {
        Some("is part of the platform, and so moves with it anyway")
    } else if engine::is_within(graph, platform, entry) {
        Some("is a parent of the platform, and so cannot ride on it")
    } else if <dyn Physics>::of(node).is_some() {
        Some("is a rigid body, and so rides only while it stands on the platform")
    } else if is_carrier(node) {
        Some("is a platform, and so must be made a child of this one to ride on it")
    } else {
        None
    }
}

#[derive(Debug)]
struct Attachment {
    node: Handle<Node>,
    /// In the deck's space. Kept until something else moves the node, so that no error adds up.
    place: Pose,
    /// The world pose that the node was last given.
    left_at: Option<Pose>,
    /// The node has an [`attach_error`].
    refused: bool,
    /// The node is listed twice, or lies under another that is attached, and must move only once.
    covered: bool,
}

#[derive(Debug)]
pub(super) struct AttachedNodes {
    attachments: Vec<Attachment>,
    /// The platform's pose that the nodes were last brought to.
    deck: Pose,
    shifted: bool,
}

impl AttachedNodes {
    pub fn new(deck: Pose) -> Self {
        Self {
            attachments: Vec::new(),
            deck,
            shifted: false,
        }
    }

    /// The platform has been teleported. Nodes that the game has not moved with it follow.
    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        self.deck.translation.vector += shift;
        self.shifted = true;
    }

    /// Brings `entries` along to the platform's new pose. Returns whether the list, or what is
    /// wrong with it, has changed.
    pub fn follow(
        &mut self,
        graph: &mut Graph,
        platform: Handle<Node>,
        entries: &[Handle<Node>],
        to: &Pose,
    ) -> bool {
        let from = std::mem::replace(&mut self.deck, *to);
        if entries.is_empty() && self.attachments.is_empty() {
            return false;
        }
        let refused = |node: Handle<Node>| attach_error(graph, platform, node).is_some();
        let changed = !self
            .attachments
            .iter()
            .map(|attachment| &attachment.node)
            .eq(entries)
            || self
                .attachments
                .iter()
                .any(|it| it.refused != refused(it.node));
        if changed {
            let attachment = |(index, &node): (usize, &Handle<Node>)| Attachment {
                node,
                place: Pose::identity(),
                left_at: None,
                refused: refused(node),
                covered: entries.iter().enumerate().any(|(other, &entry)| {
                    (entry != node || other < index)
                        && engine::is_within(graph, node, entry)
                        && !refused(entry)
                }),
            };
            self.attachments = entries.iter().enumerate().map(attachment).collect();
        }
        let moved = std::mem::take(&mut self.shifted) || from != *to;
        for attachment in &mut self.attachments {
            let carried = !attachment.refused && !attachment.covered && moved;
            let Some(pose) = engine::world_pose(graph, attachment.node).filter(|_| carried) else {
                continue;
            };
            if attachment.left_at != Some(pose) {
                attachment.place = from.inv_mul(&pose);
            }
            engine::set_world_pose(graph, attachment.node, &(to * attachment.place));
            attachment.left_at = engine::world_pose(graph, attachment.node);
        }
        changed
    }
}
