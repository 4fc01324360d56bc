//! Runs the stages in order.

use super::{
    aim::Aim,
    arm::{ArcAngles, Arm, Home},
    avoid::Avoidance,
    clamp::{sidestep_thin, Clamped, CollisionClamp},
    clearance::Clearance,
    escape::nearest_with_room,
    follow::Follow,
    orbit::Orbit,
    prediction::{Following, Prediction},
    shake::Shake,
    shoulder::Shoulder,
    surroundings::{sees, Surroundings},
    survey::Survey,
    tracker::{TargetMotion, TargetPose, Tracker},
    tuning::Tuning,
    vector::Vec3,
};
use crate::Pose;
use std::f32::consts::TAU;

/// How long the target may be hidden by something that the camera is about to clear.
const PATIENCE_SECONDS: f32 = 0.11;
/// A longer tick than this leaves nothing to glide through.
const LONGEST_STEERED_SECONDS: f32 = 0.5;

/// One tick's result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// The camera's world pose. It looks along its +Z.
    pub pose: Pose,
    /// Whether no obstacle lies between it and the target.
    pub sees_target: bool,
}

/// A follow camera's running state. Updating it allocates nothing.
#[derive(Clone, Debug)]
pub struct Rig {
    home: Home,
    tracker: Tracker,
    orbit: Orbit,
    follow: Follow,
    shoulder: Shoulder,
    avoidance: Avoidance,
    clamp: CollisionClamp,
    aim: Aim,
    shake: Shake,
    /// The arc at the last update.
    arm: Arm,
    hidden_seconds: f32,
    cut_asked: bool,
}

impl Rig {
    /// A camera that rests at `home` when its target is posed as `subject` is.
    pub fn new(home: Home, subject: &TargetPose, tuning: &Tuning) -> Self {
        let follow = Follow::new(subject.heading().unwrap_or(0.0));
        Self::at_rest(home, follow, subject, tuning)
    }

    /// Where it rests, for [`Self::resume`]. Saved games hold these numbers, in this order.
    pub fn bookmark(&self) -> [f32; 5] {
        let (home, [placed_heading, turn]) = (self.home, self.follow.angles());
        [home.yaw, home.pitch, home.distance, placed_heading, turn]
    }

    /// A camera that rests where another did. `None` if no camera could have left `bookmark`.
    pub fn resume(bookmark: [f32; 5], subject: &TargetPose, tuning: &Tuning) -> Option<Self> {
        let [yaw, pitch, distance, placed_heading, turn] = bookmark;
        let home = Home::checked(yaw, pitch, distance)?;
        let angles = [placed_heading, turn];
        (angles.iter().all(|angle| angle.abs() <= TAU))
            .then(|| Self::at_rest(home, Follow::resume(angles), subject, tuning))
    }

    fn at_rest(home: Home, follow: Follow, subject: &TargetPose, tuning: &Tuning) -> Self {
        Self {
            home,
            tracker: Tracker::default(),
            orbit: Orbit::default(),
            follow,
            shoulder: Shoulder::default(),
            avoidance: Avoidance::default(),
            clamp: CollisionClamp::default(),
            aim: Aim::default(),
            shake: Shake::default(),
            arm: follow.arm(subject.focus(tuning), home, tuning),
            hidden_seconds: 0.0,
            cut_asked: false,
        }
    }

    /// How far its home is from the watched point.
    pub fn home_distance(&self) -> f32 {
        self.arm.home.distance
    }

    /// Has the next update go straight to the best place.
    pub fn cut(&mut self) {
        self.tracker.end_blend();
        self.cut_asked = true;
    }

