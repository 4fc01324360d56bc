//! The queries that a set of obstacles answers, and the moves that are built on them.

use super::{CapsuleSweep, NearestSurface, SweepHit, Vec3};

/// The fraction of its radius by which a moving sphere stops short of a surface, so that its next
/// sweep does not start in contact.
const SKIN: f32 = 0.02;

/// The obstacles around a camera. Thin ones, such as posts and rails, are asked about separately.
pub trait CollisionWorld {
    /// The first obstacle that `sweep` touches, thin ones aside.
    fn sweep(&mut self, sweep: &CapsuleSweep) -> Option<SweepHit>;

    /// The nearest obstacle closer to `point` than `within` metres, thin ones aside.
    fn nearest(&mut self, point: Vec3, within: f32) -> Option<NearestSurface>;

    /// Whether a thin obstacle is closer to `point` than `within` metres. Only asked about points
    /// that a sweep has just passed.
    fn touches_thin(&mut self, point: Vec3, within: f32) -> bool;
}

pub(crate) fn has_line_of_sight(world: &mut dyn CollisionWorld, eye: Vec3, point: Vec3) -> bool {
    let ray = CapsuleSweep::sphere(point, eye, 0.0);
    world.sweep(&ray).is_none()
}

/// The fraction of the way that a sphere can go, less a skin if it is stopped.
pub(crate) fn free_fraction(
    world: &mut dyn CollisionWorld,
    from: Vec3,
    to: Vec3,
    radius: f32,
) -> f32 {
    let skin = SKIN * radius / (to - from).norm().max(1e-6);
    let hit = world.sweep(&CapsuleSweep::sphere(from, to, radius));
    hit.map_or(1.0, |hit| (hit.fraction - skin).max(0.0))
}

/// A point that was pushed clear of obstacles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PushedPoint {
    pub point: Vec3,
    pub pushes: usize,
    /// The distance to the nearest surface before the first push; negative inside an obstacle.
    pub first_distance: f32,
}

/// Pushes `point` out until nothing is closer than `clearance`. `None` if the space is too tight.
pub(crate) fn push_clear(
    world: &mut dyn CollisionWorld,
    mut point: Vec3,
    clearance: f32,
) -> Option<PushedPoint> {
    const MAX_PUSHES: usize = 8;
    let mut first_distance = clearance;
    for pushes in 0..MAX_PUSHES {
        // The query asks for a little less, so that rounding cannot undo a push.
        let Some(surface) = world.nearest(point, 0.99 * clearance) else {
            return Some(PushedPoint {
                point,
                pushes,
                first_distance,
            });
        };
        if pushes == 0 {
            first_distance = surface.distance;
        }
        point += surface.normal * (clearance - surface.distance);
    }
    None
}

/// Collide and slide: moves a sphere towards `to`, along whatever it meets. `None` if the sphere
/// starts deep inside an obstacle.
pub(crate) fn slide_sphere(
    world: &mut dyn CollisionWorld,
    from: Vec3,
    to: Vec3,
    radius: f32,
) -> Option<Vec3> {
    const MAX_SLIDES: usize = 3;
    let mut position = push_clear(world, from, radius * (1.0 + SKIN))?.point;
    if (position - from).norm() > radius {
        return None;
    }
    let mut remaining = to - position;
    for _ in 0..MAX_SLIDES {
        let sweep = CapsuleSweep::sphere(position, position + remaining, radius);
        let Some(hit) = world.sweep(&sweep) else {
            return Some(position + remaining);
        };
        let skin = SKIN * radius / remaining.norm().max(1e-6);
        let fraction = (hit.fraction - skin).max(0.0);
        position += remaining * fraction;
        remaining *= 1.0 - fraction;
        remaining -= hit.normal * (1.01 * remaining.dot(&hit.normal).min(0.0));
    }
    Some(position)
}
