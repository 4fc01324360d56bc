//! How a player's body runs, climbs and jumps, in 3D and 2D alike. Up is +Y.
//!
//! A character does not scrape along the level. Each tick its move is planned with sweeps, to end a
//! millimetre clear of everything, and its body is given the velocity that takes it there. So it
//! meets no seam, and neither sinks nor bounces. Physics is left whatever pushes it or is pushed.

mod activity;
mod air;
mod ground;
mod held_direction;
mod jump;
mod motor;
mod roll;
mod slide;
mod surroundings;
mod tick;
mod walk;

pub use activity::{Activity, ActivityTracker};
pub use held_direction::HeldDirection;
pub use motor::{Motor, MotorOutput};
pub use surroundings::{Obstacle, Surroundings, SKIN};
pub use tick::{Gait, MotorInput};

type Vector = nalgebra::Vector3<f32>;

fn level(vector: Vector) -> Vector {
    Vector::new(vector.x, 0.0, vector.z)
}
