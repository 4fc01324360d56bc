//! Runs the stages in order.

use super::{
    aim::Aim,
    arm::{ArcAngles, Arm, Home},
    avoid::Avoidance,
    clamp::{sidestep_thin, Clamped, CollisionClamp},
    follow::Follow,
    orbit::Orbit,
    prediction::{sees, Clearance, Prediction},
    shake::Shake,
    surroundings::Surroundings,
    survey::Survey,
    tracker::{TargetMotion, TargetPose, Tracker},
    tuning::Tuning,
    vector::Vec3,
};
use crate::Pose;
use std::f32::consts::TAU;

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
    /// How long the target may be hidden by something that the camera is about to clear.
    const PATIENCE_SECONDS: f32 = 0.11;
    /// The widest turn that is foreseen: the search takes the way there to be straight.
    const MOST_COMING_TURN: f32 = 0.7;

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
            avoidance: Avoidance::default(),
            clamp: CollisionClamp::default(),
            aim: Aim::default(),
            shake: Shake::default(),
            arm: follow.arm(subject.focus(tuning), home, tuning),
            hidden_seconds: 0.0,
            cut_asked: false,
        }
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
    pub fn survey(&self, tuning: &Tuning, world: &mut impl Surroundings) -> Survey {
        Survey::of(self.arm, tuning, world)
    }

    /// Advances by one tick of `seconds`.
    pub fn update(
        &mut self,
        subject: &TargetPose,
        tuning: &Tuning,
        world: &mut impl Surroundings,
        seconds: f32,
    ) -> Viewpoint {
        let tick = if seconds > 1e-5 {
            seconds.min(1e3)
        } else {
            1e-5
        };
        let motion = self.tracker.advance(subject, tuning, tick);
        let home = self.orbit.advance(self.home, tuning, motion.seconds);
        self.follow
            .advance(&motion, subject.heading(), self.home, tuning);
        let cut = std::mem::take(&mut self.cut_asked) || motion.teleported;
        if cut {
            self.follow.catch_up();
            self.aim = Aim::default();
        }
        self.arm = self.follow.arm(motion.focus, home, tuning);
        self.aim
            .advance(self.arm.lag, motion.velocity, tuning, motion.seconds);

        let clearance = Clearance::around(world, motion.focus, tuning.radius);
        let (position, sees_target) = if tuning.avoid {
            let prediction = self.prediction(world, &clearance, &motion, home, tuning);
            let (position, seen) =
                self.steer(world, &clearance, &prediction, tuning, motion.seconds, cut);
            (sidestep_thin(world, &clearance, position), seen)
        } else {
            let position = self.arm.end(ArcAngles::default());
            self.avoidance = Avoidance::default();
            self.clamp.rest_at(position);
            (position, sees(world, position, clearance.mark))
        };
        let yaw = self.arm.home.yaw + self.avoidance.place().swing;
        let rotation = self
            .aim
            .rotation(motion.focus - position, yaw, self.arm.length());
        Viewpoint {
            pose: Pose::from_parts(position.into(), rotation * self.shake.advance(tick)),
            sees_target: sees_target && !clearance.is_buried,
        }
    }

    fn prediction(
        &self,
        world: &mut impl Surroundings,
        clearance: &Clearance,
        motion: &TargetMotion,
        home: Home,
        tuning: &Tuning,
    ) -> Prediction {
        let (travel, seconds) = clearance.travel(
            world,
            motion.focus,
            motion.coming_velocity,
            tuning.anticipation,
        );
        let mut follow = self.follow;
        follow.travel(travel, tuning, seconds);
        let turn = self.orbit.coming_turn(seconds);
        let turned = Home {
            yaw: home.yaw + turn.clamp(-Self::MOST_COMING_TURN, Self::MOST_COMING_TURN),
            ..home
        };
        let soon = follow.arm(motion.focus + travel, turned, tuning);
        Prediction::new(clearance, self.arm, soon, seconds)
    }

    /// The camera's position among obstacles, and whether it sees the target from there.
    fn steer(
        &mut self,
        world: &mut impl Surroundings,
        clearance: &Clearance,
        prediction: &Prediction,
        tuning: &Tuning,
        seconds: f32,
        cut: bool,
    ) -> (Vec3, bool) {
        let arm = &prediction.now;
        let hidden_seconds = std::mem::take(&mut self.hidden_seconds) + seconds;
        if !cut && !self.avoidance.is_stranded() {
            self.avoidance.advance(world, prediction, tuning, seconds);
            let wanted = self.avoidance.position(arm);
            if self.avoidance.is_idle() && !self.clamp.is_dragging() {
                self.clamp.rest_at(wanted);
                return (wanted, true);
            }
            match self.clamp.check(world, clearance, wanted, seconds) {
                Clamped::Free(position) => return (position, true),
                Clamped::Shortened(position, share) => {
                    self.avoidance.shorten(arm, share);
                    return (position, true);
                }
                Clamped::Hidden(position)
                    if self.avoidance.is_nearly_there()
                        && hidden_seconds < Self::PATIENCE_SECONDS =>
                {
                    self.hidden_seconds = hidden_seconds;
                    return (position, false);
                }
                Clamped::Hidden(_) | Clamped::CutOff => {}
            }
        }
        self.avoidance.snap(world, prediction, tuning);
        let (position, share) = self
            .clamp
            .cut(world, clearance, self.avoidance.position(arm));
        self.avoidance.shorten(arm, share);
        (position, true)
    }
}
