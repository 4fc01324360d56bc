//! Turns steering into the velocity for one physics step.

use super::{
    air::fly,
    ground::{Ground, SHEER, TOUCHING},
    jump::Jump,
    level,
    roll::roll,
    surroundings::{Obstacle, Surroundings},
    tick::{Gait, MotorInput, MovePlan, Tick},
    walk::walk,
    Vector,
};

/// The share of the acceleration that steers in the air.
const AIR_CONTROL: f32 = 0.5;
/// Metres a second.
const TOP_FALL_SPEED: f32 = 30.0;
/// An outside change of velocity that is greater, in metres a second, replaces the motor's own.
const SHOVE: f32 = 0.5;
/// A contact explains a change of velocity that is along its normal to this cosine.
const ALONG_NORMAL: f32 = 0.6;
/// The share of such a change that physics may add in parting two bodies that overlap.
const REBOUND: f32 = 0.4;
/// Seconds for which physics must hold a body up, with no ground under it, before it can jump.
const PROPPED_SECONDS: f32 = 0.1;
/// Seconds. Coming down after less time in the air is a bump, and no landing.
const SHORTEST_FLIGHT: f32 = 0.1;

/// What one tick decided.
#[derive(Clone, Copy, Debug)]
pub struct MotorOutput {
    /// To give the body.
    pub velocity: Vector,
    /// The move that it then makes, beside that of a deck.
    pub travel: Vector,
    /// A jump begins.
    pub has_jumped: bool,
    /// It lands, from a fall of this speed.
    pub landing_speed: Option<f32>,
}

/// What a body remembers between steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motor {
    /// The last step's.
    plan: MovePlan,
    /// The velocity that the body has now if nothing else has touched it.
    expected: Vector,
    carried: Vector,
    jump: Jump,
    /// It was thrown sideways, and does not brake until it lands.
    keeps_momentum: bool,
    propped_seconds: f32,
    air_seconds: f32,
    fall_speed: f32,
}

impl Motor {
    /// Whether the last step ended on something that it can jump from.
    pub fn is_grounded(&self) -> bool {
        self.plan.ground.is_some() || self.plan.is_wedged
    }

    /// The [`Obstacle::body`](super::Obstacle::body) and the normal of the ground that it stands on.
    pub fn ground(&self) -> Option<(u128, Vector)> {
        let hit = self.plan.ground?.hit;
        Some((hit.body, hit.normal))
    }

    /// Plans the coming step.
    pub fn advance(
        &mut self,
        gait: &Gait,
        input: &MotorInput,
        surroundings: &dyn Surroundings,
    ) -> MotorOutput {
        let tick = Tick {
            gait,
            input,
            surroundings,
        };
        self.look_for_ground(&tick);
        self.time_propping(&tick);
        if self.is_grounded() {
            self.jump.allow();
            self.keeps_momentum = false;
        }
        let mut velocity = self.take_in_step(&tick);
        let steered = self.steer(&tick, velocity);
        velocity += steered;
        velocity.y = velocity.y.max(-TOP_FALL_SPEED);
        let has_jumped = (self.jump).advance(&tick, self.plan.ground.as_ref(), &mut velocity);
        if has_jumped {
            self.leave_ground();
        }

        self.plan = if gait.rolls {
            roll(&tick, velocity, steered)
        } else if self.is_grounded() {
            walk(&tick, velocity, self.plan.expects_step).unwrap_or_else(|| fly(&tick, velocity))
        } else {
            fly(&tick, velocity)
        };
        if self.propped_seconds >= PROPPED_SECONDS && self.plan.ground.is_none() {
            self.plan.is_wedged = true;
            self.plan.velocity.y = self.plan.velocity.y.max(tick.whole_fall().y);
        }

        let given = self.plan.travel / input.dt - tick.mean_fall();
        self.expected = given + tick.whole_fall();
        self.carried = input.carried;
        MotorOutput {
            velocity: given,
            travel: self.plan.travel,
            has_jumped,
            landing_speed: self.time_flight(velocity, input.dt),
        }
    }

    /// A body that has just been put somewhere is on the ground at once, as after a Retry.
    fn look_for_ground(&mut self, tick: &Tick) {
        let is_still = tick.input.velocity.y.abs() <= SHOVE && tick.input.carried == self.carried;
        let is_new = self.air_seconds < SHORTEST_FLIGHT && is_still;
        if is_new && !self.is_grounded() {
            let ground = Ground::below(tick, Vector::zeros(), 0.0);
            self.plan.ground = ground.filter(|it| it.is_walkable() && it.hit.depth() <= TOUCHING);
        }
    }

