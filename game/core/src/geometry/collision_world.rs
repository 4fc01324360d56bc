//! What the solver asks about the world.

use super::{
    sweep::{NearestSurface, RodSweep, SweepHit},
    vector::Vec3,
};

/// The obstacles around a camera.
pub trait Surroundings {
    /// The first obstacle that `sweep` touches, thin ones aside.
    fn sweep(&mut self, sweep: &RodSweep) -> Option<SweepHit>;

    /// The nearest obstacle closer to `point` than `within` metres, thin ones aside.
    fn nearest(&mut self, point: Vec3, within: f32) -> Option<NearestSurface>;

    /// Whether a thin obstacle is closer to `point` than `within` metres. Only asked about points
    /// that a sweep has just passed.
    fn touches_thin(&mut self, point: Vec3, within: f32) -> bool;
}

pub(super) fn sees(world: &mut dyn Surroundings, eye: Vec3, mark: Vec3) -> bool {
    world.sweep(&RodSweep::sphere(mark, eye, 0.0)).is_none()
}

/// A point that was moved clear of obstacles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cleared {
    pub point: Vec3,
    pub pushes: usize,
    /// How far it was from the nearest surface before; negative if it was inside.
    pub first_distance: f32,
}

/// Moves `point` out until nothing is closer than `clearance`. `None` if the space is too tight.
pub(super) fn push_clear(
    world: &mut dyn Surroundings,
    mut point: Vec3,
    clearance: f32,
) -> Option<Cleared> {
    const MOST_PUSHES: usize = 8;
    let mut first_distance = clearance;
    for pushes in 0..MOST_PUSHES {
        // Asking for a little less lets a push settle the matter, in spite of rounding.
        let Some(contact) = world.nearest(point, 0.99 * clearance) else {
            return Some(Cleared {
                point,
                pushes,
                first_distance,
            });
        };
        if pushes == 0 {
            first_distance = contact.distance;
        }
        point += contact.normal * (clearance - contact.distance);
    }
    None
}
