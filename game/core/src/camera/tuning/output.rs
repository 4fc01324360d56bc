//! The aim, fixed views and shake.

use std::f32::consts::FRAC_PI_4;

// The aim. The three limits are tangents of angles, and together keep the target on the screen.

/// Distances to the target. A trailing aim shows less of the way ahead, so it trails by about 8°.
pub const MAX_AIM_LAG: f32 = 0.14;
/// Distances to the target. After a short jump it may trail further, or the view would snap.
pub const MAX_AIM_LAG_AFTER_JUMP: f32 = 0.25;
/// Distances to the target. The look-ahead reaches about 20°.
pub const MAX_AIM_LEAD: f32 = 0.35;
/// rad/s. A faster turn of the view looks like a cut.
pub const MAX_TURN_SPEED: f32 = 8.0;
/// Ratio. The view may always turn a little faster than an orbit does, so as not to fall behind it.
pub const TURN_SPEED_OVER_ORBIT: f32 = 1.1;
/// 1/s. The aim changes over as the player takes the view, before a wall can have held it back.
pub const CHOSEN_AIM_RATE: f32 = 20.0;
/// Cosine of the pitch. Panning spins a view that is steeper than this, so there the camera leans.
pub const PAN_START: f32 = 0.1;
/// Cosine of the pitch. Over this much more, panning takes over, which keeps the horizon level.
pub const PAN_RANGE: f32 = 0.35;

// Fixed views

/// Half heights of the view. A fixed view that turns aims no further from the target.
pub const MAX_FIXED_AIM_OFFSET: f32 = 0.7;
/// Fraction of the room at a blend's ends. A view may stand closer to a wall than the camera would
/// go, and the path is searched with a sphere that fits there.
pub const BLEND_SEARCH_RADIUS: f32 = 0.9;
/// Fraction of that sphere. The camera moves with a smaller one, so that a clear path never stops
/// it.
pub const BLEND_MOVE_RADIUS: f32 = 0.5;
/// m. A blend that a wall has held back further ends in a cut.
pub const MAX_BLEND_HELD_BACK: f32 = 1.0;

// Shake

/// Hz, of pitch, yaw and roll. They are unrelated, so that the pattern does not repeat.
pub const SHAKE_FREQUENCIES: [f32; 3] = [11.3, 8.9, 6.1];
/// rad. A wider shake would lose the target altogether.
pub const MAX_SHAKE: f32 = FRAC_PI_4;