    /// The velocity to go on from: the planned one, with what physics and the game have done to it.
    fn take_in_step(&mut self, tick: &Tick) -> Vector {
        let actual = tick.input.velocity;
        let planned = self.plan.velocity;
        let change = actual - self.expected;
        // Boarding or leaving a deck changes what its own velocity is measured from.
        let frame_change = self.carried - tick.input.carried;
        let push = change - change.cap_magnitude(frame_change.norm());
        if let Some(ground) = &mut self.plan.ground {
            ground.hit.velocity += frame_change;
        }
        let walks = self.is_grounded() && !tick.gait.rolls;

        if let Some(obstacle) = collision(tick, push, walks) {
            if tick.gait.rolls {
                return actual;
            }
            if walks && !obstacle.is_dynamic {
                // The plan has allowed for the level, so this was an edge or a sill.
                self.plan.expects_step = true;
                return planned;
            }
            // No collision lifts it, and only what gives way slows its fall: a seam in a wall must not.
            let most_rise = if obstacle.gives_way() {
                planned.y.max(0.0)
            } else {
                planned.y
            };
            return level(actual) + Vector::y() * actual.y.min(most_rise);
        }
        if push.norm() <= SHOVE {
            // A character's feet grip a deck at once, and the shore.
            return planned + if walks { push } else { change };
        }
        let ground_rise = self.plan.ground.map_or(0.0, |ground| ground.rise());
        if push.y > SHOVE && actual.y > ground_rise + SHOVE {
            self.leave_ground();
            self.jump.yield_to_launch();
        }
        self.keeps_momentum |= level(push).norm() > SHOVE && !self.is_grounded();
        actual
    }

    fn leave_ground(&mut self) {
        self.plan = MovePlan::default();
        self.propped_seconds = 0.0;
    }

    /// The change of level velocity.
    fn steer(&self, tick: &Tick, velocity: Vector) -> Vector {
        let steering = tick.input.steering;
        let velocity = level(velocity);
        let mut wanted = steering * tick.gait.speed;
        let mut most = tick.gait.acceleration * tick.input.dt;
        if !self.is_grounded() {
            most *= AIR_CONTROL;
            let heading = steering.try_normalize(1e-3);
            if self.keeps_momentum || (tick.gait.rolls && heading.is_none()) {
                // Steering only adds what is lacking in its own direction, and no speed in all.
                let heading = heading.unwrap_or_default();
                let lacking = (wanted - velocity).dot(&heading).max(0.0);
                let top_speed = velocity.norm().max(tick.gait.speed);
                wanted = (velocity + heading * lacking).cap_magnitude(top_speed);
            }
        }
        (wanted - velocity).cap_magnitude(most)
    }

    /// Physics may hold up a body where no sweep finds ground: a ball in a ditch, or a character
    /// that hangs by a second collider.
    fn time_propping(&mut self, tick: &Tick) {
        let lift = tick.input.velocity.y - self.expected.y;
        let is_propped = self.plan.ground.is_none()
            && lift > tick.whole_fall().y.abs() / 2.0
            && (tick.surroundings.contact(&Vector::y())).is_some_and(|hit| hit.normal.y > SHEER);
        if is_propped {
            self.propped_seconds += tick.input.dt;
        } else {
            self.propped_seconds = 0.0;
        }
    }

    /// Returns the speed of the fall, if this step ends one.
    fn time_flight(&mut self, velocity: Vector, dt: f32) -> Option<f32> {
        // Physics has stopped a ball by the time that it counts as grounded.
        self.fall_speed = self.fall_speed.max(-velocity.y);
        if !self.is_grounded() {
            self.air_seconds += dt;
            if velocity.y > SHOVE {
                self.fall_speed = 0.0;
            }
            return None;
        }
        let speed = std::mem::take(&mut self.fall_speed);
        (std::mem::take(&mut self.air_seconds) >= SHORTEST_FLIGHT).then_some(speed)
    }
}

/// The surface that explains `push`: it is along the normal, and leaves the body no faster than that.
fn collision(tick: &Tick, push: Vector, walks: bool) -> Option<Obstacle> {
    // A floor that only bears the body's weight is not worth the look.
    if level(push).norm() < 0.01 && push.y.abs() <= SHOVE {
        return None;
    }
    let direction = push.normalize();
    let hit = tick.surroundings.contact(&direction);
    let hit = hit.filter(|hit| hit.normal.dot(&direction) > ALONG_NORMAL)?;
    // What has run into a walker throws it clear a little.
    let rebound = if walks { REBOUND * push.norm() } else { 0.0 };
    ((tick.input.velocity - hit.velocity).dot(&hit.normal) <= SHOVE + rebound).then_some(hit)
}
