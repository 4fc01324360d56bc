//! Where the target is heading, and how much room the camera will have on the way.

use crate::{
    camera::{
        easing::{decay, unfollowed, wrap_angle},
        framing::{ArcAngles, Arm, ArmMotion, Clearance, FramedView},
        settings::RigSettings,
        target::TargetMotion,
        tuning,
    },
    geometry::{yaw_rotation, CapsuleSweep, CollisionWorld, Vec3},
};

/// The number of intervals that the coming moments are divided into.
pub(super) const INTERVALS: usize = tuning::PREDICTED_INSTANTS.len() - 1;

/// The arm now, and at the end of each interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prediction {
    pub arms: [Arm; INTERVALS + 1],
    /// From now to each arm.
    pub seconds: [f32; INTERVALS + 1],
    /// How much the obstacles of each interval count, from 0 to 1.
    pub likelihood: [f32; INTERVALS],
    pub radius: f32,
    /// The fraction of the target's travel that goes the way that a positive swing turns the view.
    pub sideways: f32,
    /// How fast the target leaves the camera, in arm's lengths a second.
    pub speed_away: f32,
    /// Nothing is taken to move after this many seconds.
    anticipation: f32,
}

impl Prediction {
    /// For a target that stands still.
    pub fn still(clearance: &Clearance, mut arm: Arm) -> Self {
        arm.pivot = clearance.pivot;
        Self {
            arms: [arm; INTERVALS + 1],
            seconds: tuning::PREDICTED_INSTANTS,
            likelihood: [1.0; INTERVALS],
            radius: clearance.radius * tuning::PLAN_MARGIN,
            sideways: 0.0,
            speed_away: 0.0,
            anticipation: 0.0,
        }
    }

    /// Carries the target on along its curve, and along any wall that it meets.
    pub fn new(
        world: &mut dyn CollisionWorld,
        framed: &FramedView,
        mut arm_motion: ArmMotion,
        motion: &TargetMotion,
        settings: &RigSettings,
    ) -> Self {
        let now = framed.arm;
        let clearance = &framed.clearance;
        // The camera needs a second to move in, however little of the target's travel is foreseen.
        let extra = (settings.anticipation - 1.0).max(0.0);
        let in_view = yaw_rotation(-now.home.yaw) * motion.velocity;
        let mut prediction = Self {
            seconds: tuning::PREDICTED_INSTANTS.map(|instant| instant + extra * instant * instant),
            sideways: in_view.x / in_view.norm().max(2.0 * tuning::IDLE_SPEED),
            speed_away: in_view.z.max(0.0) / now.length,
            anticipation: settings.anticipation,
            ..Self::still(clearance, now)
        };
        let mut path = TargetPath::new(clearance, motion);
        for interval in 0..INTERVALS {
            let [start, end] = prediction.foreseen_span(interval);
            let (moved, turned) = path.advance(world, start, end);
            // A crash in the first interval is too near to steer clear of.
            if interval > 0 {
                prediction.likelihood[interval] = path.likelihood();
            }
            arm_motion.predict(moved, turned, framed.yaw, settings, end - start);
            let focus = now.focus + (path.pivot - clearance.pivot);
            prediction.arms[interval + 1] = Arm {
                pivot: path.pivot,
                bounds: now.bounds,
                ..arm_motion.arm(focus, end, settings)
            };
        }
        prediction
    }

    pub fn now(&self) -> &Arm {
        &self.arms[0]
    }

    pub fn duration(&self, interval: usize) -> f32 {
        self.seconds[interval + 1] - self.seconds[interval]
    }

    /// Whether the target is expected to stay where it is.
    pub fn is_still(&self) -> bool {
        self.arms[INTERVALS].pivot == self.now().pivot
    }

    /// The fraction of the arm that stays clear all through an interval, as its end goes from the
    /// first of `ends` to the second. One cast finds it: a capsule that lies along the target's
    /// path, swept out to the camera's.
    pub fn clear_fraction(
        &self,
        world: &mut dyn CollisionWorld,
        interval: usize,
        ends: [Vec3; 2],
    ) -> f32 {
        let radius = if interval == 0 {
            self.radius * tuning::FIRST_INTERVAL_RADIUS
        } else {
            self.radius
        };
        let sweep = CapsuleSweep {
            from: [self.arms[interval].pivot, self.arms[interval + 1].pivot],
            to: ends,
            radius,
            from_seconds: self.foreseen_span(interval),
            to_seconds: self.foreseen_span(interval),
        };
        world.sweep(&sweep).map_or(1.0, |hit| hit.fraction)
    }

    /// Whether the whole arm is clear now at `angles`.
    pub fn is_clear(&self, world: &mut dyn CollisionWorld, angles: ArcAngles) -> bool {
        self.is_clear_to(world, self.now().end(angles))
    }

