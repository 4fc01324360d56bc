//! The one kind of cast that the camera makes, and how to make it against a convex shape.

use super::{aabb_around, Aabb, Vec3};
use crate::Pose;
use parry3d::bounding_volume::BoundingVolume;

/// A capsule whose two ends each move in a straight line. With its ends together it is a sphere,
/// and with no radius either, a ray. parry sweeps only rigid shapes, and this one stretches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CapsuleSweep {
    /// Where the two ends start.
    pub from: [Vec3; 2],
    /// Where the two ends finish.
    pub to: [Vec3; 2],
    /// In metres.
    pub radius: f32,
    /// Seconds from now at which each end starts. Moving obstacles go on meanwhile.
    pub from_seconds: [f32; 2],
    /// Seconds from now at which each end finishes.
    pub to_seconds: [f32; 2],
}

/// The first contact of a [`CapsuleSweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepHit {
    /// The fraction of the sweep that is free. Exactly 0 if the sweep starts in an overlap.
    pub fraction: f32,
    /// Out of the obstacle. Zero if unknown.
    pub normal: Vec3,
}

/// The surface nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearestSurface {
    /// In metres; negative if the point is inside the obstacle.
    pub distance: f32,
    /// The direction that leads away from the obstacle.
    pub normal: Vec3,
}

impl CapsuleSweep {
    /// A sphere that crosses the world as it is now.
    pub fn sphere(from: Vec3, to: Vec3, radius: f32) -> Self {
        Self {
            from: [from; 2],
            to: [to; 2],
            radius,
            from_seconds: [0.0; 2],
            to_seconds: [0.0; 2],
        }
    }

    /// Whether the two ends stay together.
    #[inline]
    pub fn is_sphere(&self) -> bool {
        self.from[0] == self.from[1] && self.to[0] == self.to[1]
    }

    /// The two ends, `fraction` of the way from start to finish.
    #[inline]
    pub fn ends_at(&self, fraction: f32) -> [Vec3; 2] {
        let at = |end: usize| self.from[end] + (self.to[end] - self.from[end]) * fraction;
        [at(0), at(1)]
    }

    /// The AABB of the whole sweep.
    pub fn aabb(&self) -> Aabb {
        aabb_around(&[self.from[0], self.from[1], self.to[0], self.to[1]]).loosened(self.radius)
    }

    /// The same sweep in the space of an obstacle that is at `pose` now and moves at `velocity`.
    pub fn relative_to(&self, pose: &Pose, velocity: Vec3) -> Self {
        let is_rotated = pose.rotation.imag() != Vec3::zeros();
        let local = |point: Vec3, seconds: f32| {
            let point = point - velocity * seconds - pose.translation.vector;
            if is_rotated {
                pose.rotation.inverse_transform_vector(&point)
            } else {
                point
            }
        };
        let local_ends = |ends: [Vec3; 2], seconds: [f32; 2]| {
            [local(ends[0], seconds[0]), local(ends[1], seconds[1])]
        };
        Self {
            from: local_ends(self.from, self.from_seconds),
            to: local_ends(self.to, self.to_seconds),
            ..*self
        }
    }

    /// The first contact with a convex shape between two fractions. `nearest` gives the point of
    /// a segment that is nearest to the shape, and the surface as seen from there.
    ///
    /// This is conservative advancement: each step goes to the plane that touches the shape nearest
    /// to the capsule. The shape lies wholly behind that plane, so no step can pass through it.
    pub(super) fn against_convex(
        &self,
        [start, limit]: [f32; 2],
        nearest: impl Fn([Vec3; 2]) -> (Vec3, NearestSurface),
    ) -> Option<SweepHit> {
        const MAX_STEPS: usize = 24;
        let moves = [self.to[0] - self.from[0], self.to[1] - self.from[1]];
        let tolerance = if self.is_sphere() { 1e-4 } else { 1e-2 };
        let mut fraction = start;
        let mut normal = Vec3::zeros();
        let mut was_touching = false;
        for _ in 0..MAX_STEPS {
            let ends = self.ends_at(fraction);
            let (point, surface) = nearest(ends);
            let gap = surface.distance - self.radius;
            // A capsule that turns may only graze the shape, so it takes two contacts in a row.
            if was_touching && gap < tolerance {
                break;
            }
            normal = surface.normal;
            if gap <= 0.0 {
                break;
            }
            let to_plane = |end: usize| {
                let closing = -normal.dot(&moves[end]);
                if closing > 0.0 {
                    (gap + normal.dot(&(ends[end] - point)).max(0.0)) / closing
                } else {
                    f32::INFINITY
                }
            };
            fraction += to_plane(0).min(to_plane(1));
            if fraction >= limit || fraction.is_nan() {
                return None;
            }
            was_touching = gap < tolerance;
            if was_touching && self.is_sphere() {
                break;
            }
        }
        Some(SweepHit { fraction, normal })
    }
}
