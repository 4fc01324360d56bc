//! A sleeping body that is teleported sleeps on, even in mid-air.

use fyrox::scene::{dim2, node::Node, rigidbody::RigidBody};

/// Does nothing to a node that is no rigid body.
pub(crate) fn wake(node: &mut Node) {
    if let Some(body) = node.cast_mut::<RigidBody>() {
        body.wake_up();
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.wake_up();
    }
}
