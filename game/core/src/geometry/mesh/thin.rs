//! Tells a post or a rail from a wall, inside one mesh.
//!
//! A triangle is thin if a cross-section through it meets only a small outline with open space
//! around it. So neither a stair, nor a brick in a wall, nor a finely divided surface is thin.

use super::{distance_to, triangle::Triangle, TriangleMesh};
use crate::geometry::{aabb_around, Aabb, Vec3};
use parry3d::bounding_volume::BoundingVolume;

/// How far from a triangle its cross-section is looked at, in thin sizes.
const OPEN_SPACE: f32 = 1.5;
/// The cosine of 20°. A neighbour that bends away by less continues the same surface.
const SAME_SURFACE: f32 = 0.94;

pub(super) fn is_thin(mesh: &TriangleMesh, triangle: &Triangle, size: f32) -> bool {
    if has_thin_section(mesh, triangle, size) {
        return true;
    }
    // Every section across the end of a post runs along the post, so an end is as thin as the
    // sides.
    let is_short = |[start, end]: &[Vec3; 2]| (end - start).norm() < OPEN_SPACE * size;
    let is_thin_side = |side: &Triangle| {
        let shares_corner = || side.corners.iter().any(|it| triangle.corners.contains(it));
        let is_side = side.normal.dot(&triangle.normal).abs() < SAME_SURFACE;
        is_side && shares_corner() && has_thin_section(mesh, side, size)
    };
    let own = aabb_around(&triangle.corners);
    let touches = |aabb: &Aabb| aabb.intersects(&own);
    triangle.edges().iter().all(is_short) && mesh.triangles_where(touches).any(is_thin_side)
}

fn has_thin_section(mesh: &TriangleMesh, triangle: &Triangle, size: f32) -> bool {
    let centre = triangle.centre();
    let radius = OPEN_SPACE * size;
    triangle.edges().into_iter().any(|[start, end]| {
        let along = (end - start).normalize();
        let across = along.cross(&triangle.normal);
        let to_section_space = |point: Vec3| {
            let away = point - centre;
            Vec3::new(
                away.dot(&across),
                away.dot(&triangle.normal),
                away.dot(&along),
            )
        };
        let mut outline = Aabb::new_invalid();
        let mut is_too_wide = |other: &Triangle| {
            let Some([a, b]) = section(other.corners.map(to_section_space)) else {
                return false;
            };
            let nearest = (-a.dot(&(b - a)) / (b - a).norm_squared().max(1e-12)).clamp(0.0, 1.0);
            if a.lerp(&b, nearest).norm() > radius {
                return false;
            }
            outline.take_point(a.into());
            outline.take_point(b.into());
            outline.extents().max_element() >= size
        };
        let is_in_section = |aabb: &Aabb| {
            let height = (Vec3::from(aabb.center()) - centre).dot(&along);
            let reach = Vec3::from(aabb.half_extents()).dot(&along.abs());
            height.abs() <= reach + 1e-4 && distance_to(aabb, centre) <= radius
        };
        !is_too_wide(triangle) && !mesh.triangles_where(is_in_section).any(is_too_wide)
    })
}

/// The segment in which a triangle crosses the plane z = 0.
fn section([a, b, c]: [Vec3; 3]) -> Option<[Vec3; 2]> {
    let mut crossings = [[a, b], [b, c], [c, a]]
        .into_iter()
        .filter(|[start, end]| (start.z < 0.0) != (end.z < 0.0))
        .map(|[start, end]| start.lerp(&end, start.z / (start.z - end.z)));
    Some([crossings.next()?, crossings.next()?])
}
