//! The weights by which avoidance compares moves. A cost has no unit: only the ratios matter.

// Leaving home

/// Per rad. A climb is the cheapest answer, since it keeps the direction of the controls.
pub const CLIMB_COST: f32 = 0.12;
/// Per rad. A low view shows little of the ground.
pub const DIP_COST: f32 = 0.4;
/// Per rad. A swing turns the controls under the player's hand.
pub const SWING_COST: f32 = 0.25;
/// Per rad. Catching up gives up the smoothing that the designer asked for.
pub const CATCH_UP_COST: f32 = 0.15;
/// Per rad of a calm move. Staying still is free.
pub const EFFORT_COST: f32 = 0.05;

// A steep view

/// For looking down so steeply that the surroundings are lost.
pub const STEEP_COST: f32 = 0.6;
/// °. That cost sets in between these pitches.
pub const STEEP_PITCHES: [f32; 2] = [58.0, 60.0];
/// Per rad beyond them, so that the camera goes overhead only to save much of its distance.
pub const STEEPER_COST: f32 = 4.0;
/// °. Behind a target that moves away the aim trails, and so looks down by about this much more.
pub const TRAILING_AIM: f32 = 4.0;
/// m/s. From this speed the aim trails by all of that.
pub const TRAILING_AIM_SPEED: f32 = 3.0;
/// For a climb that takes the place where the target will be in a second off the screen.
pub const BLIND_COST: f32 = 2.0;
/// ° from the middle of the view. That cost sets in between these; the second is the screen's edge.
pub const BLIND_ANGLES: [f32; 2] = [22.0, 38.0];
/// rad of climb. The view's costs set in over this, since home is the designer's choice.
pub const CLIMB_ONSET: f32 = 0.2;

// Coming closer

/// Per home distance lost of the distance that the designer chose.
pub const LOST_DISTANCE_COST: f32 = 3.4;
/// Per home distance lost of what lag had added, which nobody misses much.
pub const LOST_LAG_COST: f32 = 0.33;
/// For being so close that the target fills the view.
pub const CLOSE_COST: f32 = 1.2;
/// Home distances. That cost sets in between these.
pub const CLOSE_DISTANCES: [f32; 2] = [0.9, 0.6];
/// For having no room at all, since keeping `min_distance` then takes a cut.
pub const CRAMPED_COST: f32 = 4.0;
/// Multiples of `min_distance`. That cost sets in a little before the limit.
pub const CRAMPED_MARGIN: f32 = 1.1;
/// Per home distance/s by which the camera must come in faster than is easy to watch.
pub const RUSH_COST: f32 = 0.6;
/// Home distances/s. The camera comes in this fast at no cost.
pub const EASY_PULL_IN_SPEED: f32 = 1.5;
/// Home distances/s. Lost distance is taken to come back this fast, so a brief squeeze costs too.
pub const RECOVERY_SPEED: f32 = 1.5;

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
