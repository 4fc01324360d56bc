//! What a camera shows: its lens, and its pose.

use super::tuning;
use crate::{
    geometry::{Vec2, Vec3},
    Pose,
};

/// A camera's projection, and the shape of its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Whether things keep their size at any distance.
    pub is_orthographic: bool,
    /// Half the height of the view, in metres; in perspective, at one metre away. Above 0.
    pub size: f32,
    /// Width over height. Above 0.
    pub aspect: f32,
    /// The picture's width and height, if it is drawn.
    pub pixels: Option<[u32; 2]>,
}

/// 75° high, at 16:9.
impl Default for Lens {
    fn default() -> Self {
        Self {
            is_orthographic: false,
            size: 37.5f32.to_radians().tan(),
            aspect: 16.0 / 9.0,
            pixels: None,
        }
    }
}

impl Lens {
    /// Half the width and height of the view, `depth` metres ahead.
    pub fn half_view(&self, depth: f32) -> Vec2 {
        let scale = if self.is_orthographic { 1.0 } else { depth };
        Vec2::new(self.aspect, 1.0) * (self.size * scale.max(0.0))
    }

    /// The corners of the view of a camera at `pose`, `depth` metres ahead, in order round it.
    pub fn corners(&self, pose: &Pose, depth: f32) -> [Vec3; 4] {
        let half = self.half_view(depth);
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|[x, y]| {
            pose.translation.vector + pose.rotation * Vec3::new(x * half.x, y * half.y, depth)
        })
    }

    /// Showing `zoom` times as much.
    pub(super) fn zoomed(self, zoom: f32) -> Self {
        Self {
            size: self.size * zoom,
            ..self
        }
    }

    /// With `angle` radians added to its field of view, up to a limit.
    pub(super) fn widened(self, angle: f32) -> Self {
        if self.is_orthographic || angle <= 0.0 {
            return self;
        }
        let half = (self.size.atan() + angle / 2.0).min(tuning::MAX_FIELD_OF_VIEW / 2.0);
        Self {
            size: half.tan().max(self.size),
            ..self
        }
    }
}

/// Where a camera is, and what it shows from there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct View {
    pub pose: Pose,
    pub lens: Lens,
}

impl View {
    pub fn position(&self) -> Vec3 {
        self.pose.translation.vector
    }

    pub fn at(mut self, position: Vec3) -> Self {
        self.pose.translation.vector = position;
        self
    }

    /// From the camera to `point`, along the camera's own axes.
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.pose
            .rotation
            .inverse_transform_vector(&(point - self.position()))
    }
}

/// What the stages need of the last tick's result.
#[derive(Clone, Copy, Debug)]
pub(super) struct PreviousView {
    /// The view that followed the target, with the focus at the origin.
    pub view: View,
    /// The yaw that the dead zone and the lag's axes are square to.
    pub yaw: f32,
    /// The yaw and pitch that obstacles had added to the view.
    pub avoidance_angles: Vec2,
    /// How fast those changed, in radians a second.
    pub avoidance_speed: Vec2,
}
