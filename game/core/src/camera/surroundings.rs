//! What the solver asks about the world.

use super::vector::Vec3;

/// A rod with round ends, each end moving in a straight line. With its ends together it is a
/// sphere, and with no radius either, a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RodSweep {
    /// Where the two ends start.
    pub from: [Vec3; 2],
    /// Where the two ends finish.
    pub to: [Vec3; 2],
    /// In metres.
    pub radius: f32,
    /// Seconds from now to the start and to the finish. Moving obstacles go on meanwhile.
    pub seconds: [f32; 2],
}

impl RodSweep {
    /// A sphere that crosses the world as it is now.
    pub(super) fn sphere(from: Vec3, to: Vec3, radius: f32) -> Self {
        Self {
            from: [from; 2],
            to: [to; 2],
            radius,
            seconds: [0.0; 2],
        }
    }

    /// The two ends, `fraction` of the way from start to finish.
    pub fn ends_at(&self, fraction: f32) -> [Vec3; 2] {
        [0, 1].map(|end| self.from[end].lerp(&self.to[end], fraction))
    }
}

/// The first touch of a [`RodSweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepHit {
    /// The share of the sweep that is free. Exactly 0 if it starts in an overlap.
    pub fraction: f32,
    /// Out of the obstacle. Zero if unknown.
    pub normal: Vec3,
}

/// The surface nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearestSurface {
    /// In metres; negative if the point is inside the obstacle.
    pub distance: f32,
    /// The direction that leads away from the obstacle.
    pub normal: Vec3,
}

/// The obstacles around a camera. Each call is one cast.
pub trait Surroundings {
    /// The first obstacle that `sweep` touches, thin ones aside.
    fn sweep(&mut self, sweep: &RodSweep) -> Option<SweepHit>;

    /// The nearest obstacle closer to `point` than `within` metres, thin ones aside.
    fn nearest(&mut self, point: Vec3, within: f32) -> Option<NearestSurface>;

    /// Whether a thin obstacle is closer to `point` than `within` metres. Only asked about points
    /// that a sweep has just passed.
    fn touches_thin(&mut self, point: Vec3, within: f32) -> bool;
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
    world: &mut impl Surroundings,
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
