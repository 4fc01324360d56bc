//! A character's move through the air, as far as its landing.

use super::{
    ground::{Ground, TOUCHING},
    level,
    slide::{slide_level, slide_vertical, LevelMove},
    surroundings::{CLEARANCE, SKIN},
    tick::{MovePlan, Tick},
    Vector,
};

/// Metres a second. A harder landing on something loose or bouncy is left to physics.
const IMPACT: f32 = 1.0;

/// It rises before it goes along, and goes along before it falls, so that it just makes a ledge.
pub(super) fn fly(tick: &Tick, velocity: Vector) -> MovePlan {
    let dt = tick.input.dt;
    let mean = velocity + tick.mean_fall();
    let mut rise = (velocity + tick.whole_fall()).y;
    let risen = slide_vertical(tick.surroundings, Vector::zeros(), mean.y.max(0.0) * dt);
    if risen.is_stopped {
        rise = rise.min(0.0);
    }
    let fall = -mean.y.min(0.0) * dt;
    let (moved, carried) = go_along(tick, risen.end, level(mean), fall);
    let lift = moved.end.y - risen.end.y;
    if rise > 0.0 {
        // What an edge lifts it by counts towards the jump, which so ends no higher.
        let squared = rise * rise + 2.0 * tick.input.gravity.y.min(0.0) * lift;
        rise = squared.max(0.0).sqrt();
    }
    let drift = level(tick.whole_fall() - tick.mean_fall());
    let mut plan = MovePlan {
        travel: moved.end,
        velocity: moved.velocity - carried + drift + Vector::y() * rise,
        ..MovePlan::default()
    };
    match Ground::below(tick, moved.end, fall) {
        // A slope that rises faster than the jump has caught up with it.
        Some(ground) if lift > 0.0 && ground.is_face => {
            come_down(tick, &mut plan, ground, mean.y.min(ground.rise()));
        }
        Some(ground) if ground.is_walkable() => come_down(tick, &mut plan, ground, mean.y),
        Some(_) if fall > 0.0 => slide_down(tick, &mut plan, fall),
        _ => plan.travel.y -= fall,
    }
    plan.travel -= carried * dt;
    plan
}

/// The level move, and the velocity of a deck that it includes. After a jump from a deck, the deck's
/// own walls travel with the body, but the level's come at it.
fn go_along(tick: &Tick, from: Vector, velocity: Vector, fall: f32) -> (LevelMove, Vector) {
    let slide = |velocity: Vector| slide_level(tick.surroundings, from, velocity, tick.input.dt);
    let carried = level(tick.input.carried);
    if carried != Vector::zeros() {
        let moved = slide(velocity + carried);
        let slope = || Ground::below(tick, moved.end, fall).filter(|it| !it.is_walkable());
        let met = (moved.obstacle_velocity).or_else(|| Some(slope()?.hit.velocity));
        let approach = level(met.unwrap_or_default());
        if approach.norm() > carried.norm() / 2.0 {
            return (moved, carried);
        }
    }
    (slide(velocity), Vector::zeros())
}

/// Falls towards `ground` at a mean upward speed of `rise`, and lands if it gets there.
fn come_down(tick: &Tick, plan: &mut MovePlan, ground: Ground, rise: f32) {
    let hit = ground.hit;
    let dt = tick.input.dt;
    let fall = Vector::y() * rise.min(0.0) * dt;
    let floor = ground.rise() * dt - hit.depth();
    let impact = ground.rise() - rise;
    let gives_way = hit.gives_way() && hit.gap > -0.9 * SKIN;
    if impact < 0.0 || fall.y > floor + TOUCHING {
        plan.travel += fall;
    } else if gives_way && impact > IMPACT {
        plan.travel += hit.limit_overlap(fall);
    } else {
        plan.travel.y += floor + CLEARANCE;
        plan.velocity.y = ground.rise();
        plan.ground = Some(ground);
    }
}

/// Falls by `fall` metres among steep surfaces.
fn slide_down(tick: &Tick, plan: &mut MovePlan, fall: f32) {
    // A short fall would not show whether they hold it.
    let trial = fall.max(TOUCHING);
    let slid = slide_vertical(tick.surroundings, plan.travel, -trial);
    if slid.is_stopped {
        plan.travel = slid.end;
        plan.velocity.y = 0.0;
        plan.is_wedged = true;
    } else {
        plan.travel = plan.travel.lerp(&slid.end, fall / trial);
    }
}
