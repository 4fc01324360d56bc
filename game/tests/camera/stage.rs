//! The set-up that the tests share: a target 1.5 m above a floor, and a camera 6 m behind it along
//! -Z, 20° up.

use crate::support::{at, vec3, World, TICK};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{camera::CameraBuilder, node::Node, rigidbody::RigidBodyType},
};
use motionkit::CameraMovement;
use motionkit_core::Pose;
use std::{iter::Cycle, slice::Iter};

pub const START: Vector3<f32> = Vector3::new(0.0, 1.5, 0.0);

/// Tick lengths, each list used round and round: 30, 60 and 144 Hz, and uneven.
pub const RATES: [&[f32]; 4] = [
    &[1.0 / 30.0],
    &[TICK],
    &[1.0 / 144.0],
    &[TICK, TICK, 3.0 * TICK, 0.5 * TICK, TICK, 2.0 * TICK, TICK],
];

pub fn yaw(degrees: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), degrees.to_radians())
}

pub fn home() -> Vector3<f32> {
    let (up, back) = 20f32.to_radians().sin_cos();
    vec3(0.0, up, -back) * 6.0
}

#[track_caller]
pub fn assert_near(found: Vector3<f32>, expected: Vector3<f32>, tolerance: f32) {
    assert!(
        (found - expected).norm() <= tolerance,
        "{found:?} is not within {tolerance} of {expected:?}"
    );
}

pub struct Stage {
    pub world: World,
    pub target: Handle<Node>,
    pub camera: Handle<Node>,
    /// Each box with its full size.
    pub boxes: Vec<(Handle<Node>, Vector3<f32>)>,
    /// What `walk` and `wait` step by.
    ticks: Cycle<Iter<'static, f32>>,
    /// The length of the last tick.
    pub tick: f32,
}

impl Stage {
    pub fn new() -> Self {
        Self::following(|world| world.add_pivot(at("Target", START)))
    }

    /// The camera is made first, so its script runs before any of the target's.
    pub fn following(make_target: impl FnOnce(&mut World) -> Handle<Node>) -> Self {
        let mut world = World::new();
        let base = at("Camera", START + home()).with_script(CameraMovement::default());
        let camera = CameraBuilder::new(base).build(world.graph_mut()).to_base();
        let target = make_target(&mut world);
        let mut stage = Self {
            world,
            target,
            camera,
            boxes: Vec::new(),
            ticks: RATES[1].iter().cycle(),
            tick: TICK,
        };
        let placed = stage.world.position(target) + home();
        stage.world.graph_mut()[camera].set_position(placed);
        stage.script().target = target.into();
        stage.block(vec3(0.0, -0.5, 0.0), vec3(2000.0, 1.0, 2000.0));
        stage
    }

    pub fn at_rate(mut self, ticks: &'static [f32]) -> Self {
        self.ticks = ticks.iter().cycle();
        self
    }

    pub fn script(&mut self) -> &mut CameraMovement {
        self.world.script_mut(self.camera)
    }

    pub fn block(&mut self, centre: Vector3<f32>, size: Vector3<f32>) -> Handle<Node> {
        self.body(RigidBodyType::Static, centre, size)
    }

    pub fn body(
        &mut self,
        kind: RigidBodyType,
        centre: Vector3<f32>,
        size: Vector3<f32>,
    ) -> Handle<Node> {
        let body = self.world.add_box(at("Block", centre), kind, size);
        self.boxes.push((body, size));
        body
    }

    /// A wide wall, 0.3 m thick, whose near face is `behind` the start.
    pub fn wall(&mut self, behind: f32, height: f32) -> Handle<Node> {
        self.block(
            vec3(0.0, height / 2.0, -behind - 0.15),
            vec3(60.0, height, 0.3),
        )
    }

    /// A wall across the route at `z`, 6 m high, with a door 1 m by 2.2 m.
    pub fn doorway(&mut self, z: f32) {
        self.block(vec3(-10.5, 3.0, z), vec3(20.0, 6.0, 0.3));
        self.block(vec3(10.5, 3.0, z), vec3(20.0, 6.0, 0.3));
        self.block(vec3(0.0, 4.1, z), vec3(1.0, 3.8, 0.3));
    }

    pub fn remove(&mut self, block: Handle<Node>) {
        self.boxes.retain(|(body, _)| *body != block);
        self.world.graph_mut().remove_node(block);
    }

    pub fn put_target(&mut self, position: Vector3<f32>) {
        self.world.graph_mut()[self.target].set_position(position);
    }

    /// Moves the target at `velocity` for one tick of `seconds`.
    pub fn step(&mut self, velocity: Vector3<f32>, seconds: f32) {
        if velocity != Vector3::zeros() {
            // The camera takes its offset at its first tick, before the target has moved.
            if self.world.engine.elapsed_time() == 0.0 {
                self.world.step(seconds);
            }
            self.put_target(self.world.position(self.target) + velocity * seconds);
        }
        self.world.step(seconds);
    }

