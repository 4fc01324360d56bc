//! The one kind of cast that the solver makes, and how to make it against a convex shape.

use super::vector::Vec3;

/// A rod with round ends, each end moving in a straight line. With its ends together it is a
/// sphere, and with no radius either, a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RodSweep {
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

/// The first touch of a [`RodSweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepHit {
    /// The share of the sweep that is free. Exactly 0 if it starts in an overlap.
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

impl RodSweep {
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

    /// Whether its ends stay together.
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

    /// The same sweep in the space of an obstacle that is at `pose` now and moves at `velocity`.
    pub fn relative_to(&self, pose: &crate::Pose, velocity: Vec3) -> Self {
        let is_turned = pose.rotation.imag() != Vec3::zeros();
        let local = |point: Vec3, seconds: f32| {
            let point = point - velocity * seconds - pose.translation.vector;
            if is_turned {
                pose.rotation.inverse_transform_vector(&point)
            } else {
                point
            }
        };
        let ends =
            |[a, b]: [Vec3; 2], [first, second]: [f32; 2]| [local(a, first), local(b, second)];
        Self {
            from: ends(self.from, self.from_seconds),
            to: ends(self.to, self.to_seconds),
            ..*self
        }
    }

    /// The first touch of a convex shape between two fractions. `nearest` gives the point of
    /// a rod that is nearest to the shape, and the surface as seen from there.
    ///
    /// It advances to the plane that touches the shape nearest to the rod, again and again. The
    /// shape lies wholly behind each such plane, so no step can pass through it.
    pub fn against_convex(
        &self,
        [start, limit]: [f32; 2],
        nearest: impl Fn([Vec3; 2]) -> (Vec3, NearestSurface),
    ) -> Option<SweepHit> {
        const MOST_STEPS: usize = 24;
        let moves = [self.to[0] - self.from[0], self.to[1] - self.from[1]];
        let touching = if self.is_sphere() { 1e-4 } else { 1e-2 };
        let (mut fraction, mut normal) = (start, Vec3::zeros());
        let mut was_touching = false;
        for _ in 0..MOST_STEPS {
            let ends = self.ends_at(fraction);
            let (point, surface) = nearest(ends);
            let gap = surface.distance - self.radius;
            // A rod that turns may only have grazed it, and be clear again.
            if was_touching && gap < touching {
                break;
            }
            normal = surface.normal;
            if gap <= 0.0 {
                break;
            }
            let to_plane = |end: usize| match -normal.dot(&moves[end]) {
                closing if closing > 0.0 => {
                    (gap + normal.dot(&(ends[end] - point)).max(0.0)) / closing
                }
                _ => f32::INFINITY,
            };
            fraction += to_plane(0).min(to_plane(1));
            if fraction >= limit || fraction.is_nan() {
                return None;
            }
            was_touching = gap < touching;
            if was_touching && self.is_sphere() {
                break;
            }
        }
        Some(SweepHit { fraction, normal })
    }
}
