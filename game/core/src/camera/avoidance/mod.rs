//! Takes the camera from where it would be in an empty world to where it can be.

use super::{
    arm::{ArcAngles, Arm},
    avoid::Avoidance,
    clamp::{sidestep_thin, slide_sphere, Clamped, CollisionClamp},
    clearance::Clearance,
    escape::nearest_with_room,
    prediction::Prediction,
    surroundings::Surroundings,
    tuning::{Tracking, Tuning},
    vector::Vec3,
};

/// How long the target may be hidden by something that the camera is about to clear.
const PATIENCE_SECONDS: f32 = 0.11;
/// A longer tick than this leaves nothing to glide through.
const LONGEST_STEERED_SECONDS: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    avoidance: Avoidance,
    clamp: CollisionClamp,
    hidden_seconds: f32,
}

impl Steering {
    pub fn angles(&self) -> ArcAngles {
        self.avoidance.angles()
    }

    /// The whole world has moved.
    pub fn shift(&mut self, by: Vec3) {
        self.avoidance.shift(by);
        self.clamp.shift(by);
    }

    /// For a tick on which obstacles do not count.
    pub fn rest_at(&mut self, position: Vec3) {
        self.avoidance = Avoidance::default();
        self.clamp.rest_at(position);
    }

    /// The camera's position among obstacles, and whether it sees the target from there.
    pub fn advance(
        &mut self,
        world: &mut dyn Surroundings,
        clearance: &Clearance,
        prediction: &Prediction,
        tuning: &Tuning,
        seconds: f32,
        cut: bool,
    ) -> (Vec3, bool) {
        let (mut position, seen) =
            self.follow_plan(world, clearance, prediction, tuning, seconds, cut);
        if tuning.tracking == Tracking::LookAt {
            position = self.keep_distance(world, clearance, prediction, tuning, position);
        }
        position = sidestep_thin(world, clearance, position);
        // Every place on the arc is inside the bounds, but a slide along a wall may have left them.
        let inside = prediction.now().confinement.of_point(position);
        if (inside - position).norm() > 1e-4 {
            position = slide_sphere(world, position, inside, clearance.radius).unwrap_or(position);
        }
        (position, seen)
    }

    fn follow_plan(
        &mut self,
        world: &mut dyn Surroundings,
        clearance: &Clearance,
        prediction: &Prediction,
        tuning: &Tuning,
        seconds: f32,
        cut: bool,
    ) -> (Vec3, bool) {
        let arm = prediction.now();
        let hidden_seconds = std::mem::take(&mut self.hidden_seconds) + seconds;
        if cut || seconds > LONGEST_STEERED_SECONDS {
            self.avoidance.snap(world, prediction, tuning);
        } else {
            self.avoidance.advance(world, prediction, tuning, seconds);
            let wanted = self.avoidance.position(arm);
            match self.clamp.check(world, clearance, wanted, seconds) {
                Clamped::Free(position) => return (position, true),
                Clamped::Shortened(position, share) => {
                    self.avoidance.shorten(arm, share);
                    return (position, true);
                }
                Clamped::Hidden(position)
                    if self.avoidance.expects_view() && hidden_seconds < PATIENCE_SECONDS =>
                {
                    self.hidden_seconds = hidden_seconds;
                    return (position, false);
                }
                // Coming straight in keeps the direction of the view.
                Clamped::Hidden(_) | Clamped::CutOff => {}
            }
        }
        (self.cut_in(world, clearance, arm), true)
    }

    fn cut_in(&mut self, world: &mut dyn Surroundings, clearance: &Clearance, arm: &Arm) -> Vec3 {
        let (position, share) = self
            .clamp
            .cut(world, clearance, self.avoidance.position(arm));
        self.avoidance.shorten(arm, share);
        position
    }

    /// `position`, or the nearest place to it that is not too close to the target.
    fn keep_distance(
        &mut self,
        world: &mut dyn Surroundings,
        clearance: &Clearance,
        prediction: &Prediction,
        tuning: &Tuning,
        position: Vec3,
    ) -> Vec3 {
        let arm = prediction.now();
        let least = tuning.min_distance.min(0.99 * arm.length);
        if (position - arm.focus).norm() >= least {
            return position;
        }
        let (present, least) = (self.avoidance.angles(), 1.002 * least);
        let Some(angles) = nearest_with_room(world, prediction, tuning, present, least) else {
            return position;
        };
        let out = arm.end(angles) - arm.pivot;
        let share = arm.length_for(out.normalize(), least) / out.norm();
        self.avoidance.displace(angles, share * arm.length);
        self.cut_in(world, clearance, arm)
    }
}
