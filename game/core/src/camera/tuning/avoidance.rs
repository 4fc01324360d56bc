//! How obstacles are foreseen and avoided. The weights of a move are in `cost`.

use std::f32::consts::{FRAC_PI_2, PI};

// Prediction

/// s. The ends of the intervals of a one-second prediction. The near future matters most.
pub const PREDICTED_INSTANTS: [f32; 6] = [0.0, 0.1, 0.25, 0.45, 0.7, 1.0];
/// m/s. Slower motion is fidgeting, and the camera's radius is warning enough for it.
pub const IDLE_SPEED: f32 = 0.4;
/// 1/s. A turn is expected to end soon, as at a corner.
pub const TURN_DECAY_RATE: f32 = 6.0;
/// 1/s. So is a change of speed.
pub const SPEED_CHANGE_DECAY_RATE: f32 = 4.0;
/// 1/s. A rise or fall is expected to last, as on stairs or a slope.
pub const RISE_DECAY_RATE: f32 = 0.3;
/// Ratio in one interval. A character that is at full speed at once would otherwise be taken to be
/// speeding up without end.
pub const MAX_SPEED_GROWTH: f32 = 1.2;
/// Ratio. A player steers along a wall, and so keeps more speed than sliding would leave.
pub const WALL_STEERING: f32 = 1.3;
/// m/s. Players steer clear of crashes, so what would follow one at this speed counts for half.
pub const UNLIKELY_CRASH_SPEED: f32 = 8.0;
/// Fraction of the planning radius. The first interval keeps a smaller margin, so that a graze is
/// answered by a move along the arc before it pulls the camera in.
pub const FIRST_INTERVAL_RADIUS: f32 = 0.96;
/// rad. The widest orbit that is foreseen, since a player seldom goes on for long.
pub const MAX_FORESEEN_ORBIT: f32 = 0.7;

// Moves along the arc

/// rad/s². The usual move, which is easy to watch.
pub const CALM_ACCELERATION: f32 = 6.0;
/// 1/s. The last of a calm move.
pub const CALM_RATE: f32 = 14.0;
/// rad/s². For when a calm move would come too late.
pub const QUICK_ACCELERATION: f32 = 17.0;
/// 1/s. The last of a quick move.
pub const QUICK_RATE: f32 = 25.0;
/// rad/s² for each 1/s of the designer's `return_rate`, so that the one setting gives the pace.
pub const RETURN_ACCELERATION_PER_RATE: f32 = 1.3;
/// rad/s². A slow return still starts at once.
pub const MIN_RETURN_ACCELERATION: f32 = 2.0;
/// Fraction of the acceleration. A servo plans to brake more gently than it can, to stop in time.
pub const SERVO_PLANNED_BRAKING: f32 = 0.8;
/// Units/s². A servo may always brake this hard, so that a change to gentler limits never
/// overshoots.
pub const SERVO_MIN_BRAKING: f32 = 8.0;
/// s. The servos' substep, short enough that a move is the same at any tick length.
pub const SERVO_STEP: f32 = 1.0 / 240.0;
/// s. The substep for a move that is only being tried, where speed matters more.
pub const FORESEEN_SERVO_STEP: f32 = 1.0 / 24.0;

// The search

/// s. The plan is checked on every tick, but a better one is looked for only this often.
pub const SEARCH_INTERVAL: f32 = 0.249;
/// s. The same while the plan is getting worse.
pub const URGENT_SEARCH_INTERVAL: f32 = 0.066;
/// s. The same for a way back home.
pub const RETURN_SEARCH_INTERVAL: f32 = 0.149;
/// s. The three intervals are just short of whole ticks of this length.
pub const USUAL_TICK: f32 = 1.0 / 60.0;
/// Fraction. A plan whose obstruction has grown by more since the last search is getting worse.
pub const WORSENING: f32 = 0.5;
/// Fractions of `max_swing`. The swings that are tried first: three to each side.
pub const TRIED_SWINGS: [f32; 6] = [0.33, -0.33, 0.67, -0.67, 1.0, -1.0];
/// rad. The first step by which the best goal is refined: half the gap between two tried places.
pub const FIRST_REFINEMENT: f32 = 0.15;
/// rad. A finer change of the catching up moves the camera too little to be worth its casts.
pub const MIN_CATCH_UP_REFINEMENT: f32 = 0.05;
/// rad. Goals are found this finely on the move: 5 cm at the usual distance.
pub const SEARCH_PRECISION: f32 = 0.009;
/// rad. A cut is rare, and is then looked at while still, so it is found more finely.
pub const CUT_PRECISION: f32 = 0.001;
/// rad. A camera this near to its goal has arrived.
pub const ARRIVED: f32 = 0.005;

