//! A player who orbits while running through a level: how far the view is from the one asked for.

use super::{
    baselines::{free_share, OUT_RATE, POSTS},
    course::{heading, turn, Course},
    goals::Goal,
    play::{build, Frame},
    score::{p99, Judge, Measure, Score},
};
use crate::support::{at, vec3, World, TICK};
use fastrand::Rng;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{camera::CameraCommand, player::PlayerCommand, CameraMovement, PlayerController};
use motionkit_core::Pose;
use std::time::Duration;

/// From the middle of the player's capsule to the watched point.
const TO_WATCHED: Vector3<f32> = Vector3::new(0.0, 0.5, 0.0);
/// A view has had time to answer the hand after this many ticks.
const SETTLING_TICKS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    /// The default settings, but that the orbit is kept.
    Default,
    /// As the editor's menu makes it.
    ThirdPerson,
    /// Takes the angles that are asked for at once.
    SpringArm,
}

const RIVALS: [Rival; 3] = [Rival::Default, Rival::ThirdPerson, Rival::SpringArm];

/// How well a camera obeyed, and what it showed.
#[derive(Clone, Debug, Default)]
pub struct Obedience {
    /// Degrees from the view to the one asked for: in each tick, and in those with the hand still.
    errors: Vec<f64>,
    resting_errors: Vec<f64>,
    /// Ticks with the hand moving, and those of them in which the view turned the other way.
    moving_ticks: u32,
    opposed_ticks: u32,
    pub view: Score,
}

impl Obedience {
    pub fn resting_error_p99(&self) -> f64 {
        p99(&self.resting_errors)
    }

    pub fn opposed_percent(&self) -> f64 {
        100.0 * f64::from(self.opposed_ticks) / f64::from(self.moving_ticks)
    }

    /// Plays `course` once more. Its route is where the player tries to go.
    pub fn add_run(&mut self, course: &Course, rival: Rival, seed: u64) {
        let asked = hand(course, seed);
        let mut world = build(&course.scenery);
        let (route, frames) = play(&mut world, course, rival, &asked);
        let run = Course {
            route,
            ..course.clone()
        };
        self.view
            .add(&Judge::new(&run).score(world.graph(), &frames));

        let forward = |tick: usize| frames[tick].camera.rotation * Vector3::z();
        let wanted = |tick: usize| rotation_of(asked[tick]) * Vector3::z();
        for tick in 2 * SETTLING_TICKS..frames.len() {
            let error = f64::from(forward(tick).angle(&wanted(tick)).to_degrees());
            self.errors.push(error);
            if asked[tick] == asked[tick - SETTLING_TICKS] {
                self.resting_errors.push(error);
            }
            if asked[tick] != asked[tick - 1] {
                let input = (wanted(tick) - wanted(tick - 1)).normalize();
                let answer = (forward(tick) - forward(tick - 1)).dot(&input);
                self.moving_ticks += 1;
                self.opposed_ticks += u32::from(answer < -0.01f32.to_radians());
            }
        }
    }
}

/// Prints the table for `courses`, and returns the goals.
pub fn report(courses: &[Course]) -> Vec<Goal> {
    println!("| Camera | Off | Off at rest | Against | Inside | Hidden | Close | Jumps |");
    println!("|---|{}", "--:|".repeat(7));
    let mut goals = Vec::new();
    for rival in RIVALS {
        let mut all = Obedience::default();
        for (seed, course) in (0..).zip(courses) {
            all.add_run(course, rival, seed);
        }
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        print!(
            "| {rival:?} | {:.1}, {:.1} ",
            mean(&all.errors),
            p99(&all.errors)
        );
        print!(
            "| {:.1}, {:.1} ",
            mean(&all.resting_errors),
            all.resting_error_p99()
        );
        print!("| {:.2} |", all.opposed_percent());
        use Measure::*;
        for measure in [Inside, Hidden, Close, Jumps] {
            print!(" {:.2} |", all.view.rate(measure));
        }
        println!();
        if rival != Rival::SpringArm {
            goals.extend([(Inside, 0.0), (Hidden, 0.5)].map(|(measure, most)| {
                Goal::new(
                    format!("{rival:?}: {measure:?}"),
                    all.view.rate(measure),
                    most,
                )
            }));
        }
    }
    goals
}

