//! The part of a platform's running state that a saved game keeps.

use super::one_way::AlteredGroups;
use crate::engine::local_position;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    scene::node::Node,
};
use motionkit_core::Pose;

/// A saved platform further than this from where it was saved, in metres, has been moved since.
pub(super) const MOVED_SINCE_SAVE: f32 = 0.01;

/// Enough for a platform to resume from.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct SavedProgress {
    /// Where the platform was placed, in its parent's space.
    pub placed: SavedPose,
    pub bookmark: Vec<f64>,
    /// Its last motion, in the parent's space too.
    pub from: SavedPose,
    pub to: SavedPose,
    pub dt: f32,
    pub ridden: bool,
    pub empty_for: f32,
    /// The game was paused, so the platform had not yet made its last motion.
    pub paused: bool,
    /// What `speed` was before a message changed it.
    pub first_speed: Option<f32>,
    /// Metres that the platform above took it in that motion. The engine leaves the node so far out.
    pub parent_step: f32,
    pub race_start: Option<ProgressAtRaceStart>,
    /// The solver groups to put back, of a one-way deck and the bodies near it.
    pub altered_groups: Vec<AlteredGroups>,
    /// The platform's node, which tells a loaded game from a copy.
    pub node: Handle<Node>,
}

impl SavedProgress {
    /// The same progress, taken along if the game has moved `node` since the save, as a floating
    /// origin does. A copy's is left as it is.
    pub fn moved_with(&self, node: &Node) -> Self {
        let saved = if self.paused { self.from } else { self.to };
        let shift = local_position(node.local_transform()) - saved.position;
        let own_step = (self.to.position - self.from.position).norm() + self.parent_step;
        let mut moved = self.clone();
        if node.handle() == self.node && shift.norm() > own_step + MOVED_SINCE_SAVE {
            for pose in [&mut moved.placed, &mut moved.from, &mut moved.to] {
                pose.position += shift;
            }
        }
        moved
    }
}

/// How a race found the platform, for Retry.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct ProgressAtRaceStart {
    pub bookmark: Vec<f64>,
    /// The bookmark is from the end of that tick, since a command came after the tick's motion.
    pub is_after_step: bool,
    pub ridden: bool,
    pub empty_for: f32,
    /// The speed that a message had set.
    pub ordered_speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct SavedPose {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

impl From<Pose> for SavedPose {
    fn from(pose: Pose) -> Self {
        Self {
            position: pose.translation.vector,
            rotation: pose.rotation,
        }
    }
}

impl SavedPose {
    /// `None` if the file was damaged.
    pub fn pose(&self) -> Option<Pose> {
        let is_sound =
            self.position.norm().is_finite() && (self.rotation.norm() - 1.0).abs() < 1e-3;
        is_sound.then(|| Pose::from_parts(self.position.into(), self.rotation))
    }
}