// The return home

/// 1/s. A climb gives way to the player's own angle about as fast as the orbit keys turn.
pub const ORBITED_RETURN_RATE: f32 = 4.0;
/// rad. A lesser return is not worth the motion.
pub const MIN_RETURN: f32 = 0.03;
/// rad. The same while the target moves, when the next obstacle would soon undo it.
pub const MIN_RETURN_ON_THE_MOVE: f32 = 0.15;
/// s. The camera waits this long for a clear way back, and then takes one that brings it closer.
pub const MAX_STRANDED_TIME: f32 = 2.0;
/// Ratio. The hold runs this slowly while the way back may soon be needed again.
pub const DOUBTFUL_HOLD_PACE: f32 = 0.25;
/// Planning radii. A goal with less room is only just clear, and a fidget would block it again.
pub const EDGE_OF_COVER_MARGIN: f32 = 1.3;
/// Fraction of the arm. That test starts this far out, so as to miss the floor under the target.
pub const EDGE_OF_COVER_START: f32 = 0.2;

// The arm's length. Lengths are in home distances, so that they suit a camera at any distance.

/// Home distances/s. The camera comes in as late as this allows, since the squeeze may never come.
pub const PULL_IN_SPEED: f32 = 3.6;
/// s. It means to be in this early: about a tick.
pub const PULL_IN_EARLY: f32 = 0.015;
/// s. The target stays in view for about this long after the camera's sphere is blocked.
pub const PULL_IN_GRACE: f32 = 0.1;
/// s. The camera goes faster still only if it would otherwise be this late.
pub const PULL_IN_LATE: f32 = 0.1;
/// Home distances/s². Reaches the usual speed in five ticks.
pub const MIN_LENGTH_ACCELERATION: f32 = 48.0;
/// Home distances/s². Any harder would look like a cut.
pub const MAX_LENGTH_ACCELERATION: f32 = 80.0;
/// 1/s. The last of the way in or out is covered almost at once, so that it is not seen to creep.
pub const LENGTH_RATE: f32 = 30.0;
/// Home distances. Aiming past the end of the arm lets the camera get there, though lag moves it.
pub const LENGTH_OVERREACH: f32 = 0.05;
/// s. The camera does not go out to where it would have to come in again this soon.
pub const LENGTH_SETTLE_TIME: f32 = 0.2;
/// s. After a squeeze the camera stays in this long, so that a target which fidgets at the mouth of
/// a tunnel does not pump it.
pub const SQUEEZE_HOLD_TIME: f32 = 0.3;
/// m. A target that has moved further has left the squeeze.
pub const SQUEEZE_HOLD_DISTANCE: f32 = 0.1;

// The final clamp

/// s. The target may be hidden this long by something that the camera is about to clear, since a
/// cut would show more.
pub const MAX_HIDDEN_TIME: f32 = 0.11;
/// Fraction of the present length. With this much room moments from now, the camera will clear it.
pub const EXPECTED_VIEW_LENGTH: f32 = 0.9;
/// s. A longer tick leaves nothing to ease through, so the camera cuts.
pub const MAX_EASED_TICK: f32 = 0.5;
/// Camera radii. The camera is brought in at once by no more, or it would be seen to jump.
pub const MAX_INSTANT_PULL_IN: f32 = 0.8;
/// Camera radii. A camera that a wall has held back further is cut off, and cuts.
pub const MAX_WALL_DRAG: f32 = 8.0;
/// 1/s. What a wall held back is made up this quickly, once the camera is past it.
pub const WALL_DRAG_RATE: f32 = 6.0;
/// Lens radii in the camera's radius. Only the lens, which is about the near plane, steps round a
/// thin obstacle.
pub const LENS_RADII: f32 = 6.0;

// The least distance

/// Parts of a lift and of a swing. The ways out of a tight spot: up first, as the first is taken.
/// A swing that sinks a little gets out from under a ceiling that the camera already touches.
#[rustfmt::skip]
pub const ESCAPE_DIRECTIONS: [[f32; 2]; 10] = [
    [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [-0.1, 1.0], [-0.1, -1.0],
    [-0.4, 1.0], [-0.4, -1.0], [0.4, 1.0], [0.4, -1.0],
];
/// rad. How far each way is tried. Small moves are the likeliest, so they are spaced closest.
pub const ESCAPE_ANGLES: [f32; 7] = [0.1, 0.3, 0.6, 1.0, FRAC_PI_2, 2.3, PI];
