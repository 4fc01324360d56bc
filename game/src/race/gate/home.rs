//! Where a gate stood when the game began, and whether it moves.
//!
//! The course's automatic id is made from these, so that it is the same for a racer that joins late
//! and in a game that was loaded.

use crate::engine::{lineage, world_pose, Physics};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{race::is_elsewhere, Pose};

/// Less than this, in metres or radians, is rounding.
const NOISE: f32 = 0.01;
/// A gate that jumps in this many ticks in a row is moving fast.
const JUMPS_IN_A_ROW: u8 = 3;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct GateHome {
    /// A copy of the gate is another node, and has a home of its own.
    pub node: Handle<Node>,
    pub moves: bool,
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    #[visit(skip)]
    seen_at: Option<Pose>,
    #[visit(skip)]
    jumps: u8,
}

impl GateHome {
    /// `None` if the node has no pose.
    pub fn here(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pose = world_pose(graph, node)?;
        let mut bodies = lineage(graph, node).filter_map(<dyn Physics>::of);
        Some(Self {
            node,
            moves: bodies.any(|(_, body)| body.kind != RigidBodyType::Static),
            position: pose.translation.vector,
            rotation: pose.rotation,
            seen_at: Some(pose),
            jumps: 0,
        })
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.position.into(), self.rotation)
    }

    /// Call in every tick. A lone jump is no motion: the gate was put elsewhere, or the origin was.
    pub fn watch(&mut self, graph: &Graph) {
        let Some(now) = (!self.moves)
            .then(|| world_pose(graph, self.node))
            .flatten()
        else {
            return;
        };
        let before = *self.seen_at.get_or_insert(now);
        let distance = (now.translation.vector - before.translation.vector).norm();
        if distance < NOISE && now.rotation.angle_to(&before.rotation) < NOISE {
            self.jumps = 0;
            return;
        }
        (self.seen_at, self.jumps) = (Some(now), self.jumps + 1);
        self.moves = !is_elsewhere(&before, &now) || self.jumps == JUMPS_IN_A_ROW;
    }
}
