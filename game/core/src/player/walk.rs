//! A character's move on the ground.

use super::{
    ground::{Ground, PARALLEL, RESTING},
    level,
    slide::{first_obstacle, slide_level, LevelMove},
    surroundings::{rise_along, CLEARANCE, SKIN, STEEPEST},
    tick::{MovePlan, Tick},
    Vector,
};

/// Steps are taken at least this fast, up or down, in metres a second.
const STEP_SPEED: f32 = 4.0;
/// Metres a second at which it settles on to a ledge. Any faster would spoil a jump from there.
const SETTLE_SPEED: f32 = 0.5;
/// A step's top is looked for at least this many metres ahead, however slow the walk.
const STEP_REACH: f32 = 0.04;
/// Metres. Physics slides a body over anything lower.
const LOWEST_STEP: f32 = 0.003;

/// `None` if the move ends on nothing that bears it. With `expects_step`, it looks for one that
/// its sweep may pass over.
pub(super) fn walk(tick: &Tick, velocity: Vector, expects_step: bool) -> Option<MovePlan> {
    let dt = tick.input.dt;
    let velocity = level(velocity);
    let moved = slide_level(tick.surroundings, Vector::zeros(), velocity, dt);
    let depth = tick.step_height().max(velocity.norm() * dt * STEEPEST);
    let ground = Ground::below(tick, moved.end, depth)
        .filter(|ground| ground.hit.depth() <= depth && ground.bears(tick, velocity));
    let floor = ground.map_or(f32::MIN, |ground| moved.end.y - ground.hit.depth());
    let most_rise = STEP_SPEED.max(velocity.norm() * STEEPEST) * dt;

    if moved.wall.is_some() || expects_step {
        let step = find_step(tick, velocity, &moved).filter(|(top, _)| *top > floor + LOWEST_STEP);
        // On the way up, the ground below is the lower floor until the foot is well over the step.
        let is_needed = |top: f32| moved.wall.is_some() || floor < -LOWEST_STEP || top < SKIN;
        if let Some((top, ground)) = step.filter(|(top, _)| is_needed(*top)) {
            let height = top + CLEARANCE;
            let lifted = Vector::y() * height.clamp(-most_rise, most_rise);
            let mut moved = slide_level(tick.surroundings, lifted, velocity, dt);
            // An edge is taken for a ramp, which leads higher than the step.
            moved.end.y = moved.end.y.min(height.max(lifted.y));
            return Some(MovePlan {
                travel: moved.end + Vector::y() * ground.rise() * dt,
                velocity: velocity + Vector::y() * ground.rise(),
                ground: Some(ground),
                expects_step: true,
                ..MovePlan::default()
            });
        }
    }
    let ground = ground?;
    let is_resting = velocity == Vector::zeros() || ground.hit.is_dynamic;
    let settling = settle(tick, &ground, is_resting, most_rise);
    Some(MovePlan {
        travel: moved.end + settling + Vector::y() * ground.rise() * dt,
        velocity: moved.velocity + Vector::y() * ground.rise(),
        ground: Some(ground),
        ..MovePlan::default()
    })
}

/// The move that puts its feet on the ground. A resting body leans its weight on that as well.
fn settle(tick: &Tick, ground: &Ground, is_resting: bool, most_rise: f32) -> Vector {
    let hit = &ground.hit;
    let dt = tick.input.dt;
    if is_resting && RESTING.contains(&hit.gap) {
        // Along an inexact normal, its weight would make it creep.
        let normal = if ground.is_face || hit.is_dynamic {
            hit.normal
        } else if hit.normal.y > PARALLEL {
            Vector::y()
        } else {
            Vector::zeros()
        };
        return normal * (tick.mean_fall().dot(&normal) * dt);
    }
    // Physics lets a body sink into a tile map. Lifting it back into `RESTING` would make it bob.
    let goal = if is_resting && hit.gap < 0.0 {
        hit.gap.max(RESTING.start - CLEARANCE)
    } else {
        CLEARANCE
    };
    let most_drop = if ground.overhangs {
        SETTLE_SPEED * dt
    } else {
        most_rise
    };
    Vector::y() * ((goal - hit.gap) / hit.normal.y).clamp(-most_drop, most_rise)
}

/// Tries the move from a step higher. Returns the height at which the feet then come down.
fn find_step(tick: &Tick, velocity: Vector, blocked: &LevelMove) -> Option<(f32, Ground)> {
    let heading = velocity.try_normalize(1e-4)?;
    let lift = Vector::y() * (tick.step_height() + SKIN);
    let headroom = first_obstacle(tick.surroundings, Vector::zeros(), lift);
    let lifted = lift * headroom.map_or(1.0, |(_, share)| share);
    let squareness = blocked.wall.map_or(1.0, |wall| -wall.dot(&heading));
    let length = (velocity.norm() * tick.input.dt).max(STEP_REACH / squareness.max(0.15));
    let ahead = slide_level(tick.surroundings, lifted, heading, length);
    let is_still_blocked = |wall: Vector| {
        ahead.is_pushing
            || (!blocked.is_pushing && (blocked.end - ahead.end).dot(&wall) < SKIN / 4.0)
    };
    if ahead.wall.is_some() && blocked.wall.is_some_and(is_still_blocked) {
        return None;
    }
    let ground = Ground::below(tick, ahead.end, ahead.end.y)?;
    let slope = if ground.is_face {
        rise_along(&ground.hit.normal, ahead.end).max(0.0)
    } else {
        0.0
    };
    let is_low = ground.hit.point.y <= tick.step_height() + slope;
    let top = ahead.end.y - ground.hit.depth();
    (is_low && top <= ahead.end.y && ground.bears(tick, heading)).then_some((top, ground))
}
