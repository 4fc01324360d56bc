//! The weights by which avoidance compares moves. A cost has no unit: only the ratios matter.

// Being away from home, for each second. Home is the view that the designer chose.

/// Per rad. A small climb is the cheapest answer, since it keeps the direction of the controls.
pub const CLIMB_COST: f32 = 0.12;
/// Per rad³ of climb. The first degrees lose only sky, and the last all of the surroundings.
pub const STEEP_COST: f32 = 3.0;
/// More of that per arm's length/s of travel away. The faster they go, the further they must see.
pub const BLIND_COST: f32 = 2.0;
/// Per rad. A low view shows little of the ground.
pub const DIP_COST: f32 = 0.4;
/// Per rad. A swing turns the controls under the player's hand.
pub const SWING_COST: f32 = 0.55;
/// Per rad. Catching up gives up the smoothing that the designer asked for.
pub const CATCH_UP_COST: f32 = 0.15;

// Being closer, for each second

/// Per unit of the logarithm of the target's size on screen: each doubling hides as much again.
pub const CLOSE_COST: f32 = 5.0;
/// Per home distance lost of what lag had added, which nobody misses much.
pub const LOST_LAG_COST: f32 = 0.33;
/// For having no room at all, since keeping `min_distance` then takes a cut.
pub const CRAMPED_COST: f32 = 9.0;
/// Multiples of `min_distance`. That cost sets in a little before the limit.
pub const CRAMPED_MARGIN: f32 = 1.1;

// Moving, once for each move. So a brief obstacle is worth less of a move than a lasting one.

/// Per rad up or down. A horizon that nods is the most tiring motion to watch.
pub const TILT_COST: f32 = 0.7;
/// Per rad sideways, which leaves the horizon where it is.
pub const PAN_COST: f32 = 0.35;
/// Per rad of swing. A player expects the view to turn only the way that they are going.
pub const SURPRISE_COST: f32 = 1.7;
/// Ratio. A quick move startles, so it costs this many calm ones.
pub const QUICK_COST: f32 = 1.1;
/// Ratio. A target that stands still may stay for long, so a move for it costs only this much.
pub const AT_REST_COST: f32 = 0.5;
/// Per (home distance/s)² of coming closer. A glide is hardly noticed, and a lunge is.
pub const RUSH_COST: f32 = 0.16;

// Time

/// 1/s. The future counts for less, since it may not happen.
pub const DISCOUNT_RATE: f32 = 4.0;
/// s. The place where a move ends counts for this much longer, since the camera stays there.
pub const AFTERWARDS_TIME: f32 = 0.03;

// Hysteresis, without which the camera would waver between equal moves.

/// Fraction of the present cost by which another move has to be better.
pub const WORTHWHILE_FRACTION: f32 = 0.03;
/// A gain of this much is enough, however high the present cost.
pub const WORTHWHILE_GAIN: f32 = 0.004;
/// The same once the target and the camera are at rest, when the least move shows.
pub const WORTHWHILE_GAIN_AT_REST: f32 = 0.016;
