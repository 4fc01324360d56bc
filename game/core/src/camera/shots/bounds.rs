//! A shot's bounds: the box that holds a camera, or the edges of its view.

use crate::{
    camera::{easing::lerp, tuning, view::View},
    geometry::{aabb_around, Aabb, Vec3},
    Pose,
};

/// A box, or part of a blend from no box to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::camera) struct ShotBounds {
    min: Vec3,
    max: Vec3,
    /// The fraction of the way into the box that the camera is brought.
    strength: f32,
}

impl ShotBounds {
    pub const NONE: Self = Self {
        min: Vec3::new(0.0, 0.0, 0.0),
        max: Vec3::new(0.0, 0.0, 0.0),
        strength: 0.0,
    };

    pub fn new(aabb: Option<Aabb>) -> Self {
        aabb.map_or(Self::NONE, |aabb| Self {
            min: aabb.mins.into(),
            max: aabb.maxs.into(),
            strength: 1.0,
        })
    }

    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        let kept = self.strength * (1.0 - fraction);
        let gained = other.strength * fraction;
        let strength = lerp(self.strength, other.strength, fraction);
        if gained <= 0.0 || (self.min == other.min && self.max == other.max) {
            Self { strength, ..self }
        } else if kept <= 0.0 {
            Self { strength, ..other }
        } else {
            let weight = gained / (kept + gained);
            Self {
                min: self.min.lerp(&other.min, weight),
                max: self.max.lerp(&other.max, weight),
                strength,
            }
        }
    }

    /// The nearest place to `point` that is inside.
    #[inline]
    pub fn clamp_point(&self, point: Vec3) -> Vec3 {
        if self.strength <= 0.0 {
            return point;
        }
        let inside = point.sup(&self.min).inf(&self.max);
        point + (inside - point) * self.strength
    }

    /// The nearest position from which `view` shows nothing beyond the box, or that centres a box
    /// which is too small. The view is measured in the plane of the box that is nearest to `focus`.
    /// A view that reaches the horizon has no edge there, so then the camera itself is kept inside.
    pub fn clamp_view(&self, view: &View, focus: Vec3) -> Vec3 {
        let mut position = view.position();
        if self.strength <= 0.0 {
            return position;
        }
        let normal = self.normal_axis(view);
        let level = focus[normal].min(self.max[normal]).max(self.min[normal]);
        let Some(seen) = footprint(view, normal, level - position[normal]) else {
            return self.clamp_point(position);
        };
        for axis in (0..3).filter(|axis| *axis != normal) {
            let low = self.min[axis] - seen.mins[axis];
            let high = self.max[axis] - seen.maxs[axis];
            let inside = if low <= high {
                position[axis].clamp(low, high)
            } else {
                (low + high) / 2.0
            };
            position[axis] = lerp(inside, position[axis], 1.0 - self.strength);
        }
        position
    }

    /// The thinnest axis of the box, among those that the view looks along: depth for a
    /// side-scroller, and height for a view from above.
    fn normal_axis(&self, view: &View) -> usize {
        let forward = view.pose.rotation * Vec3::z();
        let size = self.max - self.min;
        [1, 2, 0]
            .into_iter()
            .filter(|axis| forward[*axis].abs() > tuning::MIN_BOUNDS_CROSSING)
            .min_by(|a, b| size[*a].total_cmp(&size[*b]))
            .unwrap_or(2)
    }
}

/// The AABB of what `view` shows of a plane, relative to the camera. The plane is `offset` metres
/// from the camera along the axis `normal`.
fn footprint(view: &View, normal: usize, offset: f32) -> Option<Aabb> {
    let pose = Pose::from_parts(Vec3::zeros().into(), view.pose.rotation);
    let mut corners = view.lens.corners(&pose, 0.0);
    let rays = if view.lens.is_orthographic {
        [pose.rotation * Vec3::z(); 4]
    } else {
        view.lens.corners(&pose, 1.0)
    };
    for (corner, ray) in corners.iter_mut().zip(rays) {
        let distance = (offset - corner[normal]) / ray[normal];
        if !distance.is_finite() || (distance < 0.0 && !view.lens.is_orthographic) {
            return None;
        }
        *corner += ray * distance;
    }
    Some(aabb_around(&corners))
}
