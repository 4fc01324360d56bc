//! Exact casts against the primitive shapes.
//!
//! The engine's shape cast is iterative, and against a large box it is centimetres off or misses.
//! A camera shows such noise, so primitives are measured here, by projecting points onto them.

use fyrox::{core::algebra::Vector3, scene::collider::ColliderShape};
use motionkit_core::{
    camera::{NearestSurface, RodSweep, SweepHit},
    Pose,
};
use parry3d::{query::PointQuery, shape};

#[derive(Clone, Copy, Debug)]
enum ConvexShape {
    Ball(shape::Ball),
    Cuboid(shape::Cuboid),
    Capsule(shape::Capsule),
    Cylinder(shape::Cylinder),
    Cone(shape::Cone),
    Triangle(shape::Triangle),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Convex {
    primitive: ConvexShape,
    pose: Pose,
}

impl Convex {
    /// `None` for a shape that is made from a mesh or a terrain.
    pub fn new(shape: &ColliderShape, pose: Pose) -> Option<Self> {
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
        Some(Self { primitive, pose })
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

    pub fn nearest(&self, point: Vector3<f32>) -> NearestSurface {
        let contact = self.local_nearest(self.to_local(point));
        NearestSurface {
            normal: self.pose.rotation * contact.normal,
            ..contact
        }
    }

    /// Advances to the plane that touches the shape nearest to the rod, again and again. The shape
    /// lies wholly behind each such plane, so no step can pass through it.
    pub fn sweep(&self, sweep: &RodSweep) -> Option<SweepHit> {
        const MOST_STEPS: usize = 24;
        let from = sweep.from.map(|end| self.to_local(end));
        let moves = [0, 1].map(|end| self.to_local(sweep.to[end]) - from[end]);
        let speed = moves[0].norm().max(moves[1].norm());
        let touching = if from[0] == from[1] { 1e-4 } else { 5e-3 };
        let (mut fraction, mut normal) = (0.0, Vector3::zeros());
        for _ in 0..MOST_STEPS {
            let ends = [0, 1].map(|end| from[end] + moves[end] * fraction);
            let (point, contact) = self.nearest_on_rod(ends);
            let gap = contact.distance - sweep.radius;
            normal = contact.normal;
            if gap < 0.0 {
                break;
            }
            let to_plane = |end: usize| match -normal.dot(&moves[end]) {
                closing if closing > 0.0 => (gap + normal.dot(&(ends[end] - point))) / closing,
                _ => f32::INFINITY,
            };
            fraction += to_plane(0).min(to_plane(1)).max(gap / speed);
            if fraction >= 1.0 || fraction.is_nan() {
                return None;
            }
            if gap < touching {
                break;
            }
        }
        Some(SweepHit {
            fraction,
            normal: self.pose.rotation * normal,
        })
    }

    /// Distance to a convex shape has one minimum along a line, where the normal is square to it.
    fn nearest_on_rod(&self, [near, far]: [Vector3<f32>; 2]) -> (Vector3<f32>, NearestSurface) {
        let along = far - near;
        let measure = |share: f32| {
            let point = near + along * share;
            (point, self.local_nearest(point))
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

    fn local_nearest(&self, point: Vector3<f32>) -> NearestSurface {
        let query: &dyn PointQuery = match &self.primitive {
            ConvexShape::Ball(it) => it,
            ConvexShape::Cuboid(it) => it,
            ConvexShape::Capsule(it) => it,
            ConvexShape::Cylinder(it) => it,
            ConvexShape::Cone(it) => it,
            ConvexShape::Triangle(it) => it,
        };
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
                normal: self.pose.rotation.inverse() * Vector3::y(),
            },
        }
    }

    fn to_local(self, point: Vector3<f32>) -> Vector3<f32> {
        self.pose.inverse_transform_point(&point.into()).coords
    }
}

pub(super) fn middle(size: Vector3<f32>) -> f32 {
    size.x.min(size.y).max(size.x.max(size.y).min(size.z))
}
