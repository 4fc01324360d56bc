//! What the motor asks about the level. Positions count from the body's feet as the tick begins.

use super::Vector;

/// Metres by which the body is shrunk for a sweep, so that it misses what it only rests against.
pub const SKIN: f32 = 0.01;
/// Metres that a move leaves free. Physics still reports a contact across this gap.
pub(super) const CLEARANCE: f32 = 0.001;
/// Metres beyond its move that a sweep looks, since the shrunk body meets a surface late.
pub(super) const LOOK_AHEAD: f32 = 0.15;
/// The cosine of the steepest slope that can be walked, 50 degrees, and its tangent.
const WALKABLE: f32 = 0.642;
pub(super) const STEEPEST: f32 = 1.2;

/// A surface in the body's way.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    /// Out of the surface.
    pub normal: Vector,
    /// From the body, where the cast began, to the surface's plane. Negative if they overlap.
    pub gap: f32,
    /// Where the cast touched.
    pub point: Vector,
    /// The surface's, less that of whatever carries the player.
    pub velocity: Vector,
    /// Physics moves it, so it can be pushed.
    pub is_dynamic: bool,
    /// It or the player has restitution.
    pub is_bouncy: bool,
    /// The caller's name for its body.
    pub body: u128,
}

impl Obstacle {
    /// Whether physics must work out a landing on it.
    pub(super) fn gives_way(&self) -> bool {
        self.is_dynamic || self.is_bouncy
    }

    /// How far the body can go straight down before it touches.
    pub(super) fn depth(&self) -> f32 {
        self.gap / self.normal.y
    }

    /// The share of `travel` that ends clear of the surface. `None` if all of it does.
    pub(super) fn free_share(&self, travel: Vector) -> Option<f32> {
        let approach = -travel.dot(&self.normal);
        let room = (self.gap - CLEARANCE).max(0.0);
        (approach > room).then(|| room / approach)
    }

    /// Shortens `travel` to end just inside the surface, so that physics makes the collision in the
    /// next step. Physics sees only what touches as a step begins.
    pub(super) fn limit_overlap(&self, travel: Vector) -> Vector {
        let excess = -travel.dot(&self.normal) - self.gap - SKIN / 2.0;
        if self.gap > 0.0 && excess > 0.0 {
            travel + self.normal * excess
        } else {
            travel
        }
    }
}

/// The level round one body.
pub trait Surroundings {
    /// How far the body extends from its centre along a unit direction.
    fn reach(&self, direction: &Vector) -> f32;
    /// Whether it is a capsule or a ball, and not flat below.
    fn has_round_foot(&self) -> bool;
    /// The first thing that the body, shrunk by [`SKIN`], meets with its feet going from `from`.
    fn sweep(&self, from: Vector, travel: Vector) -> Option<Obstacle>;
    /// The same for a point, which finds nothing if it starts inside a solid.
    fn raycast(&self, from: Vector, travel: Vector) -> Option<Obstacle>;
    /// Of the surfaces that the body touched in the last step, the one that most faces `direction`.
    fn contact(&self, direction: &Vector) -> Option<Obstacle>;
}

/// Whether ground with this normal can be stood on.
pub(super) fn is_walkable(normal: &Vector) -> bool {
    normal.y > WALKABLE
}

/// The rise that keeps a level move on the plane with this normal.
pub(super) fn rise_along(normal: &Vector, travel: Vector) -> f32 {
    -travel.xz().dot(&normal.xz()) / normal.y
}
