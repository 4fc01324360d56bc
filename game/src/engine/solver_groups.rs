//! A collider's solver groups. 2D and 3D colliders share no interface.

use fyrox::scene::{
    collider::{Collider, InteractionGroups},
    dim2::collider::Collider as Collider2d,
    node::Node,
};

/// `None` for a node that is not a collider.
pub(crate) fn solver_groups(node: &Node) -> Option<InteractionGroups> {
    let solid = node.cast().map(Collider::solver_groups);
    solid.or_else(|| node.cast().map(Collider2d::solver_groups))
}

pub(crate) fn set_solver_groups(node: &mut Node, groups: InteractionGroups) {
    if let Some(collider) = node.cast_mut::<Collider>() {
        collider.set_solver_groups(groups);
    } else if let Some(collider) = node.cast_mut::<Collider2d>() {
        collider.set_solver_groups(groups);
    }
}
