//! Notices that something else has moved a platform: its parent, or the game.

use super::path_frame::PathFrame;
use crate::{engine, world::GameTime};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{teleport::TeleportDetector, Pose};

/// Metres. The engine drops smaller moves of a body.
const SMALLEST_MOVE: f32 = 2e-3;

/// Where a platform's node is, unless something else has moved it.
#[derive(Clone, Copy)]
pub(super) struct ExpectedPose {
    pub pose: Pose,
    /// A physics step has written the node's transform since the platform last did.
    pub is_from_physics: bool,
}

#[derive(Debug, Default)]
pub(super) struct OutsideMoves {
    /// The node's local position, as the platform left it.
    left_at: Vector3<f32>,
    parent_teleports: TeleportDetector,
    /// The last tick in which the parent moved.
    parent_moved_in: u64,
}

impl OutsideMoves {
    pub fn note_position(&mut self, node: &Node) {
        self.left_at = **node.local_transform().position();
    }

    pub fn is_where_left(&self, node: &Node) -> bool {
        **node.local_transform().position() == self.left_at
    }

    /// Takes `frame` along with whatever has moved the node. `None` if nothing has, and otherwise
    /// the part of the move that was a teleport.
    pub fn follow(
        &mut self,
        frame: &mut PathFrame,
        graph: &Graph,
        handle: Handle<Node>,
        expected: ExpectedPose,
        time: &GameTime,
    ) -> Option<Vector3<f32>> {
        let node = &graph[handle];
        let transform = node.local_transform();
        // Physics writes the position as if the node had no pivots.
        let local = if expected.is_from_physics {
            **transform.position()
        } else {
            engine::local_position(transform)
        };
        let position = expected.pose.translation.vector;
        let rounding = SMALLEST_MOVE + position.amax() * f32::EPSILON * 16.0;
        let miss_before = frame.point_to_world(local) - position;
        let parent_step = frame.follow_parent(graph, node, &expected.pose);
        let miss = frame.point_to_world(local) - position;

        let parent_jump = parent_step.map(|step| self.jump_in_parent_step(step, time));
        // The node was put in place below its parent's old pose, or its new one.
        let was_moved = !self.is_where_left(node)
            && miss_before.amax() > rounding
            && miss.amax() > rounding
            && engine::world_pose(graph, handle).is_some();
        if !was_moved {
            return parent_jump;
        }
        let own_jump = miss - parent_step.unwrap_or_default();
        frame.shift_by(&own_jump);
        Some(parent_jump.unwrap_or_default() + own_jump)
    }

    fn jump_in_parent_step(&mut self, step: Vector3<f32>, time: &GameTime) -> Vector3<f32> {
        let last_moved_in = std::mem::replace(&mut self.parent_moved_in, time.tick);
        if last_moved_in + 1 < time.tick {
            self.parent_teleports = TeleportDetector::default();
        }
        let seconds = time.orders.step.max(time.last_step.unwrap_or(0.0));
        let jump = self
            .parent_teleports
            .jump_in(step, Vector3::zeros(), seconds);
        jump.unwrap_or_default()
    }
}
