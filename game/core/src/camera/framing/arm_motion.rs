//! How the arm moves with the target in an empty world.

use super::{arm::Arm, home::Home, lag::Lag, turn::OffsetTurn};
use crate::{
    camera::{
        easing::{soft_cap, soft_limit},
        settings::RigSettings,
        tuning,
    },
    geometry::Vec3,
};

/// All that the arm is made from. Avoidance runs a copy forwards, to see where the arm will be.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::camera) struct ArmMotion {
    /// After the shots, the orbit and the zoom, and before the turn.
    pub(super) home: Home,
    pub(super) turn: OffsetTurn,
    pub(super) lag: Lag,
    pub(super) dead_zone_offset: Vec3,
    /// How fast the player or a blend takes home round the target, in radians a second.
    pub(super) orbit_speed: f32,
    /// The most that travel makes the camera trail across its arm, which turns the view.
    pub(super) max_side_lag: Option<f32>,
}

impl ArmMotion {
    /// Lets `dt` pass while the target has `moved`, and `turned` to face the way that it goes. The
    /// view faces `yaw`.
    pub fn predict(&mut self, moved: Vec3, turned: f32, yaw: f32, settings: &RigSettings, dt: f32) {
        let eased = self.turn.predict(turned, settings, dt);
        self.lag.update(moved, Vec3::zeros(), yaw, settings, dt);
        self.lag.turn(eased, settings);
    }

    /// The arm at `focus`, once the orbit has gone on for `seconds`.
    pub fn arm(&self, focus: Vec3, seconds: f32, settings: &RigSettings) -> Arm {
        let mut home = self.home;
        let orbit = self.orbit_speed * seconds;
        home.yaw += orbit.clamp(-tuning::MAX_FORESEEN_ORBIT, tuning::MAX_FORESEEN_ORBIT);
        home.yaw += self.turn.angle();
        let mut travel = self.lag.of_travel_facing(home.yaw, settings);
        if let Some(max) = self.max_side_lag {
            let side = home.across(travel);
            travel += soft_cap(side, max) - side;
        }
        let jumps = self.lag.of_jumps() + self.dead_zone_offset;
        let lag = limit_approach(travel, home, tuning::MAX_LAG_APPROACH)
            + limit_approach(jumps, home, tuning::MAX_JUMP_APPROACH);
        Arm::new(focus, home, lag, self.turn.lasting_lag())
    }
}

/// Keeps `lag` from bringing the camera closer by more than `fraction` of its distance.
fn limit_approach(lag: Vec3, home: Home, fraction: f32) -> Vec3 {
    let outwards = home.offset() / home.distance;
    let approach = -lag.dot(&outwards);
    let max = fraction * home.distance;
    lag + outwards * (approach - soft_limit(approach, max / 2.0, max))
}
