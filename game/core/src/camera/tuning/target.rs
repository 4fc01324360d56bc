//! How the target's motion is read.

// Velocity

/// 1/s. Smooths the velocity, which leads the aim and the prediction, over a few uneven ticks.
pub const VELOCITY_RATE: f32 = 12.0;
/// 1/s. Smooths the acceleration, from which a bend is predicted.
pub const ACCELERATION_RATE: f32 = 16.0;
/// Ratio. A target changes clocks only if its speed is this much steadier on the other one.
pub const CLOCK_SWITCH_RATIO: f32 = 4.0;
/// m/s. A smaller difference between the two clocks is noise.
pub const CLOCK_SWITCH_SPEED: f32 = 0.05;
/// 1/s. A target that is being blended away from is no longer read, so it coasts to a stop.
pub const OLD_TARGET_COAST_RATE: f32 = 2.0;

// Heading

/// Cosine of the pitch. A target that points more nearly up or down has no heading.
pub const MIN_HEADING_LENGTH: f32 = 0.1;
/// Sine of the pitch. Beyond it the heading swings wildly, so a known heading is kept.
pub const MAX_HEADING_RISE: f32 = 0.9;

// Groups

/// s. A member takes this long to join or to leave, so that the view does not jump.
pub const GROUP_JOIN_TIME: f32 = 1.0;

// Holding the height

/// Half heights of the view. A higher jump is followed, so that the target stays on the screen.
pub const JUMP_HEADROOM: f32 = 0.85;
/// m/s². Less than any game's gravity, and more than a lift's usual easing.
pub const MAX_GROUND_ACCELERATION: f32 = 2.5;
/// m/s². A fall that is slowed faster than this has met the ground.
pub const LANDING_ACCELERATION: f32 = 20.0;
/// m/s. A slower fall is a step, and ends in no landing.
pub const MIN_LANDING_SPEED: f32 = 1.0;
/// Fraction of the fall's speed. Physics pushes a body out of the floor more slowly than this, and
/// a double jump is faster.
pub const MAX_REBOUND: f32 = 0.6;
/// m/s. Slower ground is a body that is settling.
pub const MIN_GROUND_SPEED: f32 = 0.2;
/// m. A landing this near to the held height is on the same floor.
pub const SAME_FLOOR_HEIGHT: f32 = 0.35;
/// s. A body sinks into a floor as it lands, so on the same floor the hold outlasts that.
pub const SAME_FLOOR_WAIT: f32 = 0.3;
/// s. A new floor is followed as soon as the speed has been steady for a few ticks.
pub const NEW_FLOOR_WAIT: f32 = 0.06;
/// s. Motion that is unsteady for longer is no jump, but stairs, swimming or flying.
pub const MAX_JUMP_TIME: f32 = 2.0;
/// m. A fall is followed from this far below the held height, so that the landing is seen.
pub const MAX_HELD_FALL: f32 = 0.5;
/// 1/s. A held height is given up quickly, since the lag then smooths it again.
pub const HEIGHT_RELEASE_RATE: f32 = 10.0;
/// Ratio. Physics may be a tick behind, so a greater change of the time scale hides the speed.
pub const MAX_TIME_SCALE_CHANGE: f32 = 4.0;
