//! When a jump begins, and how high it goes.

use super::{ground::Ground, surroundings::rise_along, tick::Tick, Vector};

/// Seconds by which a jump may come after leaving the ground, or before reaching it.
const GRACE: f32 = 0.12;
/// Running uphill adds to a jump, up to this many times its height.
const HIGHEST_UPHILL: f32 = 1.4;
/// The shortest tap keeps rising until it is down to this share of its first speed.
const SHORTEST_TAP: f32 = 0.85;
/// The share of its upward speed that a jump keeps when the key is let go.
const RELEASED: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jump {
    /// Seconds left in which a jump is allowed, and in which one is wanted.
    allowed_seconds: f32,
    wanted_seconds: f32,
    air_jumps_made: u32,
    rising: Option<TakeOff>,
}

/// The upward speeds with which a jump began.
#[derive(Clone, Copy, Debug)]
struct TakeOff {
    of_ground: f32,
    above_ground: f32,
}

impl Jump {
    /// Call in each tick that begins on the ground.
    pub fn allow(&mut self) {
        self.allowed_seconds = GRACE;
        self.air_jumps_made = 0;
        self.rising = None;
    }

    /// Something else has thrown the body, so letting go of the key must not slow it.
    pub fn yield_to_launch(&mut self) {
        self.rising = None;
    }

    /// Changes `velocity` as the key asks, and returns whether a jump begins.
    pub fn advance(&mut self, tick: &Tick, ground: Option<&Ground>, velocity: &mut Vector) -> bool {
        let input = tick.input;
        if input.jump && tick.gait.jump_height > 0.0 {
            self.wanted_seconds = GRACE;
        }
        let is_wanted = self.wanted_seconds > 0.0;
        let is_allowed = self.allowed_seconds > 0.0;
        self.wanted_seconds -= input.dt;
        self.allowed_seconds -= input.dt;

        let take_off = take_off(tick, ground, *velocity);
        let rise = take_off.of_ground + take_off.above_ground;
        let has_air_jump = self.air_jumps_made < tick.gait.air_jumps;
        // A jump never slows a body that rises faster already.
        let jumps = is_wanted && (is_allowed || has_air_jump) && rise > velocity.y;
        if jumps {
            velocity.y = rise;
            self.wanted_seconds = 0.0;
            self.allowed_seconds = 0.0;
            self.rising = Some(take_off);
            if !is_allowed {
                self.air_jumps_made += 1;
            }
        } else if !input.holds_jump {
            self.cut_short(velocity);
        }
        jumps
    }

    fn cut_short(&mut self, velocity: &mut Vector) {
        let Some(take_off) = self.rising else {
            return;
        };
        let rise = velocity.y - take_off.of_ground;
        if rise <= take_off.above_ground * SHORTEST_TAP {
            velocity.y -= rise.max(0.0) * (1.0 - RELEASED);
            self.rising = None;
        }
    }
}

fn take_off(tick: &Tick, ground: Option<&Ground>, velocity: Vector) -> TakeOff {
    let gravity = -tick.input.gravity.y.min(0.0);
    let speed = (2.0 * gravity * tick.gait.jump_height).sqrt();
    // An edge or a pebble has a steep normal too, but is no slope to run up.
    let slope = ground.filter(|ground| ground.is_face);
    let uphill = slope.map_or(0.0, |slope| rise_along(&slope.hit.normal, velocity));
    let lost_to_substeps = (tick.whole_fall() / 2.0 - tick.mean_fall()).y.max(0.0);
    TakeOff {
        of_ground: ground.map_or(0.0, |ground| ground.rise()),
        above_ground: (speed + uphill.max(0.0)).min(speed * HIGHEST_UPHILL.sqrt())
            + lost_to_substeps,
    }
}
