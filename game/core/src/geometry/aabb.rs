//! Axis-aligned bounding boxes are parry's. Its vectors and nalgebra's convert with `into`.

use super::Vec3;
pub use parry3d::bounding_volume::Aabb;

/// The smallest AABB that holds `points`. With no points it holds nothing, and touches nothing.
pub fn aabb_around(points: &[Vec3]) -> Aabb {
    let mut aabb = Aabb::new_invalid();
    for &point in points {
        aabb.take_point(point.into());
    }
    aabb
}