/// The yaw and the downward pitch that the player has asked for at each tick: sweeps of up to 150°
/// and of 0.4 to 1.2 s, with pauses of 0.5 to 3 s.
fn hand(course: &Course, seed: u64) -> Vec<Vector2<f32>> {
    let rng = &mut Rng::with_seed(seed);
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    let pitch = course.offset.y.atan2(course.offset.xz().norm());
    let mut from = Vector2::new(heading(&course.route[0]), pitch);
    let mut asked = vec![from; 2];
    while asked.len() < course.route.len() {
        let yaw = from.x + between(-150.0, 150.0).to_radians();
        let to = Vector2::new(yaw, between(-5.0, 50.0).to_radians());
        let ticks = (between(0.4, 1.2) / TICK) as usize;
        asked.extend((1..ticks).map(|tick| {
            let fraction = tick as f32 / ticks as f32;
            from.lerp(&to, fraction * fraction * (3.0 - 2.0 * fraction))
        }));
        asked.extend(vec![to; (between(0.5, 3.0) / TICK) as usize]);
        from = to;
    }
    asked.truncate(course.route.len());
    asked
}

fn rotation_of(angles: Vector2<f32>) -> UnitQuaternion<f32> {
    turn(angles.x) * UnitQuaternion::from_axis_angle(&Vector3::x_axis(), angles.y)
}

/// The watched point and the camera at each tick.
fn play(
    world: &mut World,
    course: &Course,
    rival: Rival,
    asked: &[Vector2<f32>],
) -> (Vec<Pose>, Vec<Frame>) {
    let mut runner = Runner::new(world, &course.route);
    let camera = add_camera(world, course, rival, runner.body);
    world.step(TICK);
    let mut last = asked[0];
    let mut share: f32 = 1.0;
    let tick = |&angles: &Vector2<f32>| {
        runner.steer(world);
        let change = (angles - std::mem::replace(&mut last, angles)).map(f32::to_degrees);
        let orbit = CameraCommand::Orbit {
            yaw_degrees: change.x,
            pitch_degrees: change.y,
            zoom: 1.0,
        };
        world.send(camera, orbit);
        // The cameras follow the pose that is drawn, which is the one before this tick's step.
        let watched = world.position(runner.body) + TO_WATCHED;
        world.step(TICK);
        let mut pose = world.pose(camera);
        if rival == Rival::SpringArm {
            let rotation = rotation_of(angles);
            let arm = rotation * -Vector3::z() * course.offset.norm();
            let free = free_share(world.graph(), watched, arm);
            share = free.min(free + (share - free) * (-OUT_RATE * TICK).exp());
            pose = Pose::from_parts((watched + arm * share).into(), rotation);
        }
        let frame = Frame {
            camera: pose,
            time: Duration::ZERO,
        };
        (Pose::from(watched), frame)
    };
    asked.iter().map(tick).unzip()
}

fn add_camera(
    world: &mut World,
    course: &Course,
    rival: Rival,
    target: Handle<Node>,
) -> Handle<Node> {
    let mut script = CameraMovement::default();
    *script.target = target;
    *script.aim.look_offset = TO_WATCHED;
    *script.orbit.return_after = 0.0;
    if rival == Rival::ThirdPerson {
        *script.smooth = 8.0;
        script.follow.axis_rates.x = 16.0;
        *script.follow.hold_height = true;
    }
    let place = course.route[0].translation.vector + course.offset;
    world.add_pivot(at("Camera", place).with_script(script))
}

/// The editor's capsule, which PlayerController takes along a route.
struct Runner<'a> {
    body: Handle<Node>,
    route: &'a [Pose],
    /// The index of the place that it runs to.
    goal: usize,
    stuck_seconds: f32,
}

impl<'a> Runner<'a> {
    fn new(world: &mut World, route: &'a [Pose]) -> Self {
        let base = at("Player", route[0].translation.vector - TO_WATCHED);
        let base = base.with_script(PlayerController::default());
        let shape = ColliderShape::capsule_y(0.4, 0.4);
        let body = world.add_body(base, RigidBodyType::Dynamic, shape);
        // The arm's sweep ignores this group.
        let collider = world.graph()[body].children()[0];
        let collider = world.graph_mut()[collider].as_collider_mut();
        let mut groups = collider.collision_groups();
        groups.memberships = POSTS;
        collider.set_collision_groups(groups);
        Self {
            body,
            route,
            goal: 0,
            stuck_seconds: 0.0,
        }
    }

    /// A runner that has been stuck for a second is put on its route, further on.
    fn steer(&mut self, world: &mut World) {
        let route = self.route;
        let place =
            |index: usize| route[index.min(route.len() - 1)].translation.vector - TO_WATCHED;
        let here = world.position(self.body);
        self.stuck_seconds += TICK;
        while self.goal < route.len() && (place(self.goal) - here).norm() < 0.8 {
            self.goal += 1;
            self.stuck_seconds = 0.0;
        }
        if self.stuck_seconds > 1.0 && self.goal < route.len() {
            self.goal += 30;
            world.graph_mut()[self.body].set_position(place(self.goal));
        }
        let way = place(self.goal) - here;
        let way = vec3(way.x, 0.0, way.z) * 2.0;
        // The route is for 4.5 m/s, which is this much of the default speed.
        world.send(self.body, PlayerCommand::Steer(way.cap_magnitude(0.9)));
    }
}
