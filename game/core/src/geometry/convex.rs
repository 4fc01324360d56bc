//! Exact casts against the primitive shapes.
//!
//! parry's shape cast is iterative, and against a large box it is centimetres off or misses. A
//! camera shows such noise, so these casts use only parry's point projection, which is exact.

use super::{sweep_dop::SweepDop, Aabb, CapsuleSweep, NearestSurface, SweepHit, Vec3};
use parry3d::shape::{Ball, Capsule, Cone, Cuboid, Cylinder, Shape, Triangle};

/// One of parry's primitives, held without an allocation. Queries are in the shape's own space.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum ConvexShape {
    Ball(Ball),
    Cuboid(Cuboid),
    Capsule(Capsule),
    Cylinder(Cylinder),
    Cone(Cone),
    Triangle(Triangle),
}

impl ConvexShape {
    /// The AABB of the shape.
    pub fn aabb(&self) -> Aabb {
        self.as_shape().compute_local_aabb()
    }

    /// The middle one of its three dimensions: small for a post, but not for a thin wall.
    pub fn width(&self) -> f32 {
        match self {
            // A capsule may lie at any angle in its own space.
            Self::Capsule(capsule) => 2.0 * capsule.radius,
            _ => middle_extent(self.aabb().extents().into()),
        }
    }

    /// The first contact of `sweep` with the shape.
    pub fn sweep(&self, sweep: &CapsuleSweep) -> Option<SweepHit> {
        SweepDop::new(sweep).enters_aabb(&self.aabb(), 1.0)?;
        sweep.against_convex([0.0, 1.0], |ends| self.nearest_to_segment(ends))
    }

    /// The surface as seen from `point`.
    pub fn nearest(&self, point: Vec3) -> NearestSurface {
        let projection = self.as_shape().project_local_point(point.into(), false);
        let away = point - Vec3::from(projection.point);
        // A triangle has no inside, though parry may say so of a point over its face.
        let is_inside = projection.is_inside && !matches!(self, Self::Triangle(_));
        let sign = if is_inside { -1.0 } else { 1.0 };
        let distance = away.norm();
        if distance > 0.0 {
            NearestSurface {
                distance: sign * distance,
                normal: away * (sign / distance),
            }
        } else {
            // The point is on the surface, or at the very centre of a ball.
            NearestSurface {
                distance: -f32::EPSILON,
                normal: Vec3::y(),
            }
        }
    }

    /// A bisection. The distance to a convex shape has one minimum along a line, where the normal
    /// is square to the line.
    fn nearest_to_segment(&self, [near, far]: [Vec3; 2]) -> (Vec3, NearestSurface) {
        const BISECTIONS: usize = 16;
        let along = far - near;
        let measure = |fraction: f32| {
            let point = near + along * fraction;
            (point, self.nearest(point))
        };
        let is_closing = |surface: &NearestSurface| surface.normal.dot(&along) < 0.0;
        let start = measure(0.0);
        if !is_closing(&start.1) {
            return start;
        }
        let mut found = measure(1.0);
        if is_closing(&found.1) {
            return found;
        }
        let mut low = 0.0;
        let mut high = 1.0;
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            found = measure(middle);
            if found.1.distance <= 0.0 {
                break;
            }
            if is_closing(&found.1) {
                low = middle;
            } else {
                high = middle;
            }
        }
        found
    }

    fn as_shape(&self) -> &dyn Shape {
        match self {
            Self::Ball(shape) => shape,
            Self::Cuboid(shape) => shape,
            Self::Capsule(shape) => shape,
            Self::Cylinder(shape) => shape,
            Self::Cone(shape) => shape,
            Self::Triangle(shape) => shape,
        }
    }
}

/// The median of a box's three extents.
pub fn middle_extent(size: Vec3) -> f32 {
    size.x.min(size.y).max(size.x.max(size.y).min(size.z))
}
