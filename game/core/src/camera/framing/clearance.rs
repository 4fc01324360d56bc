//! The free space at the target.

use super::{
    surroundings::{push_clear, sees, Surroundings},
    vector::Vec3,
};

// Each stage keeps a little further from walls than the next, so that none trips the next one.
const PIVOT_MARGIN: f32 = 1.3;
pub(super) const TRAVEL_MARGIN: f32 = 1.22;
pub(super) const PLAN_MARGIN: f32 = 1.15;

/// The free space at the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clearance {
    /// The focus, moved clear of what it touches: an origin is often on the floor.
    pub pivot: Vec3,
    /// The camera's radius, or less in a gap too narrow for it.
    pub radius: f32,
    /// The point whose visibility counts: the focus, just off any surface that it lies on.
    pub mark: Vec3,
    /// Whether the focus is inside an obstacle, and so hidden from everywhere.
    pub is_buried: bool,
}

impl Clearance {
    pub fn around(world: &mut dyn Surroundings, focus: Vec3, radius: f32) -> Self {
        /// A point this near to a surface lies on it.
        const ON_SURFACE: f32 = 0.05;
        // A surface with no inside cannot tell which side a point that lies in it belongs to.
        let start = focus + Vec3::y() * (0.02 * radius);
        let mut clearance = Self {
            pivot: focus,
            radius,
            mark: focus,
            is_buried: false,
        };
        for share in [1.0, 0.7, 0.5, 0.3, 0.15] {
            clearance.radius = share * radius;
            let Some(cleared) = push_clear(world, start, clearance.radius * PIVOT_MARGIN) else {
                continue;
            };
            if cleared.pushes == 0 {
                break;
            }
            let depth = (-cleared.first_distance).max(0.0);
            let mark = start + (cleared.point - start).cap_magnitude(depth + ON_SURFACE / 2.0);
            // One surface may have pushed it through another.
            if cleared.pushes == 1 || depth > 0.0 || sees(world, cleared.point, mark) {
                (clearance.pivot, clearance.mark) = (cleared.point, mark);
                clearance.is_buried = depth > ON_SURFACE;
                break;
            }
        }
        clearance
    }
}
