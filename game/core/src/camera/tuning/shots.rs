//! Zones, bounds, and blends between shots.

/// m. A zone keeps a target until it is this far outside, so that an edge does not flicker.
pub const ZONE_EXIT_MARGIN: f32 = 0.3;
/// m. A target whose feet are on a zone's floor is inside it.
pub const ZONE_ENTRY_MARGIN: f32 = 0.02;

/// Cosine. A view that runs more nearly along a face of the bounds does not cross that face.
pub const MIN_BOUNDS_CROSSING: f32 = 0.2;

/// 1/s. A blend's path moves over this quickly to another, when the ends move and it is blocked.
pub const DETOUR_CHANGE_RATE: f32 = 8.0;
/// Fractions of the path's length, or of the way to the target. The gentlest clear bend is taken.
pub const DETOUR_BENDS: [f32; 3] = [0.25, 0.5, 0.8];
