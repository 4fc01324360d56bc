//! A ball's move. Physics makes its collisions, so that it keeps its momentum and can bounce.

use super::{
    ground::{Ground, TOUCHING},
    level,
    slide::first_obstacle,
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
    let obstacle = first_obstacle(tick.surroundings, Vector::zeros(), travel);
    let obstacle = obstacle.filter(|(hit, _)| !hit.is_dynamic);
    MovePlan {
        travel: obstacle.map_or(travel, |(hit, _)| hit.limit_overlap(travel)),
        velocity: velocity + tick.whole_fall(),
        ground,
        ..MovePlan::default()
    }
}
