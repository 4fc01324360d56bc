//! Turns the offset after the target's heading, or its direction of travel.

use super::home::Home;
use crate::{
    camera::{
        easing::{decay, lerp, unfollowed, wrap_angle},
        settings::{Frame, RigSettings},
        target::TargetMotion,
        tuning,
    },
    geometry::Vec3,
};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::camera) struct OffsetTurn {
    /// The target's heading when the camera was placed.
    placed_heading: f32,
    /// How far the offset should have turned from where it was placed.
    goal: f32,
    /// From the goal to the present turn.
    lag: f32,
    /// `lag`, smoothed.
    lasting_lag: f32,
}

impl OffsetTurn {
    pub fn new(placed_heading: f32, goal: f32) -> Self {
        Self {
            placed_heading,
            goal,
            ..Self::default()
        }
    }

    pub fn placed_heading(&self) -> f32 {
        self.placed_heading
    }

    pub fn goal(&self) -> f32 {
        self.goal
    }

    /// How far the offset has turned from where it was placed.
    pub(super) fn angle(&self) -> f32 {
        self.goal + self.lag
    }

    pub(super) fn lasting_lag(&self) -> f32 {
        self.lasting_lag
    }

    /// The yaw by which the look offset is turned, before any orbit.
    pub(super) fn look_offset_yaw(&self, settings: &RigSettings) -> f32 {
        if settings.frame == Frame::Heading {
            self.placed_heading + self.angle()
        } else {
            self.angle()
        }
    }

    /// The home of a shot's offset. In the frames that turn, the offset's -Z is behind the target.
    pub(super) fn home_at(&self, offset: Vec3, own: Home, settings: &RigSettings) -> Home {
        let mut home = Home::placed(&offset.into(), Vec3::zeros()).unwrap_or(own);
        home.yaw += match settings.frame {
            Frame::World => 0.0,
            Frame::Heading => self.placed_heading,
            Frame::Travel => own.yaw,
        };
        home
    }

    /// Follows one tick of the target's motion. Returns the angle by which the old lag eased.
    pub(super) fn update(
        &mut self,
        motion: &TargetMotion,
        own: Home,
        settings: &RigSettings,
    ) -> f32 {
        let eased = self.ease(settings, motion.dt);
        let velocity = motion.velocity;
        let is_travelling = velocity.xz().norm() > settings.min_speed.max(0.01);
        let goal = match settings.frame {
            Frame::World => Some(0.0),
            Frame::Heading => motion.heading.map(|yaw| yaw - self.placed_heading),
            Frame::Travel => is_travelling.then(|| velocity.x.atan2(velocity.z) - own.yaw),
        };
        let change = wrap_angle(goal.unwrap_or(self.goal) - self.goal);
        self.goal = wrap_angle(self.goal + change);
        self.lag = wrap_angle(self.lag - change * unfollowed(settings.turn_rate, motion.dt));
        eased
    }

    /// Like [`Self::update`], for a target that is predicted to turn by `change`.
    pub(super) fn predict(&mut self, change: f32, settings: &RigSettings, dt: f32) -> f32 {
        let eased = self.ease(settings, dt);
        if settings.frame != Frame::World {
            self.goal += change;
            self.lag -= change * unfollowed(settings.turn_rate, dt);
        }
        eased
    }

    /// Goes straight to a turn of `goal`.
    pub(super) fn cut_to(&mut self, goal: f32) {
        *self = Self::new(self.placed_heading, goal);
    }

    fn ease(&mut self, settings: &RigSettings, dt: f32) -> f32 {
        let kept = decay(tuning::LASTING_TURN_RATE, dt);
        self.lasting_lag = lerp(self.lag, self.lasting_lag, kept);
        let eased = -self.lag * (1.0 - decay(settings.turn_rate, dt));
        self.lag += eased;
        eased
    }
}
