//! The free space at the target.

use crate::{
    camera::tuning,
    geometry::{has_line_of_sight, push_clear, CollisionWorld, Vec3},
};

#[derive(Clone, Copy, Debug)]
pub(in crate::camera) struct Clearance {
    /// The focus, moved clear of what it touches: an origin is often on the floor.
    pub pivot: Vec3,
    /// The camera's radius, or less in a gap too narrow for it.
    pub radius: f32,
    /// The point whose visibility counts: the focus, just off any surface that it lies on.
    pub sight_point: Vec3,
    /// Whether the focus is inside an obstacle, and so hidden from everywhere.
    pub is_buried: bool,
}

impl Clearance {
    pub fn around(world: &mut dyn CollisionWorld, focus: Vec3, radius: f32) -> Self {
        // A surface with no inside cannot tell which side a point that lies in it belongs to.
        let start = focus + Vec3::y() * (0.02 * radius);
        let mut clearance = Self {
            pivot: focus,
            radius,
            sight_point: focus,
            is_buried: false,
        };
        for fraction in tuning::RADIUS_FRACTIONS {
            clearance.radius = fraction * radius;
            let margin = clearance.radius * tuning::PIVOT_MARGIN;
            let Some(pushed) = push_clear(world, start, margin) else {
                continue;
            };
            if pushed.pushes == 0 {
                break;
            }
            let depth = (-pushed.first_distance).max(0.0);
            let off_surface = depth + tuning::ON_SURFACE / 2.0;
            let sight_point = start + (pushed.point - start).cap_magnitude(off_surface);
            // With several pushes, one surface may have pushed the point through another.
            let is_certain = pushed.pushes == 1 || depth > 0.0;
            if is_certain || has_line_of_sight(world, pushed.point, sight_point) {
                clearance.pivot = pushed.point;
                clearance.sight_point = sight_point;
                clearance.is_buried = depth > tuning::ON_SURFACE;
                break;
            }
        }
        clearance
    }
}