    /// Whether the arm is clear now at `angles`, out to `distance` from the focus.
    pub fn has_room(
        &self,
        world: &mut dyn CollisionWorld,
        angles: ArcAngles,
        distance: f32,
    ) -> bool {
        let arm = self.now();
        let outwards = (arm.end(angles) - arm.pivot)
            .try_normalize(1e-6)
            .unwrap_or(Vec3::y());
        self.is_clear_to(
            world,
            arm.pivot + outwards * arm.length_for(outwards, distance),
        )
    }

    fn is_clear_to(&self, world: &mut dyn CollisionWorld, end: Vec3) -> bool {
        let sweep = CapsuleSweep::sphere(self.now().pivot, end, self.radius);
        world.sweep(&sweep).is_none()
    }

    /// The start and end of an interval, as far as motion is foreseen.
    fn foreseen_span(&self, interval: usize) -> [f32; 2] {
        [interval, interval + 1].map(|index| self.seconds[index].min(self.anticipation))
    }
}

/// The target, some way into the future.
struct TargetPath {
    pivot: Vec3,
    radius: f32,
    velocity: Vec3,
    /// About the vertical, in radians a second.
    turn_speed: f32,
    /// The rate at which the speed grows, as a fraction of that speed.
    speed_change: f32,
    /// The speed that walls have taken from the target so far. Floors take none.
    crash_speed: f32,
}

impl TargetPath {
    fn new(clearance: &Clearance, motion: &TargetMotion) -> Self {
        let velocity = motion.velocity;
        let acceleration = motion.acceleration;
        let beyond_idle = (velocity.norm() / tuning::IDLE_SPEED - 1.0).clamp(0.0, 1.0);
        let speed_squared = velocity.xz().norm_squared().max(1.0);
        Self {
            pivot: clearance.pivot,
            radius: clearance.radius * tuning::TRAVEL_MARGIN,
            velocity: motion.latest_velocity * beyond_idle,
            turn_speed: velocity.cross(&acceleration).y / speed_squared,
            speed_change: velocity.xz().dot(&acceleration.xz()) / speed_squared,
            crash_speed: 0.0,
        }
    }

    fn likelihood(&self) -> f32 {
        1.0 / (1.0 + (self.crash_speed / tuning::UNLIKELY_CRASH_SPEED).powi(2))
    }

    /// Goes on from `start` to `end` seconds. Returns the move, and the turn about the vertical.
    fn advance(&mut self, world: &mut dyn CollisionWorld, start: f32, end: f32) -> (Vec3, f32) {
        let dt = end - start;
        let before = self.velocity;
        if dt <= 0.0 || before == Vec3::zeros() {
            return (Vec3::zeros(), 0.0);
        }
        // The integral, over this interval, of something that dies away at `rate`.
        let integral = |rate: f32| end * unfollowed(rate, end) - start * unfollowed(rate, start);
        let turn = self.turn_speed * integral(tuning::TURN_DECAY_RATE);
        let growth = 1.0 + self.speed_change * integral(tuning::SPEED_CHANGE_DECAY_RATE);
        self.velocity = yaw_rotation(turn) * before * growth.clamp(0.0, tuning::MAX_SPEED_GROWTH);
        self.velocity.y = before.y * decay(tuning::RISE_DECAY_RATE, dt);
        let travel = (before + self.velocity) * (dt / 2.0);
        let moved = self.slide(world, travel, [start, end]);
        self.pivot += moved;

        let yaw = |velocity: Vec3| velocity.x.atan2(velocity.z);
        let speed = before.xz().norm().min(self.velocity.xz().norm());
        let turned = if speed > tuning::IDLE_SPEED {
            wrap_angle(yaw(self.velocity) - yaw(before))
        } else {
            0.0
        };
        (moved, turned)
    }

    /// A straight, clear move that is as like `travel` as walls allow.
    fn slide(&mut self, world: &mut dyn CollisionWorld, mut travel: Vec3, span: [f32; 2]) -> Vec3 {
        const MAX_TRIES: usize = 3;
        for tried in 1..=MAX_TRIES {
            let sweep = CapsuleSweep {
                from_seconds: [span[0]; 2],
                to_seconds: [span[1]; 2],
                ..CapsuleSweep::sphere(self.pivot, self.pivot + travel, self.radius)
            };
            let Some(hit) = world.sweep(&sweep) else {
                break;
            };
            let wall = hit.normal.xz();
            self.crash_speed += (-self.velocity.xz().dot(&wall)).max(0.0) * wall.norm_squared();
            if tried == MAX_TRIES || hit.fraction <= 0.0 {
                // The path stops short, so that the next interval does not start in contact.
                return travel * (0.95 * hit.fraction);
            }
            let along_wall = |motion: Vec3| {
                let slid = motion - hit.normal * motion.dot(&hit.normal).min(0.0);
                // A landing is no reason to run faster.
                let speed = motion.xz().norm().max(slid.norm());
                (slid * tuning::WALL_STEERING).cap_magnitude(speed)
            };
            let skin = hit.normal * (0.03 * self.radius);
            travel = travel * hit.fraction + along_wall(travel * (1.0 - hit.fraction)) + skin;
            self.velocity = along_wall(self.velocity);
        }
        travel
    }
}
