//! Where the target is heading, and how much room the camera will have on the way.

use super::{
    arm::{ArcAngles, Arm, Home},
    clearance::{Clearance, PLAN_MARGIN, TRAVEL_MARGIN},
    cost::ViewCost,
    ease::{unfollowed, wrap},
    follow::Follow,
    surroundings::Surroundings,
    sweep::RodSweep,
    tracker::TargetMotion,
    tuning::Tuning,
    vector::Vec3,
};
use nalgebra::UnitQuaternion;

/// The number of intervals that the coming moments are divided into.
pub(super) const INTERVALS: usize = 5;
/// Their bounds, in seconds, for a prediction of one second. The near future matters most.
const INSTANTS: [f32; INTERVALS + 1] = [0.0, 0.1, 0.25, 0.45, 0.7, 1.0];

/// Slower motion is fidgeting, and the camera's radius is warning enough for it.
const IDLE_SPEED: f32 = 0.4;
/// The rates at which a turn, a change of speed and a rise or fall are expected to die away.
const TURN_DECAY: f32 = 6.0;
const SPEED_CHANGE_DECAY: f32 = 4.0;
const RISE_DECAY: f32 = 0.3;
/// The most by which its speed is expected to multiply in one interval. A character that is at full
/// speed at once would otherwise be taken to be speeding up without end.
const MOST_GROWTH: f32 = 1.2;
/// A target that meets a wall is expected to steer along it, and keep up to this many times the
/// speed that sliding would leave it.
const STEERING: f32 = 1.3;
/// Players steer clear of crashes. What would follow one at this speed, in metres a second, counts
/// for half.
const UNLIKELY_CRASH: f32 = 8.0;
/// The first interval keeps a smaller margin, so that a graze is answered by a move along the arc
/// before it pulls the camera in.
const FIRST_RADIUS: f32 = 0.96;
/// The widest orbit that is foreseen, in radians: a player seldom goes on for long.
const MOST_ORBIT: f32 = 0.7;

/// The arc now, and at the end of each interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prediction {
    pub arms: [Arm; INTERVALS + 1],
    /// From now to each arm.
    pub seconds: [f32; INTERVALS + 1],
    /// How much the obstacles of each interval count, from 0 to 1.
    pub likelihood: [f32; INTERVALS],
    pub radius: f32,
    pub view: ViewCost,
    /// Nothing is taken to move after this many seconds.
    anticipation: f32,
}

/// How the camera would follow in an empty world.
pub(super) struct Following {
    pub follow: Follow,
    pub home: Home,
    /// How fast the player orbits, in radians a second.
    pub orbit_speed: f32,
}

impl Prediction {
    /// For a target that stands still.
    pub fn still(clearance: &Clearance, mut arm: Arm) -> Self {
        arm.pivot = clearance.pivot;
        Self {
            arms: [arm; INTERVALS + 1],
            seconds: INSTANTS,
            likelihood: [1.0; INTERVALS],
            radius: clearance.radius * PLAN_MARGIN,
            view: ViewCost::new(&arm, Vec3::zeros()),
            anticipation: 0.0,
        }
    }

    /// Carries the target on along its curve, and along any wall that it meets.
    pub fn new(
        world: &mut dyn Surroundings,
        clearance: &Clearance,
        now: Arm,
        motion: &TargetMotion,
        mut following: Following,
        tuning: &Tuning,
    ) -> Self {
        let mut prediction = Self::still(clearance, now);
        prediction.view = ViewCost::new(&now, motion.velocity);
        prediction.anticipation = tuning.anticipation;
        // The camera needs a second to move in, however little of the target's travel is foreseen.
        let extra = (tuning.anticipation - 1.0).max(0.0);
        prediction.seconds = INSTANTS.map(|instant| instant + extra * instant * instant);
        let mut path = TargetPath::new(clearance, motion);
        for index in 0..INTERVALS {
            let [start, end] = prediction.span(index);
            let (moved, turned) = path.advance(world, start, end);
            // The first is too near to steer clear of.
            if index > 0 {
                prediction.likelihood[index] = path.likelihood();
            }
            let follow = &mut following.follow;
            follow.foresee(moved, turned, tuning, end - start);
            let mut home = following.home;
            home.yaw += (following.orbit_speed * end).clamp(-MOST_ORBIT, MOST_ORBIT);
            let focus = now.focus + (path.pivot - clearance.pivot);
            prediction.arms[index + 1] = Arm {
                pivot: path.pivot,
                confinement: now.confinement,
                ..follow.arm(focus, home, tuning)
            };
        }
        prediction
    }

    pub fn now(&self) -> &Arm {
        &self.arms[0]
    }

    /// Whether the target is expected to stay where it is.
    pub fn is_still(&self) -> bool {
        self.arms[INTERVALS].pivot == self.now().pivot
    }