    /// The next update has another subject: moves over to it in `seconds`, or cuts if that is 0.
    pub fn change_target(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds } else { 0.0 };
        self.tracker.change_target(seconds);
    }

    /// Says how far something else has moved the camera since the last update. If the target has
    /// jumped by as much, as with a floating origin, the view goes on unchanged and this is true.
    pub fn carry(&mut self, subject: &TargetPose, tuning: &Tuning, moved: Vec3) -> bool {
        let is_shift = self.tracker.shift_if_carried(subject, tuning, moved);
        if is_shift {
            self.avoidance.shift(moved);
            self.clamp.shift(moved);
        }
        is_shift
    }

    /// Whether it is moving over from one target to another.
    pub fn is_blending(&self) -> bool {
        self.tracker.is_blending()
    }

    /// Turns the view left by `yaw`, raises the camera by `pitch`, both in radians, and multiplies
    /// its distance by `zoom`. Does nothing unless all are finite and `zoom` is above 0.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        self.orbit.push(Vec3::new(yaw, pitch, zoom.ln()));
    }

    /// Shakes the view by up to `angle` radians, dying away over `seconds`.
    pub fn shake(&mut self, angle: f32, seconds: f32) {
        self.shake.start(angle, seconds);
    }

    /// The arc as it was at the last update, or as placed if there has been none.
    pub fn survey(&self, tuning: &Tuning, world: &mut dyn Surroundings) -> Survey {
        Survey::of(self.arm, tuning, world)
    }

    /// Advances by one tick of `seconds`.
    pub fn update(
        &mut self,
        subject: &TargetPose,
        tuning: &Tuning,
        world: &mut dyn Surroundings,
        seconds: f32,
    ) -> Viewpoint {
        let tick = if seconds > 1e-5 {
            seconds.min(1e3)
        } else {
            1e-5
        };
        let motion = self.tracker.advance(subject, tuning, tick);
        let home = self.orbit.advance(self.home, tuning, motion.seconds);
        self.follow.advance(&motion, self.home, tuning);
        let cut = std::mem::take(&mut self.cut_asked) || motion.teleported;
        if cut {
            self.follow.catch_up();
            (self.aim, self.shoulder) = Default::default();
        }
        let (focus, clearance) = self.watched_point(world, &motion, tuning);
        self.arm = self.follow.arm(focus, home, tuning);
        self.aim
            .advance(self.arm.lag, motion.velocity, tuning, motion.seconds);

        let (position, sees_target) = if tuning.avoid {
            let following = Following {
                follow: self.follow,
                home,
                orbit_speed: self.orbit.yaw_speed(),
            };
            let prediction =
                Prediction::new(world, &clearance, self.arm, &motion, following, tuning);
            let (position, seen) =
                self.steer(world, &clearance, &prediction, tuning, motion.seconds, cut);
            let position = self.keep_distance(world, &clearance, &prediction, tuning, position);
            (sidestep_thin(world, &clearance, position), seen)
        } else {
            let position = self.arm.end(ArcAngles::default());
            self.avoidance = Avoidance::default();
            self.clamp.rest_at(position);
            (position, sees(world, position, clearance.mark))
        };
        let yaw = self.arm.yaw(self.avoidance.angles());
        let (length, jolt) = (self.arm.length, self.follow.jolt_metres());
        let rotation = self.aim.rotation(focus - position, yaw, length, jolt);
        let rotation = self.aim.turn_to(rotation, self.arm.home, motion.seconds);
        Viewpoint {
            pose: Pose::from_parts(position.into(), rotation * self.shake.advance(tick)),
            sees_target: sees_target && !clearance.is_buried,
        }
    }

    /// The point that is watched, and the free space there.
    fn watched_point(
        &mut self,
        world: &mut dyn Surroundings,
        motion: &TargetMotion,
        tuning: &Tuning,
    ) -> (Vec3, Clearance) {
        let centre = Clearance::around(world, motion.focus, tuning.radius);
        let yaw = self.follow.offset_yaw(tuning) + self.orbit.yaw();
        let mut aside = self.shoulder.wanted(tuning, yaw, motion.seconds);
        if aside == Vec3::zeros() {
            return (motion.focus, centre);
        }
        if tuning.avoid {
            aside = self
                .shoulder
                .fit(world, &centre, aside, motion.velocity, motion.seconds);
        }
        let focus = motion.focus + aside;
        (focus, Clearance::around(world, focus, tuning.radius))
    }

    /// The camera's position among obstacles, and whether it sees the target from there.
    fn steer(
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
