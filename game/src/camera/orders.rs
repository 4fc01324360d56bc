//! What messages have asked of a camera, over its settings.

use fyrox::{core::pool::Handle, scene::node::Node};

/// Standing orders: each lasts until another message changes it, or its node is deleted.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    /// The node to follow in place of the target.
    pub follow: NodeOrder,
    /// The node whose shot is used in place of the zones'.
    pub shot: NodeOrder,
    /// The nodes that have joined the group (true) or left it (false).
    pub membership: Vec<(Handle<Node>, bool)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeOrder {
    /// `Handle::NONE` if there is no order.
    pub node: Handle<Node>,
    /// The seconds that the change should take, until the camera has begun it.
    pub blend: Option<f32>,
}

impl NodeOrder {
    pub fn new(node: Handle<Node>, blend_seconds: f32) -> Self {
        Self {
            node,
            blend: Some(blend_seconds),
        }
    }
}

impl Orders {
    pub fn set_member(&mut self, node: Handle<Node>, is_member: bool) {
        self.membership.retain(|(other, _)| *other != node);
        self.membership.push((node, is_member));
    }
}
