//! Keeps the least distance to the target, by leaving the arc if need be.

use super::prediction::Prediction;
use crate::{
    camera::{framing::ArcAngles, settings::RigSettings, tuning},
    geometry::CollisionWorld,
};
use std::f32::consts::FRAC_PI_2;

/// The angles nearest to `from` at which the camera can be `distance` from the target. Among those
/// about as near, the designer's limits are kept. `None` if the target is shut in.
pub(super) fn nearest_with_room(
    world: &mut dyn CollisionWorld,
    prediction: &Prediction,
    settings: &RigSettings,
    from: ArcAngles,
    distance: f32,
) -> Option<ArcAngles> {
    const BISECTIONS: usize = 5;
    let home = prediction.now().home;
    let mut has_room = |angles: ArcAngles| prediction.has_room(world, angles, distance);
    if has_room(from) {
        return Some(from);
    }
    let moved = |[up, round]: [f32; 2], angle: f32| ArcAngles {
        lift: (from.lift + up * angle).clamp(-FRAC_PI_2 - home.pitch, home.top_lift()),
        swing: from.swing + round * angle,
        ..from
    };
    let mut blocked = 0.0;
    for angle in tuning::ESCAPE_ANGLES {
        let is_allowed = |direction: &[f32; 2]| {
            let place = moved(*direction, angle);
            place.within_limits(home, settings) == place
        };
        let directions = tuning::ESCAPE_DIRECTIONS.into_iter();
        let allowed = directions.clone().filter(is_allowed);
        let forbidden = directions.filter(|direction| !is_allowed(direction));
        let found = allowed
            .chain(forbidden)
            .find(|direction| has_room(moved(*direction, angle)));
        let Some(direction) = found else {
            blocked = angle;
            continue;
        };
        let mut clear = angle;
        for _ in 0..BISECTIONS {
            let middle = (clear + blocked) / 2.0;
            if has_room(moved(direction, middle)) {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        return Some(moved(direction, clear));
    }
    None
}
