//! Where a platform's path lies in the world, given parents that may move.

use crate::{
    platform::{snapshot::PathSource, state::SavedProgress},
    scene,
};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{platform::DeckMotion, Pose};

/// A saved platform further than this from where it was saved, in metres, has been placed anew.
const PLACED_ANEW: f32 = 0.01;

#[derive(Debug)]
pub(crate) struct PathFrame {
    parent: Handle<Node>,
    parent_matrix: Matrix4<f32>,
    parent_rotation: UnitQuaternion<f32>,
    /// Where the platform was placed, in its parent's space.
    pub placed: Pose,
    /// The same, in the world.
    pub home: Pose,
    /// What the waypoints are relative to: `home`, or the lender's.
    pub frame: Pose,
    borrows_frame: bool,
}

impl PathFrame {
    /// Also gives the motion to resume from, unless there is no progress or the node has been put
    /// somewhere else since, as a copy would be.
    pub fn new(
        graph: &Graph,
        node: Handle<Node>,
        source: &PathSource,
        progress: Option<&SavedProgress>,
    ) -> (Self, Option<DeckMotion>) {
        let now = scene::world_pose(graph, node).unwrap_or_else(Pose::identity);
        let mut frame = Self {
            parent: graph[node].parent(),
            parent_matrix: Matrix4::identity(),
            parent_rotation: UnitQuaternion::identity(),
            placed: scene::local_pose(&graph[node]).unwrap_or_else(Pose::identity),
            home: now,
            frame: now,
            borrows_frame: false,
        };
        frame.read_parent(graph);
        frame.home = frame.to_world(&frame.placed);
        let resumed = progress.and_then(|saved| {
            let motion = DeckMotion {
                from: frame.to_world(&saved.from.pose()?),
                to: frame.to_world(&saved.to.pose()?),
                dt: Some(saved.dt).filter(|dt| dt.is_normal() && *dt > 0.0)?,
            };
            let gap = |pose: &Pose| (pose.translation.vector - motion.to.translation.vector).norm();
            let undisturbed = gap(&now) <= gap(&motion.from) + PLACED_ANEW;
            frame.placed = saved.placed.pose().filter(|_| undisturbed)?;
            frame.home = frame.to_world(&frame.placed);
            Some(motion)
        });
        frame.frame = frame.home;
        frame.update(graph, node, Some(source));
        (frame, resumed)
    }

    /// Returns whether the path has moved. With no `source`, a borrowed frame stays where it is.
    pub fn update(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        source: Option<&PathSource>,
    ) -> bool {
        let parent = graph[node].parent();
        let relinked = std::mem::replace(&mut self.parent, parent) != parent;
        let moved = self.read_parent(graph);
        if relinked {
            self.placed = self.to_parent(&self.home);
        } else if moved {
            self.home = self.to_world(&self.placed);
        }
        let borrowed = self.borrows_frame;
        self.borrows_frame = source.map_or(self.borrows_frame, |source| source.node != node);
        if !self.borrows_frame && !borrowed && !moved && !relinked {
            return false;
        }
        let frame = match source {
            _ if !self.borrows_frame => self.home,
            Some(source) => source.script.placed(graph, source.node),
            None => self.frame,
        };
        std::mem::replace(&mut self.frame, frame) != frame || moved || relinked
    }

    /// Returns whether the parent has moved. One that is not finite is taken to stand still.
    fn read_parent(&mut self, graph: &Graph) -> bool {
        let matrix = scene::world_matrix(graph, self.parent);
        let moved = matrix != self.parent_matrix && matrix.iter().all(|value| value.is_finite());
        if moved {
            let pose = scene::world_pose(graph, self.parent).unwrap_or_else(Pose::identity);
            (self.parent_matrix, self.parent_rotation) = (matrix, pose.rotation);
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

    fn to_world(&self, local: &Pose) -> Pose {
        let position = (self.parent_matrix * local.translation.vector.push(1.0)).xyz();
        Pose::from_parts(position.into(), self.parent_rotation * local.rotation)
    }
}
