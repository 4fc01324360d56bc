//! Reads a collider's primitive shape.

use fyrox::{core::algebra::Vector3, scene::collider::ColliderShape};
use motionkit_core::geometry::ConvexShape;
use parry3d::shape::{Ball, Capsule, Cone, Cuboid, Cylinder, Triangle};

/// `None` for a shape that is made from a mesh or a terrain.
pub(super) fn convex_shape(shape: &ColliderShape) -> Option<ConvexShape> {
    let capsule = |begin: Vector3<f32>, end: Vector3<f32>, radius: f32| {
        ConvexShape::Capsule(Capsule::new(begin.into(), end.into(), radius))
    };
    Some(match shape {
        ColliderShape::Ball(it) => ConvexShape::Ball(Ball::new(it.radius)),
        ColliderShape::Cuboid(it) => ConvexShape::Cuboid(Cuboid::new(it.half_extents.into())),
        ColliderShape::Capsule(it) => capsule(it.begin, it.end, it.radius),
        ColliderShape::Segment(it) => capsule(it.begin, it.end, 0.0),
        // `Cylinder::new` panics on a negative size.
        ColliderShape::Cylinder(it) => ConvexShape::Cylinder(Cylinder {
            half_height: it.half_height,
            radius: it.radius,
        }),
        ColliderShape::Cone(it) => ConvexShape::Cone(Cone::new(it.half_height, it.radius)),
        ColliderShape::Triangle(it) => {
            ConvexShape::Triangle(Triangle::new(it.a.into(), it.b.into(), it.c.into()))
        }
        ColliderShape::Trimesh(_)
        | ColliderShape::Polyhedron(_)
        | ColliderShape::Heightfield(_) => return None,
    })
}
