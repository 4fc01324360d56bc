//! Where a gate stood when the game began, and whether it moves.
//!
//! The course's automatic id is made from these, so that it is the same for a racer that joins late
//! and in a game that was loaded.

use crate::{
    engine::{lineage, world_pose},
    world::is_moving_body,
};
use fyrox::{
    core::{
        algebra::{Point3, UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{teleport::TeleportDetector, Pose};

/// The point that is watched, in the gate's own frame. It is off every axis, so a turn moves it too.
const WATCHED: Point3<f32> = Point3::new(2.0, 0.0, 2.0);
/// A move of fewer metres than this is rounding.
const ROUNDING: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct GateHome {
    /// A copy of the gate is another node, and has a home of its own.
    pub node: Handle<Node>,
    pub moves: bool,
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    /// Where the watched point came to rest.
    #[visit(skip)]
    seen_at: Option<Point3<f32>>,
    #[visit(skip)]
    motion: TeleportDetector,
}

impl GateHome {
    /// `None` if the node has no pose.
    pub fn here(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pose = world_pose(graph, node)?;
        Some(Self {
            node,
            moves: lineage(graph, node).any(is_moving_body),
            position: pose.translation.vector,
            rotation: pose.rotation,
            seen_at: Some(pose * WATCHED),
            motion: TeleportDetector::default(),
        })
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.position.into(), self.rotation)
    }

    /// Call in every tick. A teleport is no motion: the gate was put elsewhere, or the origin was.
    pub fn watch(&mut self, graph: &Graph, dt: f32) {
        if self.moves {
            return;
        }
        let Some(now) = world_pose(graph, self.node).map(|pose| pose * WATCHED) else {
            return;
        };
        let step = now - *self.seen_at.get_or_insert(now);
        let jump = self.motion.jump_in(step, Vector3::zeros(), dt);
        if step.norm() >= ROUNDING {
            self.seen_at = Some(now);
            self.moves = jump.is_none();
        }
    }
}
