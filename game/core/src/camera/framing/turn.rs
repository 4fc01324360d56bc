//! Where the camera would be in an empty world.

use super::{
    arm::{Arm, Home},
    ease::{decay, soft_cap, soft_limit, trail_by_axis, unfollowed, wrap},
    tracker::TargetMotion,
    tuning::{Frame, Tuning},
    vector::{yawed, Vec3},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Follow {
    /// From travel, before any limit.
    lag: Vec3,
    /// From short jumps. No limit applies to it, since that would make the camera jump too.
    jolt: Vec3,
    /// The target's heading when the camera was placed.
    placed_heading: f32,
    /// How far the offset should have turned from where it was placed.
    turn_goal: f32,
    turn_lag: f32,
    /// `turn_lag`, averaged. Only this may be caught up, or a sudden turn would whip the view.
    lasting_turn_lag: f32,
    /// From the target to the point that is followed instead.
    pub slack: Vec3,
    /// The way that the view faces, for the rate of each axis.
    pub yaw: f32,
}

impl Follow {
    /// The share of its distance that the camera gives up to a target that comes towards it.
    const MOST_APPROACH: f32 = 0.08;
    const LASTING_RATE: f32 = 3.0;
    /// The share of the offset's turn that lag takes part in, once it is far beyond its limit.
    const LAG_TURN: f32 = 0.6;

    pub fn new(placed_heading: f32) -> Self {
        Self {
            placed_heading,
            ..Self::default()
        }
    }

    /// What [`Self::resume`] needs.
    pub fn angles(&self) -> [f32; 2] {
        [self.placed_heading, self.turn_goal]
    }

    pub fn resume([placed_heading, turn_goal]: [f32; 2]) -> Self {
        Self {
            turn_goal,
            ..Self::new(placed_heading)
        }
    }

    pub fn advance(&mut self, motion: &TargetMotion, home: Home, tuning: &Tuning) {
        let TargetMotion {
            seconds, velocity, ..
        } = *motion;
        self.jolt -= motion.jumped;
        self.travel(motion.moved, tuning, seconds);

        let travelling = velocity.xz().norm() > tuning.min_speed.max(0.01);
        let goal = match tuning.frame {
            Frame::World => Some(0.0),
            Frame::Heading => motion.heading.map(|yaw| yaw - self.placed_heading),
            Frame::Travel => travelling.then(|| velocity.x.atan2(velocity.z) - home.yaw),
        };
        let turned = wrap(goal.unwrap_or(self.turn_goal) - self.turn_goal);
        self.turn_goal = wrap(self.turn_goal + turned);
        self.turn_lag = wrap(self.turn_lag - turned * unfollowed(tuning.turn_rate, seconds));
    }

    /// Lets `seconds` pass while the target moves, and turns to face the way that it goes.
    pub fn foresee(&mut self, moved: Vec3, turned: f32, tuning: &Tuning, seconds: f32) {
        self.travel(moved, tuning, seconds);
        if tuning.frame != Frame::World {
            self.turn_goal += turned;
            self.turn_lag -= turned * unfollowed(tuning.turn_rate, seconds);
        }
    }

    /// The yaw by which the look offset is turned, before any orbit.
    pub fn offset_yaw(&self, tuning: &Tuning) -> f32 {
        let placed = if tuning.frame == Frame::Heading {
            self.placed_heading
        } else {
            0.0
        };
        placed + self.turn()
    }

    /// How far it trails because of short jumps.
    pub fn jolt_metres(&self) -> f32 {
        self.jolt.norm()
    }

    /// How far the offset has turned from where it was placed.
    pub fn turn(&self) -> f32 {
        self.turn_goal + self.turn_lag
    }

    /// The home of a shot's offset. In the frames that turn, its -Z is behind the target.
    pub fn home_at(&self, offset: Vec3, own: Home, tuning: &Tuning) -> Home {
        let mut home = Home::placed(&offset.into(), Vec3::zeros()).unwrap_or(own);
        home.yaw += match tuning.frame {
            Frame::World => 0.0,
            Frame::Heading => self.placed_heading,
            Frame::Travel => own.yaw,
        };
        home
    }

    fn travel(&mut self, moved: Vec3, tuning: &Tuning, seconds: f32) {
        self.lag = trail_by_axis(self.lag, moved, tuning.rates(), self.yaw, seconds);
        self.jolt *= decay(tuning.smooth, seconds);
        let kept = decay(Self::LASTING_RATE, seconds);
        self.lasting_turn_lag = self.turn_lag + (self.lasting_turn_lag - self.turn_lag) * kept;
        let turned = -self.turn_lag * (1.0 - decay(tuning.turn_rate, seconds));
        self.turn_lag += turned;
        // Lag beyond its limit points to a place far back on the route. In a bend, that would put
        // the camera out to the side.
        if tuning.max_lag > 0.0 && self.lag.norm() > tuning.max_lag && turned != 0.0 {
            let beyond = 1.0 - tuning.max_lag / self.lag.norm();
            self.lag = yawed(Self::LAG_TURN * beyond * turned) * self.lag;
        }
    }

    pub fn catch_up(&mut self) {
        (self.lag, self.jolt) = (Vec3::zeros(), Vec3::zeros());
        (self.turn_lag, self.lasting_turn_lag) = (0.0, 0.0);
    }

    pub fn arm(&self, focus: Vec3, mut home: Home, tuning: &Tuning) -> Arm {
        home.yaw += self.turn();
        let lag = if tuning.max_lag > 0.0 {
            soft_cap(self.lag, tuning.max_lag)
        } else {
            self.lag
        };
        let lag = limit_approach(lag, home, Self::MOST_APPROACH);
        Arm::new(
            focus,
            home,
            lag + limit_approach(self.jolt + self.slack, home, 0.75),
            self.lasting_turn_lag,
        )
    }
}

/// Keeps `lag` from bringing the camera closer by more than `share` of its distance.
fn limit_approach(lag: Vec3, home: Home, share: f32) -> Vec3 {
    let outwards = home.offset() / home.distance;
    let approach = -lag.dot(&outwards);
    let most = share * home.distance;
    lag + outwards * (approach - soft_limit(approach, most / 2.0, most))
}
