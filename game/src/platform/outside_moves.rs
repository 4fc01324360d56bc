//! Tells a teleport of a platform, such as a floating origin makes, from its own travel.

use super::path_frame::PathFrame;
use crate::{engine, world::GameTime};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// Metres a second. A parent that goes faster than this was teleported.
const TOP_SPEED: f32 = 300.0;
/// Metres. Below a moving parent, the engine itself puts a node nearly this far out.
const LEAST_TELEPORT: f32 = 1.0;
/// The same below one that stands still. The engine drops smaller moves of a body.
const LEAST_MOVE: f32 = 2e-3;
/// For this many ticks after a parent's move, the node may still be out by it.
const TICKS_TO_SETTLE: u64 = 2;

/// Whether `distance` is too far for a path to have travelled in one step.
pub(super) fn is_teleport(distance: f32, time: &GameTime) -> bool {
    distance > LEAST_TELEPORT.max(TOP_SPEED * time.orders.step)
}

#[derive(Debug, Default)]
pub(super) struct OutsideMoves {
    /// The node's local position, as the platform left it.
    left_at: Vector3<f32>,
    /// The last tick in which the parent travelled, and how far.
    parent_step: Option<(u64, f32)>,
}

impl OutsideMoves {
    pub fn note_position(&mut self, node: &Node) {
        self.left_at = **node.local_transform().position();
    }

    pub fn is_where_left(&self, node: &Node) -> bool {
        **node.local_transform().position() == self.left_at
    }

    /// Takes `frame` along with whatever has moved the node from `expected`. `None` if nothing has,
    /// and otherwise the part of the move that was a teleport.
    pub fn follow(
        &mut self,
        frame: &mut PathFrame,
        graph: &Graph,
        handle: Handle<Node>,
        expected: &Pose,
        time: &GameTime,
    ) -> Option<Vector3<f32>> {
        let node = &graph[handle];
        let mut shift = None;
        if frame.has_parent_moved(graph, node) {
            shift = frame.follow_parent(graph, node, expected);
            if let Some(travel) = shift.filter(|it| !is_teleport(it.norm(), time)) {
                self.parent_step = Some((time.tick, travel.norm()));
                shift = Some(Vector3::zeros());
            }
        }
        if self.is_where_left(node) {
            return shift;
        }
        let own_move = |local: Vector3<f32>| {
            let position = frame.point_to_world(local);
            let own = position - expected.translation.vector - shift.unwrap_or_default();
            (own.amax() > self.slack(&position, time)).then_some(own)
        };
        // The position settles most ticks. Only pivots set the origin apart from it, and that is slow.
        let transform = node.local_transform();
        let own = own_move(**transform.position())
            .and_then(|_| own_move(engine::pose::origin(transform)));
        if let Some(own) = own.filter(|_| engine::world_pose(graph, handle).is_some()) {
            frame.shift_by(&own);
            shift = Some(shift.unwrap_or_default() + own);
        }
        shift
    }

    /// How far from where it was expected the engine alone may leave a node, in metres.
    fn slack(&self, position: &Vector3<f32>, time: &GameTime) -> f32 {
        match self.parent_step {
            Some((tick, step)) if time.tick <= tick + TICKS_TO_SETTLE => {
                LEAST_TELEPORT + 2.0 * step
            }
            _ => LEAST_MOVE + position.amax() * f32::EPSILON * 16.0,
        }
    }
}
