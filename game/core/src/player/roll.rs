//! A ball's move. Physics makes its collisions, so that it keeps its momentum and can bounce.

use super::{
    ground::{Ground, TOUCHING},
    level,
    slide::{first_obstacle, MOST_SURFACES},
    surroundings::rise_along,
    tick::{MovePlan, Tick},
    Vector,
};

/// A ball that moves away from the ground faster than this, in metres a second, has left it.
const PARTING: f32 = 0.5;

/// `steered` is the part of `velocity` that this tick's steering has added.
pub(super) fn roll(tick: &Tick, mut velocity: Vector, steered: Vector) -> MovePlan {
    let below = Ground::below(tick, Vector::zeros(), 0.0);
    let below = below.filter(|ground| ground.hit.depth() <= TOUCHING);
    let ground = below.filter(|ground| {
        let parting = velocity - steered - Vector::y() * ground.rise();
        ground.is_walkable() && parting.dot(&ground.hit.normal) <= PARTING
    });
    if let Some(Ground { hit, .. }) = ground {
        velocity.y += rise_along(&hit.normal, steered);
        // Gravity only presses it to a slope, so that it can stand there.
        velocity += hit.normal * tick.mean_fall().dot(&hit.normal) - tick.mean_fall();
    } else if let Some(steep) = below.filter(|it| !it.is_walkable()) {
        // With no friction, pushing against the slope would climb it.
        let downhill = level(steep.hit.normal).normalize();
        velocity -= downhill * steered.dot(&downhill).min(0.0);
    }
    let travel = (velocity + tick.mean_fall()) * tick.input.dt;
    MovePlan {
        travel: limit_overlaps(tick, travel),
        velocity: velocity + tick.whole_fall(),
        ground,
        ..MovePlan::default()
    }
}

/// Shortens `travel` for each surface on the way, such as the floor below a wall that it slides down.
fn limit_overlaps(tick: &Tick, mut travel: Vector) -> Vector {
    let mut from = Vector::zeros();
    let mut way = travel;
    for _ in 0..MOST_SURFACES {
        let obstacle = first_obstacle(tick.surroundings, from, way);
        let Some((mut hit, share)) = obstacle.filter(|(hit, _)| !hit.is_dynamic) else {
            break;
        };
        hit.gap -= from.dot(&hit.normal);
        travel = hit.limit_overlap(travel);
        from += way * share;
        way = (way - hit.normal * way.dot(&hit.normal)) * (1.0 - share);
    }
    travel
}
