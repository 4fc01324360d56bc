//! A body that rides or might, and the sweeps that are made with its colliders.

use crate::engine::{self, Physics, Primitive, Solid, Sweep, Touch};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

#[derive(Clone, Copy, Debug)]
pub(super) struct RiderBody {
    pub node: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub up: Vector3<f32>,
    /// How far the world has been moved since the last step. Queries see it where it was.
    pub unstepped_shift: Vector3<f32>,
}

impl RiderBody {
    pub fn new(graph: &Graph, node: Handle<Node>, physics: &'static dyn Physics) -> Self {
        Self {
            node,
            physics,
            up: physics.up(graph),
            unstepped_shift: Vector3::zeros(),
        }
    }

    pub fn solids<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = Solid> + 'a {
        self.physics.solids(graph, self.node)
    }

    /// Where queries must take one of its colliders to be.
    pub fn collider_pose(&self, graph: &Graph, solid: &Solid) -> Option<Pose> {
        let mut pose = engine::collider_pose(graph, solid.collider)?;
        pose.translation.vector -= self.unstepped_shift;
        Some(pose)
    }

    /// Sweeps `shape` in place of `solid`. It hits the bodies that `accepts` allows, and never this
    /// one or those below it.
    pub fn sweep(
        &self,
        graph: &Graph,
        solid: Solid,
        shape: Primitive,
        travel: Vector3<f32>,
        accepts: &dyn Fn(Handle<Node>) -> bool,
    ) -> Option<Touch> {
        let sweep = Sweep {
            shape,
            start: self.collider_pose(graph, &solid)?,
            travel,
            solid,
        };
        let accepts = |other| accepts(other) && !engine::is_within(graph, other, self.node);
        self.physics.sweep(graph, &sweep, &accepts)
    }
}

pub(super) fn is_kinematic(kind: RigidBodyType) -> bool {
    !matches!(kind, RigidBodyType::Dynamic | RigidBodyType::Static)
}
