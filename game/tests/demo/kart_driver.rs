//! Drives the kart sample's race.

use super::{autopilot::Pilot, hands::Hands};
use fyrox::core::algebra::{Vector2, Vector3};
use motionkit::{ghost::RacePhase, MovingPlatform};

/// X and Z, once round from the line. It crosses each boost pad.
#[rustfmt::skip]
const ROUTE: [[f32; 2]; 29] = [
    [0.0, 0.0], [2.5, 14.0], [2.5, 26.0], [-3.0, 42.0], [-14.0, 50.0], [-32.0, 52.0],
    [-42.0, 49.0], [-46.0, 41.0], [-43.0, 31.0], [-28.0, 17.0], [-14.0, 14.0], [56.0, 14.0],
    [68.0, 10.0], [74.0, -1.0], [74.0, -18.0], [74.0, -32.0], [74.0, -45.0], [71.0, -54.0],
    [62.0, -58.0], [51.0, -54.0], [38.0, -49.0], [24.0, -54.0], [14.0, -57.0], [5.0, -54.0],
    [-1.0, -47.0], [-2.5, -40.0], [-2.5, -32.0], [0.0, -16.0], [0.0, -8.0],
];
/// The points of the route that are on the sliding bridge.
const ON_BRIDGE: [usize; 2] = [14, 15];
/// Metres to the point of the route that the driver steers at.
const LOOK_AHEAD: f32 = 9.0;
/// Radians off course at which the driver starts a drift, and ends it.
const DRIFT_FROM: f32 = 0.3;
const DRIFT_UNTIL: f32 = 0.08;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Never drifts. `data/kart_rival.ghost` is such a race.
    Steady,
    Drifting,
}

pub fn drive_race(hands: &mut Hands, style: Style) {
    drive_until(hands, style, |hands| {
        hands.ghost_move().race_status().unwrap().phase == RacePhase::Finished
    });
}

/// Drives from the grid.
pub fn drive_until(hands: &mut Hands, style: Style, is_done: impl Fn(&Hands) -> bool) {
    let mut next = 0;
    while !is_done(hands) {
        let world = hands.world();
        let pose = world.pose(world.find("Kart"));
        let place = pose.translation.vector.xz();
        while (waypoint(hands, next) - place).norm() < LOOK_AHEAD {
            next = (next + 1) % ROUTE.len();
        }
        let before = waypoint(hands, (next + ROUTE.len() - 1) % ROUTE.len());
        let leg = (waypoint(hands, next) - before).normalize();
        let nearest = before + leg * (place - before).dot(&leg);
        let along = (LOOK_AHEAD.powi(2) - (nearest - place).norm_squared()).max(0.0);
        let way = nearest + leg * along.sqrt() - place;
        let forward = (pose.rotation * Vector3::z()).xz();
        let rightward = forward.perp(&way).atan2(forward.dot(&way));

        let limit = if hands.wants_jump {
            DRIFT_UNTIL
        } else {
            DRIFT_FROM
        };
        hands.wants_jump = style == Style::Drifting && rightward.abs() > limit;
        hands.push(Vector2::new((4.0 * rightward).clamp(-1.0, 1.0), 1.0));
    }
    hands.wants_jump = false;
}

/// The points on the bridge are where it will be in a moment.
fn waypoint(hands: &Hands, index: usize) -> Vector2<f32> {
    let mut point = Vector2::from(ROUTE[index]);
    if ON_BRIDGE.contains(&index) {
        let world = hands.world();
        let bridge = world.find("Sliding bridge");
        let platform = world.script::<MovingPlatform>(bridge);
        let route = platform.route(world.graph(), bridge);
        point.x = route.pose_at(platform.time() + 0.4).translation.x;
    }
    point
}
