//! Stage 4: where the camera can be among obstacles.
//!
//! | Step | Decides |
//! |---|---|
//! | `prediction` | where the target and the arm will be in the next second |
//! | `plan`, by `search` and `cost` | which place on the arc to move to, and how briskly |
//! | `length` | how far out along the arm the camera is |
//! | `clamp` | where it may really be, whatever the plan |
//! | `escape` | where it goes if that is too close to the target |

mod clamp;
mod cost;
mod escape;
mod length;
mod plan;
mod prediction;
mod preview;
mod search;
mod servo;

pub use preview::{ArcPreview, TriedPlace};

use super::{
    framing::{ArcAngles, Arm, Clearance, FramedView},
    settings::{AvoidanceMode, RigSettings, Tracking},
    target::TrackedTarget,
    tuning,
};
use crate::geometry::{CollisionWorld, Vec3};
use clamp::{sidestep_thin, Clamped, CollisionClamp};
use escape::nearest_with_room;
use plan::ArcPlan;
use prediction::Prediction;
use std::f32::consts::FRAC_PI_2;

/// This stage's result: where the camera can be among the obstacles.
pub(super) struct ClearPosition {
    pub position: Vec3,
    /// The place on the arc that the camera is at, or is pulled in from.
    pub angles: ArcAngles,
    /// `None` if avoidance is off, and so has not looked.
    pub sees_target: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    plan: ArcPlan,
    clamp: CollisionClamp,
    /// How long the target has been hidden.
    hidden_seconds: f32,
}

impl Avoidance {
    pub fn update(
        &mut self,
        target: &TrackedTarget,
        framed: &FramedView,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> ClearPosition {
        let Some(arm_motion) = framed.arm_motion.filter(|_| settings.avoids_obstacles()) else {
            return self.rest_at(framed.view.position());
        };
        let settings = &yielding_to_player(settings, framed);
        let dt = target.motion.dt;
        let clearance = &framed.clearance;
        let prediction = Prediction::new(world, framed, arm_motion, &target.motion, settings);

        let mut position = if framed.is_new || dt > tuning::MAX_EASED_TICK {
            self.plan.cut(world, &prediction, settings);
            self.cut_in(world, clearance, prediction.now())
        } else {
            self.plan.update(world, &prediction, settings, dt);
            self.move_to_plan(world, clearance, prediction.now(), dt)
        };
        let sees_target = self.hidden_seconds == 0.0;
        if settings.tracking == Tracking::LookAt {
            position = self.keep_distance(world, clearance, &prediction, settings, position);
        }
        ClearPosition {
            position: sidestep_thin(world, clearance, position),
            angles: self.plan.angles(),
            sees_target: Some(sees_target),
        }
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        self.plan.shift_origin(shift);
        self.clamp.shift_origin(shift);
    }

    /// For a tick on which obstacles do not count.
    fn rest_at(&mut self, position: Vec3) -> ClearPosition {
        *self = Self::default();
        self.clamp.rest_at(position);
        ClearPosition {
            position,
            angles: ArcAngles::HOME,
            sees_target: None,
        }
    }

    /// Goes as near to the planned position as obstacles allow.
    fn move_to_plan(
        &mut self,
        world: &mut dyn CollisionWorld,
        clearance: &Clearance,
        arm: &Arm,
        dt: f32,
    ) -> Vec3 {
        let hidden_seconds = std::mem::take(&mut self.hidden_seconds) + dt;
        let can_wait = self.plan.expects_view() && hidden_seconds < tuning::MAX_HIDDEN_TIME;
        match self
            .clamp
            .update(world, clearance, self.plan.position(arm), dt)
        {
            Clamped::Free(position) => position,
            Clamped::Shortened(position, fraction) => {
                self.plan.shorten(arm, fraction);
                position
            }
            Clamped::Hidden(position) if can_wait => {
                self.hidden_seconds = hidden_seconds;
                position
            }
            Clamped::Hidden(_) | Clamped::CutOff => self.cut_in(world, clearance, arm),
        }
    }

    /// Comes straight in until the target is seen, which keeps the direction of the view.
    fn cut_in(&mut self, world: &mut dyn CollisionWorld, clearance: &Clearance, arm: &Arm) -> Vec3 {
        let (position, fraction) = self.clamp.cut(world, clearance, self.plan.position(arm));
        self.plan.shorten(arm, fraction);
        self.hidden_seconds = 0.0;
        position
    }

    /// `position`, or the nearest place to it that is not too close to the target.
    fn keep_distance(
        &mut self,
        world: &mut dyn CollisionWorld,
        clearance: &Clearance,
        prediction: &Prediction,
        settings: &RigSettings,
        position: Vec3,
    ) -> Vec3 {
        let arm = prediction.now();
        let min_distance = settings.min_distance.min(0.99 * arm.length);
        if (position - arm.focus).norm() >= min_distance {
            return position;
        }
        // A little to spare keeps rounding from bringing the camera back here on the next tick.
        let distance = 1.002 * min_distance;
        let present = self.plan.angles();
        let Some(angles) = nearest_with_room(world, prediction, settings, present, distance) else {
            return position;
        };
        let outwards = arm.end(angles) - arm.pivot;
        let fraction = arm.length_for(outwards.normalize(), distance) / outwards.norm();
        self.plan.displace(angles, fraction * arm.length);
        self.cut_in(world, clearance, arm)
    }
}

/// A view that the player has turned keeps its angle and comes as close as it must, and drops any
/// climb at once.
fn yielding_to_player(settings: &RigSettings, framed: &FramedView) -> RigSettings {
    let mut settings = settings.clone();
    if framed.is_orbited {
        settings.avoidance_mode = AvoidanceMode::KeepAngle;
        settings.min_distance = 0.0;
        settings.max_climb = -FRAC_PI_2;
        settings.max_swing = 0.0;
        settings.hold = 0.0;
        settings.return_rate = settings.return_rate.max(tuning::ORBITED_RETURN_RATE);
    }
    settings
}
