//! The racer at one instant.

use crate::Pose;
use nalgebra::Vector3;

/// Where the racer was at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Seconds, on any clock.
    pub time: f64,
    /// The racer's pose, in the course's frame.
    pub pose: Pose,
    /// Whether it got here by a teleport, and so passed nothing on the way.
    pub teleported: bool,
}

impl Moment {
    /// Where the racer was.
    pub fn position(&self) -> Vector3<f32> {
        self.pose.translation.vector
    }

    /// The moment `fraction` of the way to `next`. A teleport has no way between its ends.
    pub fn towards(&self, next: &Self, fraction: f64) -> Self {
        let mut pose = self.pose;
        if !next.teleported {
            let part = fraction as f32;
            let from = &self.pose;
            let to = &next.pose;
            pose.translation.vector += (to.translation.vector - from.translation.vector) * part;
            let turned = from.rotation.try_slerp(&to.rotation, part, 1e-6);
            pose.rotation = turned.unwrap_or(from.rotation);
        }
        Self {
            time: self.time + (next.time - self.time) * fraction,
            pose,
            teleported: false,
        }
    }
}
