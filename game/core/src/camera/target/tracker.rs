//! How the target moved.

use super::{
    ease::{decay, smoothstep, wrap},
    tuning::{Frame, Tuning},
    vector::Vec3,
};
use crate::Pose;
use nalgebra::UnitQuaternion;
use std::f32::consts::{FRAC_PI_2, PI};

/// The rate at which the acceleration is averaged.
const ACCELERATION_RATE: f32 = 16.0;

/// What moves a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mover {
    /// A script or an animation, during this tick.
    Script,
    /// A kinematic body: usually the last physics step.
    Kinematic,
    /// A dynamic body with this velocity. It cannot jump, except by teleport.
    Dynamic(Vec3),
}

/// The target, as it is about to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TargetPose {
    /// In world space.
    pub pose: Pose,
    /// What moves it.
    pub mover: Mover,
}

impl TargetPose {
    /// A target at `pose`, which must be finite.
    pub fn new(pose: Pose, mover: Mover) -> Self {
        Self { pose, mover }
    }

    /// The point that the camera watches.
    pub fn focus(&self, tuning: &Tuning) -> Vec3 {
        let yaw = self.heading().filter(|_| tuning.frame == Frame::Heading);
        let turn = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), yaw.unwrap_or(0.0));
        self.pose.translation.vector + turn * tuning.look_offset
    }

    /// The yaw of its +Z axis; `None` while that points nearly straight up or down.
    pub(super) fn heading(&self) -> Option<f32> {
        let ahead = self.pose.rotation * Vec3::z();
        (ahead.xz().norm() > 0.1).then(|| ahead.x.atan2(ahead.z))
    }

    /// Its heading, given the `last` one. In a somersault or a loop its nose points backwards for
    /// a while, which is no turn.
    fn heading_after(&self, last: Option<f32>) -> Option<f32> {
        let Some(last) = last else {
            return self.heading();
        };
        let (ahead, up) = (
            self.pose.rotation * Vec3::z(),
            self.pose.rotation * Vec3::y(),
        );
        let yaw = self
            .heading()
            .filter(|_| ahead.y.abs() < 0.9)
            .unwrap_or(last);
        let is_overturned = up.y < 0.0 && wrap(yaw - last).abs() > FRAC_PI_2;
        Some(if is_overturned { wrap(yaw + PI) } else { yaw })
    }

    /// The watched point, less the sideways part of the look offset.
    fn centre(&self, tuning: &Tuning) -> Vec3 {
        self.pose.translation.vector + Vec3::y() * tuning.look_offset.y
    }
}

/// One tick of the target's motion.
#[derive(Clone, Copy, Debug)]
pub(super) struct TargetMotion {
    /// The watched point, less the sideways part of the look offset.
    pub focus: Vec3,
    /// The time over which it moved, which is the time by which the camera advances.
    pub seconds: f32,
    /// The part of the move that was travel.
    pub moved: Vec3,
    /// The part that was a jump too short to cut for.
    pub jumped: Vec3,
    /// Smoothed.
    pub velocity: Vec3,
    /// Smoothed.
    pub acceleration: Vec3,
    /// `velocity`, less the delay of smoothing.
    pub latest_velocity: Vec3,
    pub heading: Option<f32>,
    pub teleported: bool,
}

#[derive(Clone, Copy, Debug)]
struct Blend {
    from: Vec3,
    velocity: Vec3,
    elapsed: f32,
    seconds: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    /// Where the target was. `None` for a target that is new.
    last: Option<Vec3>,
    last_step: Vec3,
    /// The lengths of the last tick and of the one before.
    last_ticks: [f32; 2],
    /// Whether the target's moves belong to the tick before, as those of the physics step do.
    runs_late: bool,
    /// The point that was watched, which during a blend lies between two targets.
    focus: Option<Vec3>,
    velocity: Vec3,
    acceleration: Vec3,
    heading: Option<f32>,
    /// How far something else moved the camera in the last tick.
    last_carried: Vec3,
    blend: Option<Blend>,
}

impl Tracker {
    const VELOCITY_RATE: f32 = 12.0;

    /// The next subject is another one: move over to it in `seconds`.
    pub fn change_target(&mut self, seconds: f32) {
        self.last = None;
        self.blend = self.focus.filter(|_| seconds > 0.0).map(|from| Blend {
            from,
            velocity: self.velocity,
            elapsed: 0.0,
            seconds,
        });
        if self.blend.is_none() {
            self.focus = None;
        }
    }

