//! Where a platform's path lies in the world, given parents that may move.

use super::saved::{SavedProgress, MOVED_SINCE_SAVE};
use crate::engine;
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{platform::DeckMotion, Pose};

#[derive(Debug)]
pub(super) struct PathFrame {
    parent: Handle<Node>,
    parent_matrix: Matrix4<f32>,
    parent_rotation: UnitQuaternion<f32>,
    /// Where the platform was placed, in its parent's space.
    pub placed: Pose,
    /// The same, in the world.
    pub home: Pose,
    /// Where the platform whose path it borrows was placed.
    pub borrowed: Option<Pose>,
}

impl PathFrame {
    /// Also gives the motion to resume from, unless there is no progress or the node has been put
    /// somewhere else since, as a copy would be.
    pub fn new(
        graph: &Graph,
        node: Handle<Node>,
        progress: Option<&SavedProgress>,
    ) -> (Self, Option<DeckMotion>) {
        let now = engine::world_pose(graph, node).unwrap_or_else(Pose::identity);
        let mut frame = Self {
            parent: graph[node].parent(),
            parent_matrix: Matrix4::identity(),
            parent_rotation: UnitQuaternion::identity(),
            placed: engine::local_pose(&graph[node]).unwrap_or_else(Pose::identity),
            home: now,
            borrowed: None,
        };
        frame.read_parent(graph);
        let resumed = progress.and_then(|saved| {
            let motion = DeckMotion {
                from: frame.to_world(&saved.from.pose()?),
                to: frame.to_world(&saved.to.pose()?),
                dt: Some(saved.dt).filter(|dt| dt.is_normal() && *dt > 0.0)?,
                belt: Vector3::zeros(),
            };
            let gap = |pose: &Pose| (pose.translation.vector - motion.to.translation.vector).norm();
            let undisturbed = gap(&now) <= gap(&motion.from) + saved.parent_step + MOVED_SINCE_SAVE;
            frame.placed = saved.placed.pose().filter(|_| undisturbed)?;
            Some(motion)
        });
        frame.home = frame.to_world(&frame.placed);
        (frame, resumed)
    }

    /// What the waypoints are relative to.
    pub fn origin(&self) -> Pose {
        self.borrowed.unwrap_or(self.home)
    }

    /// Whether [`Self::follow_parent`] may have something to do.
    pub fn has_parent_moved(&self, graph: &Graph, node: &Node) -> bool {
        node.parent() != self.parent
            || engine::world_matrix(graph, self.parent) != self.parent_matrix
    }

    /// Takes the path along with the parent. If that has moved or changed, returns how far it has
    /// taken `point`.
    pub fn follow_parent(
        &mut self,
        graph: &Graph,
        node: &Node,
        point: &Pose,
    ) -> Option<Vector3<f32>> {
        if !self.has_parent_moved(graph, node) {
            return None;
        }
        let local = self.to_parent(point);
        let relinked = std::mem::replace(&mut self.parent, node.parent()) != node.parent();
        let moved = self.read_parent(graph);
        if relinked {
            self.placed = self.to_parent(&self.home);
            return Some(Vector3::zeros());
        }
        if !moved {
            return None;
        }
        self.home = self.to_world(&self.placed);
        Some(self.to_world(&local).translation.vector - point.translation.vector)
    }

    /// Moves the path in its parent's space.
    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        self.home.translation.vector += shift;
        self.placed = self.to_parent(&self.home);
    }

    /// Returns whether the parent has moved. One that is not finite is taken to stand still.
    fn read_parent(&mut self, graph: &Graph) -> bool {
        let matrix = engine::world_matrix(graph, self.parent);
        let moved = matrix != self.parent_matrix && matrix.iter().all(|value| value.is_finite());
        if moved {
            let pose = engine::world_pose(graph, self.parent).unwrap_or_else(Pose::identity);
            self.parent_matrix = matrix;
            self.parent_rotation = pose.rotation;
        }
        moved
    }

    pub fn to_parent(&self, world: &Pose) -> Pose {
        let inverse = self.parent_matrix.try_inverse().unwrap_or_default();
        let position = (inverse * world.translation.vector.push(1.0)).xyz();
        Pose::from_parts(
            position.into(),
            self.parent_rotation.inverse() * world.rotation,
        )
    }

    pub fn point_to_world(&self, local: Vector3<f32>) -> Vector3<f32> {
        (self.parent_matrix * local.push(1.0)).xyz()
    }

    fn to_world(&self, local: &Pose) -> Pose {
        let position = self.point_to_world(local.translation.vector);
        Pose::from_parts(position.into(), self.parent_rotation * local.rotation)
    }
}
