//! Where the camera would be in an empty world.

// Home

/// m. With no usable placement, a third-person view that shows a character and its surroundings.
pub const DEFAULT_DISTANCE: f32 = 6.0;
/// rad. High enough to see over the character, and low enough to see the horizon.
pub const DEFAULT_PITCH: f32 = 20f32.to_radians();
/// rad. The arc reaches this far below the level, for tunnels that slope.
pub const MAX_DIP: f32 = 10f32.to_radians();

// Lag

/// Fraction of `max_lag`. Along the view and in height: about 4° of tilt at the usual distance.
pub const MAX_TILTING_LAG: f32 = 0.4;
/// Fraction of the distance. Lag gives up no more to a target that comes towards the camera.
pub const MAX_LAG_APPROACH: f32 = 0.08;
/// Fraction of the distance. A short jump or the dead zone may take more, since a tight limit on
/// those would make the camera jump too.
pub const MAX_JUMP_APPROACH: f32 = 0.75;
/// Fraction of the offset's turn. Lag beyond its limit points far back along the route, which in a
/// bend would put the camera out to the side, so it turns by this much too.
pub const LAG_TURN: f32 = 0.6;
/// 1/s. Avoidance may catch up only the turn lag that has lasted, or a sudden turn would whip.
pub const LASTING_TURN_RATE: f32 = 3.0;
/// rad. About the angle that lag amounts to at speed, so catching up is weighed like a climb.
pub const FULL_CATCH_UP: f32 = 0.5;

// Orbit

/// 1/s. Hides the steps of a mouse or a wheel, with no delay that can be felt.
pub const ORBIT_INPUT_RATE: f32 = 20.0;
/// 1/s. Slow enough that a player can steer against the return home.
pub const ORBIT_RETURN_RATE: f32 = 2.0;
/// Fraction of the player's own turn. So much of a climb that they took over is given up with it.
pub const KEPT_ANGLE_LOSS: f32 = 0.5;
/// Fraction of the distance. A chosen view trails sideways by no more than its aim can make up for.
pub const MAX_CHOSEN_SIDE_LAG: f32 = 0.1;
/// s. A recentre is quick enough to answer a key, and slow enough to show which way the view went.
pub const RECENTRE_TIME: f32 = 0.35;
/// rad. A smaller orbit is a nudge of the mouse, and no choice of direction.
pub const MIN_CHOSEN_ORBIT: f32 = 1f32.to_radians();

// Zoom

/// 1/s. The field of view follows the speed slowly, so that a bump does not pump it.
pub const SPEED_FOV_RATE: f32 = 3.0;
/// rad. Speed never widens the view further, since a projection fails at 180°.
pub const MAX_FIELD_OF_VIEW: f32 = 170f32.to_radians();
/// 1/s. The view of a group opens quickly, so as to lose nobody.
pub const GROUP_ZOOM_OUT_RATE: f32 = 10.0;
/// 1/s. It closes slowly, since the members may part again.
pub const GROUP_ZOOM_IN_RATE: f32 = 1.5;

// Sliding

/// Fraction of the way from the middle of the view to its edge. The target never goes further.
pub const MAX_OFF_CENTRE: f32 = 0.9;
/// Half widths of the view. A longer look-ahead would show nothing behind the target.
pub const MAX_SLIDE_LEAD: f32 = 0.7;

// The shoulder offset

/// s. Walls are looked for this far ahead, so that the offset is gone before a doorway.
pub const SHOULDER_FORESIGHT: f32 = 0.25;
/// 1/s. The offset is given up within that time.
pub const SHOULDER_IN_RATE: f32 = 12.0;
/// 1/s. It is taken again slowly, since another wall may follow.
pub const SHOULDER_OUT_RATE: f32 = 4.0;

// Clearance. Each test keeps a little further from walls than the next, so that none trips it.

/// Camera radii. The pivot, from which every cast starts, is kept this far from walls.
pub const PIVOT_MARGIN: f32 = 1.3;
/// Camera radii. The pivot's predicted path and the shoulder offset keep this far.
pub const TRAVEL_MARGIN: f32 = 1.22;
/// Camera radii. Planned places keep this far, and the final clamp one radius.
pub const PLAN_MARGIN: f32 = 1.15;
/// Fractions of the camera's radius, tried in turn until one fits the gap that the target is in.
pub const RADIUS_FRACTIONS: [f32; 5] = [1.0, 0.7, 0.5, 0.3, 0.15];
/// m. A focus this near to a surface lies on it, as feet do on a floor, and is not hidden by it.
pub const ON_SURFACE: f32 = 0.05;
