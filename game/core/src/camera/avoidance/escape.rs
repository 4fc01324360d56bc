//! Keeps the least distance, by leaving the arc if it must.

use super::{arm::ArcAngles, prediction::Prediction, surroundings::Surroundings, tuning::Tuning};
use std::f32::consts::{FRAC_PI_2, PI};

/// Up and round. The first of equals is taken.
#[rustfmt::skip]
const WAYS: [[f32; 2]; 8] = [
    [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0],
    [-0.4, 1.0], [-0.4, -1.0], [0.4, 1.0], [0.4, -1.0],
];
/// How far each way is tried, in radians.
const RINGS: [f32; 7] = [0.1, 0.3, 0.6, 1.0, FRAC_PI_2, 2.3, PI];

/// The angles nearest to `from` at which the camera can be `metres` from the target. Among those
/// about as near, the designer's limits are kept. `None` if the target is shut in.
pub(super) fn nearest_with_room(
    world: &mut dyn Surroundings,
    prediction: &Prediction,
    tuning: &Tuning,
    from: ArcAngles,
    metres: f32,
) -> Option<ArcAngles> {
    let home = prediction.now().home;
    let mut has_room = |angles: ArcAngles| prediction.has_room(world, angles, metres);
    if has_room(from) {
        return Some(from);
    }
    let towards = |[up, round]: [f32; 2], angle: f32| ArcAngles {
        lift: (from.lift + up * angle).clamp(-FRAC_PI_2 - home.pitch, home.top_lift()),
        swing: from.swing + round * angle,
        ..from
    };
    let mut blocked = 0.0;
    for ring in RINGS {
        let is_allowed =
            |way: &[f32; 2]| towards(*way, ring).within_limits(home, tuning) == towards(*way, ring);
        let mut ways = (WAYS.iter().filter(|way| is_allowed(way)))
            .chain(WAYS.iter().filter(|way| !is_allowed(way)));
        let Some(&way) = ways.find(|way| has_room(towards(**way, ring))) else {
            blocked = ring;
            continue;
        };
        let mut clear = ring;
        for _ in 0..5 {
            let middle = (clear + blocked) / 2.0;
            *(if has_room(towards(way, middle)) {
                &mut clear
            } else {
                &mut blocked
            }) = middle;
        }
        return Some(towards(way, clear));
    }
    None
}
