//! Exact casts against the primitive shapes.
//!
//! The engine's shape cast is iterative, and against a large box it is centimetres off or misses.
//! A camera shows such noise, so primitives are measured here, by projecting points onto them.

use fyrox::{core::algebra::Vector3, scene::collider::ColliderShape};
use motionkit_core::camera::{Bounds, NearestSurface, RodSweep, SweepBounds, SweepHit};
use parry3d::shape;

#[derive(Clone, Copy, Debug)]
enum ConvexShape {
    Ball(shape::Ball),
    Cuboid(shape::Cuboid),
    Capsule(shape::Capsule),
    Cylinder(shape::Cylinder),
    Cone(shape::Cone),
    Triangle(shape::Triangle),
}

impl ConvexShape {
    fn as_shape(&self) -> &dyn shape::Shape {
        match self {
            Self::Ball(it) => it,
            Self::Cuboid(it) => it,
            Self::Capsule(it) => it,
            Self::Cylinder(it) => it,
            Self::Cone(it) => it,
            Self::Triangle(it) => it,
        }
    }
}

/// Everything is in the collider's space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Convex {
    primitive: ConvexShape,
    pub bounds: Bounds,
}

impl Convex {
    /// `None` for a shape that is made from a mesh or a terrain.
    pub fn new(shape: &ColliderShape) -> Option<Self> {
        use ColliderShape as Shape;
        let capsule = |begin: Vector3<f32>, end: Vector3<f32>, radius: f32| {
            ConvexShape::Capsule(shape::Capsule::new(begin.into(), end.into(), radius))
        };
        let primitive = match shape {
            Shape::Ball(it) => ConvexShape::Ball(shape::Ball::new(it.radius)),
            Shape::Cuboid(it) => ConvexShape::Cuboid(shape::Cuboid::new(it.half_extents.into())),
            Shape::Capsule(it) => capsule(it.begin, it.end, it.radius),
            Shape::Segment(it) => capsule(it.begin, it.end, 0.0),
            Shape::Cylinder(it) => ConvexShape::Cylinder(shape::Cylinder {
                half_height: it.half_height,
                radius: it.radius,
            }),
            Shape::Cone(it) => ConvexShape::Cone(shape::Cone::new(it.half_height, it.radius)),
            Shape::Triangle(it) => {
                ConvexShape::Triangle(shape::Triangle::new(it.a.into(), it.b.into(), it.c.into()))
            }
            Shape::Trimesh(_) | Shape::Polyhedron(_) | Shape::Heightfield(_) => return None,
        };
        let extent = primitive.as_shape().compute_local_aabb();
        let bounds = Bounds::around(&[extent.mins.into(), extent.maxs.into()], 0.0);
        Some(Self { primitive, bounds })
    }

    /// The middle one of its three dimensions: small for a post, but not for a thin wall.
    pub fn width(&self) -> f32 {
        let upright =
            |radius: f32, half_height: f32| 2.0 * Vector3::new(radius, half_height, radius);
        middle(match self.primitive {
            ConvexShape::Ball(it) => upright(it.radius, it.radius),
            ConvexShape::Cuboid(it) => 2.0 * Vector3::from(it.half_extents),
            ConvexShape::Capsule(it) => upright(it.radius, it.half_height() + it.radius),
            ConvexShape::Cylinder(it) => upright(it.radius, it.half_height),
            ConvexShape::Cone(it) => upright(it.radius, it.half_height),
            ConvexShape::Triangle(it) => it.local_aabb().extents().into(),
        })
    }

    pub fn sweep(&self, sweep: &RodSweep) -> Option<SweepHit> {
        if !SweepBounds::new(sweep).may_touch(&self.bounds) {
            return None;
        }
        sweep.against_convex([0.0, 1.0], |ends| self.nearest_on_rod(ends))
    }

    /// Distance to a convex shape has one minimum along a line, where the normal is square to it.
    fn nearest_on_rod(&self, [near, far]: [Vector3<f32>; 2]) -> (Vector3<f32>, NearestSurface) {
        let along = far - near;
        let measure = |share: f32| {
            let point = near + along * share;
            (point, self.nearest(point))
        };
        let falls = |contact: &NearestSurface| contact.normal.dot(&along) < 0.0;
        let start = measure(0.0);
        if !falls(&start.1) {
            return start;
        }
        let mut found = measure(1.0);
        if falls(&found.1) {
            return found;
        }
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..16 {
            let share = (low + high) / 2.0;
            found = measure(share);
            if found.1.distance <= 0.0 {
                break;
            }
            *(if falls(&found.1) { &mut low } else { &mut high }) = share;
        }
        found
    }

    pub fn nearest(&self, point: Vector3<f32>) -> NearestSurface {
        let query = self.primitive.as_shape();
        let projection = query.project_local_point(point.into(), false);
        let away = point - Vector3::from(projection.point);
        // A triangle has no inside, though the engine may say so of a point over its face.
        let inside = projection.is_inside && !matches!(self.primitive, ConvexShape::Triangle(_));
        let sign = if inside { -1.0 } else { 1.0 };
        match away.norm() {
            distance if distance > 0.0 => NearestSurface {
                distance: sign * distance,
                normal: away * (sign / distance),
            },
            // On the surface, or at the very centre of a ball.
            _ => NearestSurface {
                distance: -f32::EPSILON,
                normal: Vector3::y(),
            },
        }
    }
}

pub(super) fn middle(size: Vector3<f32>) -> f32 {
    size.x.min(size.y).max(size.x.max(size.y).min(size.z))
}
