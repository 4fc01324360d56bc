//! Moves the body along what it meets. Level and vertical moves are made apart, so that running
//! into a steep slope gains no height, and leaning on one does not slow a fall.

use super::{
    level,
    surroundings::{is_walkable, rise_along, Obstacle, Surroundings, CLEARANCE, LOOK_AHEAD},
    Vector,
};

/// The most surfaces that one move follows.
pub(super) const MOST_SURFACES: usize = 3;
/// Metres. A shorter move is not made.
const NEGLIGIBLE: f32 = 1e-6;
/// The sine of the gentlest slope that a body slides along, 50 degrees.
const SLIPPERY: f32 = 0.766;

/// The end of a level move.
#[derive(Clone, Copy, Debug)]
pub(super) struct LevelMove {
    pub end: Vector,
    /// The level velocity that the walls leave.
    pub velocity: Vector,
    /// The level normal of the first thing that was too steep to walk up.
    pub wall: Option<Vector>,
    /// That was a dynamic body, and the move goes on into it.
    pub is_pushing: bool,
    /// The [`Obstacle::velocity`] of the first wall or ramp that it met.
    pub obstacle_velocity: Option<Vector>,
}

/// Goes from `from` at a level `velocity` for `seconds`, up ramps and along walls.
pub(super) fn slide_level(
    surroundings: &dyn Surroundings,
    from: Vector,
    velocity: Vector,
    seconds: f32,
) -> LevelMove {
    let mut moved = LevelMove {
        end: from,
        velocity,
        wall: None,
        is_pushing: false,
        obstacle_velocity: None,
    };
    let mut seconds_left = seconds;
    let mut ramp = Vector::y();
    let mut last_wall = Vector::zeros();
    for _ in 0..MOST_SURFACES {
        let mut travel = moved.velocity * seconds_left;
        travel.y = rise_along(&ramp, travel).max(0.0);
        let Some((hit, share)) = first_obstacle(surroundings, moved.end, travel) else {
            moved.end += travel;
            break;
        };
        moved.end += travel * share;
        moved.obstacle_velocity.get_or_insert(hit.velocity);
        seconds_left *= 1.0 - share;
        if is_walkable(&hit.normal) {
            ramp = hit.normal;
            continue;
        }
        // A flat ceiling over a ramp is a wall straight ahead.
        let wall = level(hit.normal).try_normalize(0.05);
        let wall = wall.unwrap_or_else(|| -moved.velocity.normalize());
        moved.wall.get_or_insert(wall);
        if hit.is_dynamic {
            moved.is_pushing = true;
            moved.end += moved.velocity * seconds_left;
            break;
        }
        moved.end += wall * (CLEARANCE - hit.gap).max(0.0);
        moved.velocity -= wall * moved.velocity.dot(&wall).min(0.0);
        let is_cornered = wall.dot(&last_wall) < 0.9 && moved.velocity.dot(&last_wall) < 0.0;
        if is_cornered {
            moved.velocity = Vector::zeros();
        }
        last_wall = wall;
    }
    moved
}

/// The end of a vertical move.
#[derive(Clone, Copy, Debug)]
pub(super) struct VerticalMove {
    pub end: Vector,
    /// It has met a floor or a ceiling, or is caught between slopes.
    pub is_stopped: bool,
}

/// Goes up from `from` by `rise`, or down, and aside as far as steep surfaces make it.
pub(super) fn slide_vertical(
    surroundings: &dyn Surroundings,
    from: Vector,
    rise: f32,
) -> VerticalMove {
    let way = Vector::y() * rise.signum();
    let mut end = from;
    let mut travel = Vector::y() * rise;
    let mut last_normal: Option<Vector> = None;
    for _ in 0..MOST_SURFACES {
        let obstacle = first_obstacle(surroundings, end, travel);
        // Physics lifts a loose thing that is overhead.
        let Some((hit, share)) = obstacle.filter(|(hit, _)| rise < 0.0 || !hit.is_dynamic) else {
            return VerticalMove {
                end: end + travel,
                is_stopped: false,
            };
        };
        end += travel * share;
        let mut along = way - hit.normal * way.dot(&hit.normal);
        if let Some(other) = last_normal.filter(|it| it.dot(&hit.normal) < 0.99) {
            if along.dot(&other) < 0.0 {
                let crease = other.cross(&hit.normal).try_normalize(1e-4);
                along = crease.map_or(Vector::zeros(), |it| it * it.dot(&way));
            }
        }
        if along.norm() < SLIPPERY {
            return VerticalMove {
                end,
                is_stopped: true,
            };
        }
        travel = along * (travel.y * (1.0 - share) / along.y);
        last_normal = Some(hit.normal);
    }
    VerticalMove {
        end,
        is_stopped: (end.y - from.y).abs() < rise.abs() / 4.0,
    }
}

/// What stops `travel`, and the share of it that is free.
pub(super) fn first_obstacle(
    surroundings: &dyn Surroundings,
    from: Vector,
    travel: Vector,
) -> Option<(Obstacle, f32)> {
    let direction = travel.try_normalize(NEGLIGIBLE)?;
    let hit = surroundings.sweep(from, travel + direction * LOOK_AHEAD)?;
    Some((hit, hit.free_share(travel)?))
}