    pub fn next_tick(&mut self) -> f32 {
        self.tick = *self.ticks.next().unwrap();
        self.tick
    }

    /// Moves the target at `velocity`, and returns what `measure` finds after each tick.
    pub fn walk<T>(
        &mut self,
        velocity: Vector3<f32>,
        seconds: f32,
        mut measure: impl FnMut(&Self) -> T,
    ) -> Vec<T> {
        let (mut left, mut found) = (f64::from(seconds), Vec::new());
        while left > 0.002 {
            let tick = self.next_tick();
            self.step(velocity, tick);
            left -= f64::from(self.tick);
            found.push(measure(self));
        }
        found
    }

    /// The fastest that the camera moves in any tick of a walk, in metres a second.
    pub fn top_speed(
        &mut self,
        velocity: Vector3<f32>,
        seconds: f32,
        check: impl Fn(&Self),
    ) -> f32 {
        let mut last = self.eye();
        most(self.walk(velocity, seconds, |stage| {
            check(stage);
            (stage.eye() - std::mem::replace(&mut last, stage.eye())).norm() / stage.tick
        }))
    }

    pub fn wait<T>(&mut self, seconds: f32, measure: impl FnMut(&Self) -> T) -> Vec<T> {
        self.walk(Vector3::zeros(), seconds, measure)
    }

    /// Where the renderer would draw `node` now.
    pub fn drawn(&self, node: Handle<Node>) -> Vector3<f32> {
        self.world.graph()[node].global_position()
    }

    pub fn eye(&self) -> Vector3<f32> {
        self.drawn(self.camera)
    }

    pub fn offset(&self) -> Vector3<f32> {
        self.eye() - self.drawn(self.target)
    }

    pub fn distance(&self) -> f32 {
        self.offset().norm()
    }

    /// In degrees.
    pub fn pitch(&self) -> f32 {
        let offset = self.offset();
        offset.y.atan2(offset.xz().norm()).to_degrees()
    }

    pub fn rotation(&self) -> UnitQuaternion<f32> {
        self.world.pose(self.camera).rotation
    }

    /// The target's place on screen, as the tangents of its angles from the centre.
    pub fn on_screen(&self) -> Vector3<f32> {
        let view = self.world.graph()[self.camera].global_transform();
        let seen = view.try_inverse().unwrap() * self.drawn(self.target).push(1.0);
        assert!(seen.z > 0.0, "the target is behind the camera");
        vec3(seen.x / seen.z, seen.y / seen.z, 0.0)
    }

    /// From `point` to the nearest box as drawn; 0 inside one.
    pub fn clearance(&self, point: Vector3<f32>) -> f32 {
        let gap = |&(body, size): &(Handle<Node>, Vector3<f32>)| {
            let pose = Pose::from_parts(self.drawn(body).into(), self.world.pose(body).rotation);
            let local = pose.inverse_transform_point(&point.into()).coords;
            (local.abs() - size / 2.0).sup(&Vector3::zeros()).norm()
        };
        self.boxes.iter().map(gap).fold(f32::INFINITY, f32::min)
    }

    /// Whether the line touches no box. It advances by the clearance, so it skips nothing.
    pub fn is_open(&self, from: Vector3<f32>, to: Vector3<f32>) -> bool {
        let (length, mut travelled) = ((to - from).norm(), 0.0);
        while travelled < length {
            let clearance = self.clearance(from.lerp(&to, travelled / length));
            if clearance < 1e-4 {
                return false;
            }
            travelled += clearance;
        }
        true
    }

    pub fn sees_target(&self) -> bool {
        self.is_open(self.drawn(self.target), self.eye())
    }

    #[track_caller]
    pub fn assert_outside(&self) {
        let clearance = self.clearance(self.eye());
        assert!(
            clearance > 0.29,
            "{:?} is {clearance} m from a box",
            self.eye()
        );
    }

    /// Outside geometry, with the target in view.
    #[track_caller]
    pub fn assert_sound(&self) {
        self.assert_outside();
        assert!(self.sees_target(), "hidden from {:?}", self.eye());
    }
}

pub fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().max_by(f32::total_cmp).unwrap()
}

pub fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().min_by(f32::total_cmp).unwrap()
}

pub fn longest_step(points: &[Vector3<f32>]) -> f32 {
    most(points.windows(2).map(|pair| (pair[1] - pair[0]).norm()))
}

/// The furthest that the values ever fall below an earlier one.
pub fn deepest_fall(values: &[f32]) -> f32 {
    let falls = values.iter().scan(f32::MIN, |peak, value| {
        *peak = peak.max(*value);
        Some(*peak - value)
    });
    most(falls)
}

/// Every case at each of the [`RATES`].
pub fn each_rate<T: Copy, const N: usize>(
    cases: [T; N],
) -> impl Iterator<Item = (&'static [f32], T)> {
    (RATES.into_iter()).flat_map(move |ticks| cases.map(|case| (ticks, case)))
}
