//! Turns the target's poses into motion.

use super::pose::{Mover, TargetPose};
use crate::{
    camera::{
        easing::{damp, decay, smoothstep},
        settings::RigSettings,
        tuning,
    },
    geometry::Vec3,
    teleport::TeleportDetector,
};

/// One tick of the target's motion.
#[derive(Clone, Copy, Debug)]
pub(in crate::camera) struct TargetMotion {
    /// The focus, less the sideways part of the look offset.
    pub centre: Vec3,
    /// The time over which the target moved, which is the time by which the camera advances.
    pub dt: f32,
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
    /// Whether the target is new, or jumped far enough for a cut.
    pub is_teleport: bool,
}

/// The move from an old target to the present one.
#[derive(Clone, Copy, Debug)]
struct TargetBlend {
    from: Vec3,
    velocity: Vec3,
    elapsed: f32,
    duration: f32,
}

/// What is remembered of one target's steps.
#[derive(Clone, Copy, Debug)]
struct Steps {
    position: Vec3,
    last_step: Vec3,
    /// The lengths of the last tick and of the one before.
    last_ticks: [f32; 2],
    /// Whether the target's moves belong to the tick before, as those of the physics step do.
    runs_late: bool,
    teleports: TeleportDetector,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    /// `None` for a target that is new.
    steps: Option<Steps>,
    /// The last centre, which during a blend lies between two targets.
    centre: Option<Vec3>,
    velocity: Vec3,
    acceleration: Vec3,
    heading: Option<f32>,
    blend: Option<TargetBlend>,
}

impl Tracker {
    pub fn update(&mut self, pose: &TargetPose, settings: &RigSettings, dt: f32) -> TargetMotion {
        let position = pose.centre(settings);
        let steps = self
            .steps
            .get_or_insert(Steps::new(position, pose.mover, dt));
        let (dt, jump) = steps.step_to(position, pose.mover, dt);
        let jump = jump.filter(|_| self.blend.is_none());

        let centre = self.blend_towards(position, dt);
        let last_centre = self.centre.replace(centre);
        let is_teleport =
            last_centre.is_none() || jump.is_some_and(|it| needs_cut(it, pose.mover, settings));
        let jumped = jump.unwrap_or_default();
        let moved = centre - last_centre.unwrap_or(centre) - jumped;
        if is_teleport {
            self.velocity = Vec3::zeros();
            self.acceleration = Vec3::zeros();
            self.heading = None;
        } else {
            self.smooth_velocity(moved / dt, dt);
        }
        self.heading = pose.heading_after(self.heading);
        let delay = self.acceleration / tuning::VELOCITY_RATE;
        TargetMotion {
            centre,
            dt,
            moved,
            jumped,
            velocity: self.velocity,
            acceleration: self.acceleration,
            latest_velocity: self.velocity + delay.cap_magnitude(self.velocity.norm()),
            heading: self.heading,
            is_teleport,
        }
    }

    /// The next pose is another target's: moves over to it in `duration`.
    pub fn change_target(&mut self, duration: f32) {
        self.steps = None;
        if duration <= 0.0 {
            self.centre = None;
        }
        self.blend = self.centre.map(|from| TargetBlend {
            from,
            velocity: self.velocity,
            elapsed: 0.0,
            duration,
        });
    }

    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    pub fn end_blend(&mut self) {
        if self.is_blending() {
            self.change_target(0.0);
        }
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        self.centre = self.centre.map(|centre| centre + shift);
        if let Some(steps) = &mut self.steps {
            steps.position += shift;
        }
        if let Some(blend) = &mut self.blend {
            blend.from += shift;
        }
    }

    fn smooth_velocity(&mut self, velocity: Vec3, dt: f32) {
        let before = self.velocity;
        self.velocity = damp(before, velocity, tuning::VELOCITY_RATE, dt);
        let acceleration = (self.velocity - before) / dt;
        self.acceleration = damp(
            self.acceleration,
            acceleration,
            tuning::ACCELERATION_RATE,
            dt,
        );
    }

    fn blend_towards(&mut self, position: Vec3, dt: f32) -> Vec3 {
        let Some(blend) = &mut self.blend else {
            return position;
        };
        blend.elapsed += dt;
        blend.velocity *= decay(tuning::OLD_TARGET_COAST_RATE, dt);
        blend.from += blend.velocity * dt;
        let fraction = blend.elapsed / blend.duration;
        let centre = blend.from.lerp(&position, smoothstep(fraction));
        if fraction >= 1.0 {
            self.blend = None;
        }
        centre
    }
}

impl Steps {
    fn new(position: Vec3, mover: Mover, dt: f32) -> Self {
        Self {
            position,
            last_step: Vec3::zeros(),
            last_ticks: [dt; 2],
            runs_late: mover != Mover::Script,
            teleports: TeleportDetector::default(),
        }
    }

    /// Returns the time that the step took, and the part of it that was a jump.
    fn step_to(&mut self, position: Vec3, mover: Mover, dt: f32) -> (f32, Option<Vec3>) {
        let step = position - self.position;
        let mut velocity = Vec3::zeros();
        if let Mover::Dynamic(body_velocity) = mover {
            // Only physics moves a dynamic body.
            self.runs_late = true;
            velocity = body_velocity;
        } else {
            self.choose_clock(step, dt);
        }
        let [last_tick, _] = self.last_ticks;
        let duration = if self.runs_late { last_tick } else { dt };
        self.position = position;
        self.last_step = step;
        self.last_ticks = [dt, last_tick];
        (duration, self.teleports.jump_in(step, velocity, duration))
    }

    /// Uneven ticks show which clock the target is on: the one by which its speed is steady.
    fn choose_clock(&mut self, step: Vec3, dt: f32) {
        let [last, before] = self.last_ticks;
        let unsteadiness = |now: f32, then: f32| (step / now - self.last_step / then).norm();
        let prompt = unsteadiness(dt, last);
        let late = unsteadiness(last, before);
        let decisive = tuning::CLOCK_SWITCH_RATIO * prompt.min(late) + tuning::CLOCK_SWITCH_SPEED;
        if prompt.max(late) > decisive {
            self.runs_late = late < prompt;
        }
    }
}

/// A dynamic body jumps only when it is put somewhere else, so any jump of one is a cut.
fn needs_cut(jump: Vec3, mover: Mover, settings: &RigSettings) -> bool {
    let is_dynamic = matches!(mover, Mover::Dynamic(_));
    settings.cut_distance > 0.0 && (is_dynamic || jump.norm() > settings.cut_distance)
}