    /// The share of the arm that stays clear all through an interval, as its end goes from the
    /// first of `ends` to the second. One cast finds it: a rod that lies along the target's path,
    /// swept out to the camera's.
    pub fn reach(&self, world: &mut dyn Surroundings, interval: usize, ends: [Vec3; 2]) -> f32 {
        let sweep = RodSweep {
            from: [self.arms[interval].pivot, self.arms[interval + 1].pivot],
            to: ends,
            radius: self.radius * if interval == 0 { FIRST_RADIUS } else { 1.0 },
            from_seconds: self.span(interval),
            to_seconds: self.span(interval),
        };
        world.sweep(&sweep).map_or(1.0, |hit| hit.fraction)
    }

    /// The share of the arm that is clear now at `angles`.
    pub fn reach_now(&self, world: &mut dyn Surroundings, angles: ArcAngles) -> f32 {
        let sweep = RodSweep::sphere(self.now().pivot, self.now().end(angles), self.radius);
        world.sweep(&sweep).map_or(1.0, |hit| hit.fraction)
    }

    /// Whether the first `metres` of the arm are clear now at `angles`.
    pub fn has_room(&self, world: &mut dyn Surroundings, angles: ArcAngles, metres: f32) -> bool {
        let arm = self.now();
        let way = (arm.end(angles) - arm.pivot)
            .try_normalize(1e-6)
            .unwrap_or(Vec3::y());
        let end = arm.pivot + way * arm.length_for(way, metres);
        world
            .sweep(&RodSweep::sphere(arm.pivot, end, self.radius))
            .is_none()
    }

    fn span(&self, interval: usize) -> [f32; 2] {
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
    /// The rate at which its speed grows, as a share of that speed.
    speed_change: f32,
    /// The speed that walls have taken from it so far. Floors take none.
    crash_speed: f32,
}

impl TargetPath {
    fn new(clearance: &Clearance, motion: &TargetMotion) -> Self {
        let (velocity, acceleration) = (motion.velocity, motion.acceleration);
        let in_earnest = (velocity.norm() / IDLE_SPEED - 1.0).clamp(0.0, 1.0);
        let square = velocity.xz().norm_squared().max(1.0);
        Self {
            pivot: clearance.pivot,
            radius: clearance.radius * TRAVEL_MARGIN,
            velocity: motion.latest_velocity * in_earnest,
            turn_speed: velocity.cross(&acceleration).y / square,
            speed_change: velocity.xz().dot(&acceleration.xz()) / square,
            crash_speed: 0.0,
        }
    }

    fn likelihood(&self) -> f32 {
        1.0 / (1.0 + (self.crash_speed / UNLIKELY_CRASH).powi(2))
    }

    /// Goes on from `start` to `end` seconds. Returns the move, and the turn about the vertical.
    fn advance(&mut self, world: &mut dyn Surroundings, start: f32, end: f32) -> (Vec3, f32) {
        let (seconds, before) = (end - start, self.velocity);
        if seconds <= 0.0 || before == Vec3::zeros() {
            return (Vec3::zeros(), 0.0);
        }
        let lasting = |rate: f32| end * unfollowed(rate, end) - start * unfollowed(rate, start);
        let turn = self.turn_speed * lasting(TURN_DECAY);
        let growth =
            (1.0 + self.speed_change * lasting(SPEED_CHANGE_DECAY)).clamp(0.0, MOST_GROWTH);
        self.velocity = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), turn) * before * growth;
        self.velocity.y = before.y * (-RISE_DECAY * seconds).exp();
        let moved = self.slide(
            world,
            (before + self.velocity) * (seconds / 2.0),
            [start, end],
        );
        self.pivot += moved;
        let yaw = |velocity: Vec3| velocity.x.atan2(velocity.z);
        let has_direction = before.xz().norm().min(self.velocity.xz().norm()) > IDLE_SPEED;
        let turned = wrap(yaw(self.velocity) - yaw(before));
        (moved, if has_direction { turned } else { 0.0 })
    }

    /// A straight, clear move that is as like `travel` as walls allow.
    fn slide(&mut self, world: &mut dyn Surroundings, mut travel: Vec3, span: [f32; 2]) -> Vec3 {
        const TRIES: usize = 3;
        for tried in 1..=TRIES {
            let Some(hit) = world.sweep(&RodSweep {
                from_seconds: [span[0]; 2],
                to_seconds: [span[1]; 2],
                ..RodSweep::sphere(self.pivot, self.pivot + travel, self.radius)
            }) else {
                break;
            };
            let wall = hit.normal.xz();
            self.crash_speed += (-self.velocity.xz().dot(&wall)).max(0.0) * wall.norm_squared();
            if tried == TRIES || hit.fraction <= 0.0 {
                return travel * (0.95 * hit.fraction);
            }
            let along = |motion: Vec3| {
                let slid = motion - hit.normal * motion.dot(&hit.normal).min(0.0);
                // A landing is no reason to run faster.
                let speed = motion.xz().norm().max(slid.norm());
                (slid * STEERING).cap_magnitude(speed)
            };
            let skin = hit.normal * (0.03 * self.radius);
            travel = travel * hit.fraction + along(travel * (1.0 - hit.fraction)) + skin;
            self.velocity = along(self.velocity);
        }
        travel
    }
}