    /// Whether the target, like the camera, has just jumped by `carried`. If so it is the world
    /// that has moved, and what is remembered moves with it.
    pub fn shift_if_carried(
        &mut self,
        subject: &TargetPose,
        tuning: &Tuning,
        carried: Vec3,
    ) -> bool {
        /// A parent that travels carries the camera by much the same on every tick.
        const SUDDEN: f32 = 0.25;
        let change = carried - std::mem::replace(&mut self.last_carried, carried);
        let Some(last) = self
            .last
            .filter(|_| carried.norm().min(change.norm()) > SUDDEN)
        else {
            return false;
        };
        let surprise = subject.centre(tuning) - last - self.last_step;
        let is_shift = (surprise - carried).norm() < 0.5 * surprise.norm();
        if is_shift {
            self.last = Some(last + carried);
            self.focus = self.focus.map(|focus| focus + carried);
            self.blend
                .iter_mut()
                .for_each(|blend| blend.from += carried);
        }
        is_shift
    }

    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    pub fn end_blend(&mut self) {
        if self.blend.is_some() {
            self.change_target(0.0);
        }
    }

    pub fn advance(&mut self, subject: &TargetPose, tuning: &Tuning, tick: f32) -> TargetMotion {
        let target = subject.centre(tuning);
        if self.last.is_none() {
            self.last_step = Vec3::zeros();
            self.last_ticks = [tick; 2];
            self.runs_late = subject.mover != Mover::Script;
        }
        let step = target - self.last.replace(target).unwrap_or(target);
        let (seconds, last_seconds) = self.clock(step, tick, subject.mover);
        let expected = self.last_step * (seconds / last_seconds);
        let jump = unexplained(step, expected, subject.mover, seconds);
        self.last_step = step;
        self.last_ticks = [tick, self.last_ticks[0]];

        let jump = jump.filter(|_| self.blend.is_none());
        let focus = self.blended(target, seconds);
        let last_focus = self.focus.replace(focus);
        let is_cut = |jump: Vec3| {
            let is_dynamic = matches!(subject.mover, Mover::Dynamic(_));
            tuning.cut_distance > 0.0 && (is_dynamic || jump.norm() > tuning.cut_distance)
        };
        let teleported = last_focus.is_none() || jump.is_some_and(is_cut);
        let jumped = jump.unwrap_or_default();
        let moved = focus - last_focus.unwrap_or(focus) - jumped;
        if teleported {
            (self.velocity, self.acceleration) = (Vec3::zeros(), Vec3::zeros());
        } else {
            let ease = |from: Vec3, to: Vec3, rate: f32| to.lerp(&from, decay(rate, seconds));
            let before = self.velocity;
            self.velocity = ease(before, moved / seconds, Self::VELOCITY_RATE);
            let acceleration = (self.velocity - before) / seconds;
            self.acceleration = ease(self.acceleration, acceleration, ACCELERATION_RATE);
        }
        self.heading = subject.heading_after(self.heading.filter(|_| !teleported));
        let delay = self.acceleration / Self::VELOCITY_RATE;
        TargetMotion {
            focus,
            seconds,
            moved,
            jumped,
            velocity: self.velocity,
            acceleration: self.acceleration,
            latest_velocity: self.velocity + delay.cap_magnitude(self.velocity.norm()),
            heading: self.heading,
            teleported,
        }
    }

    /// The time that `step` took, and the time that the step before it took. Uneven ticks show
    /// which clock the target is on: the one by which its speed is steady. Only physics moves a
    /// dynamic body.
    fn clock(&mut self, step: Vec3, tick: f32, mover: Mover) -> (f32, f32) {
        let [last, before] = self.last_ticks;
        let unsteadiness = |now: f32, then: f32| (step / now - self.last_step / then).norm();
        let (prompt, late) = (unsteadiness(tick, last), unsteadiness(last, before));
        if matches!(mover, Mover::Dynamic(_)) {
            self.runs_late = true;
        } else if prompt.max(late) > 4.0 * prompt.min(late) + 0.05 {
            self.runs_late = late < prompt;
        }
        if self.runs_late {
            (last, before)
        } else {
            (tick, last)
        }
    }

    fn blended(&mut self, target: Vec3, seconds: f32) -> Vec3 {
        let Some(blend) = &mut self.blend else {
            return target;
        };
        blend.elapsed += seconds;
        // The old target is no longer read, so it coasts to a stop.
        blend.velocity *= decay(2.0, seconds);
        blend.from += blend.velocity * seconds;
        let share = blend.elapsed / blend.seconds;
        let focus = blend.from.lerp(&target, smoothstep(share));
        if share >= 1.0 {
            self.blend = None;
        }
        focus
    }
}

/// The part of `step` that no stop, start or bounce accounts for, if there is one.
fn unexplained(step: Vec3, expected: Vec3, mover: Mover, seconds: f32) -> Option<Vec3> {
    /// A change of speed that a game might make in one tick.
    const SUDDEN_SPEED: f32 = 40.0;
    let by_physics = match mover {
        Mover::Dynamic(velocity) => velocity * seconds,
        _ => expected,
    };
    [step, step - expected, step - by_physics]
        .into_iter()
        .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
        .filter(|jump| jump.norm() > 0.25 + SUDDEN_SPEED * seconds)
}
