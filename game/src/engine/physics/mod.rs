//! One view of the engine's 3D and 2D physics, which have no types in common.
//!
//! Everything is given in 3D world space. 2D is the XY plane.

mod dim2;
mod dim3;
mod primitive;
mod sweep_check;
mod world;

pub(crate) use primitive::Primitive;

pub(super) use world::interact;
pub(crate) use world::{Body, Contact, Physics, Solid, Sweep, Touch};

use super::dimension::Dimension;
use fyrox::{
    core::pool::Handle,
    scene::{
        dim2::{joint::Joint as PlanarJoint, rigidbody::RigidBody as PlanarBody},
        joint::Joint,
        node::{Node, NodeAsAny},
        rigidbody::RigidBody,
    },
};

impl Dimension {
    pub(crate) fn physics(self) -> &'static dyn Physics {
        match self {
            Self::Two => &dim2::Dim2,
            Self::Three => &dim3::Dim3,
        }
    }
}

impl dyn Physics {
    /// The world that a node is a rigid body of, and its state there.
    pub(crate) fn of(node: &Node) -> Option<(&'static dyn Physics, Body)> {
        let worlds: [&'static dyn Physics; 2] = [&dim3::Dim3, &dim2::Dim2];
        worlds
            .into_iter()
            .find_map(|physics| Some((physics, physics.body(node)?)))
    }

    /// Whether a node is a rigid body or a joint of either world. It is quicker than asking for each.
    pub(crate) fn is_body_or_joint(node: &Node) -> bool {
        let any = NodeAsAny::as_any(&**node);
        any.is::<RigidBody>()
            || any.is::<PlanarBody>()
            || any.is::<Joint>()
            || any.is::<PlanarJoint>()
    }

    /// The two bodies that a node joins, if it is a joint of either world.
    pub(crate) fn joined_by(node: &Node) -> Option<[Handle<Node>; 2]> {
        let solid = node.cast::<Joint>();
        let planar = node.cast::<PlanarJoint>();
        solid
            .map(|joint| [joint.body1().to_base(), joint.body2().to_base()])
            .or(planar.map(|joint| [joint.body1().to_base(), joint.body2().to_base()]))
    }
}
