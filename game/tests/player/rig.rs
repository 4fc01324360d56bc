//! Each kind of player, and ground for it. Everything lies along X, so that 2D is the same.

use crate::support::{at, set_velocity, vec3, Dim, World, TICK};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder, collider::ColliderShape, dim2, node::Node, rigidbody::RigidBodyType,
    },
};
use motionkit::{player::PlayerCommand, PlayerController};
use std::{fmt::Debug, ops::RangeBounds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Capsule,
    FlatCapsule,
    FlatBox,
    Ball,
    FlatBall,
    Box,
    Cylinder,
}

pub const CHARACTERS: [Kind; 3] = [Kind::Capsule, Kind::FlatCapsule, Kind::FlatBox];
pub const KINDS: [Kind; 4] = [Kind::Capsule, Kind::FlatCapsule, Kind::FlatBox, Kind::Ball];

pub const EVERY_CHARACTER: [Kind; 5] = [
    Kind::Capsule,
    Kind::FlatCapsule,
    Kind::FlatBox,
    Kind::Box,
    Kind::Cylinder,
];
pub const RATES: [f32; 3] = [30.0, 60.0, 240.0];

pub struct Game {
    pub world: World,
    pub player: Handle<Node>,
    pub dim: Dim,
    /// From its origin to its feet.
    half_height: f32,
}

impl Game {
    /// A player with its feet at `feet`, and nothing else. A character is 1.6 m tall and 0.8 m wide.
    pub fn bare(kind: Kind, feet: Vector3<f32>) -> Self {
        let mut world = World::new();
        let half_height = if matches!(kind, Kind::Ball | Kind::FlatBall) {
            0.5
        } else {
            0.8
        };
        let base = at("Player", feet + vec3(0.0, half_height, 0.0));
        let base = base.with_script(PlayerController::default());
        let dynamic = RigidBodyType::Dynamic;
        let (dim, player) = match kind {
            Kind::Capsule => (
                Dim::Three,
                world.add_body(base, dynamic, ColliderShape::capsule_y(0.4, 0.4)),
            ),
            Kind::Ball => (
                Dim::Three,
                world.add_body(base, dynamic, ColliderShape::ball(0.5)),
            ),
            Kind::Box => (
                Dim::Three,
                world.add_block(Dim::Three, base, dynamic, [0.8, 1.6]),
            ),
            Kind::Cylinder => (
                Dim::Three,
                world.add_body(base, dynamic, ColliderShape::cylinder(0.8, 0.4)),
            ),
            Kind::FlatBall => {
                let body = world.add_block(Dim::Two, base, dynamic, [1.0, 1.0]);
                world.make_round(body, 0.5);
                (Dim::Two, body)
            }
            Kind::FlatBox => (
                Dim::Two,
                world.add_block(Dim::Two, base, dynamic, [0.8, 1.6]),
            ),
            Kind::FlatCapsule => {
                let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
                    .with_shape(dim2::collider::ColliderShape::capsule_y(0.4, 0.4))
                    .build(world.graph_mut());
                let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
                (Dim::Two, body.build(world.graph_mut()).to_base())
            }
        };
        Self {
            world,
            player,
            dim,
            half_height,
        }
    }

    /// Settled at the origin, on a floor that reaches from x = -60 to `edge`.
    pub fn on_floor(kind: Kind, edge: f32) -> Self {
        let mut game = Self::bare(kind, Vector3::zeros());
        let floor = game.add_ground(-60.0, edge, 0.0);
        game.world.set_grip(floor, 1.0);
        game.world.run(0.3);
        game
    }

    pub fn add_ground(&mut self, from: f32, to: f32, top: f32) -> Handle<Node> {
        let base = at("Ground", vec3((from + to) / 2.0, top - 2.0, 0.0));
        self.world
            .add_block(self.dim, base, RigidBodyType::Static, [to - from, 4.0])
    }

    /// A static box between two corners, which in 3D is 20 m deep.
    pub fn add_wall(&mut self, from: [f32; 2], to: [f32; 2]) -> Handle<Node> {
        let size = vec3(to[0] - from[0], to[1] - from[1], 20.0);
        let centre = vec3(from[0] + size.x / 2.0, from[1] + size.y / 2.0, 0.0);
        self.add_box(at("Wall", centre), RigidBodyType::Static, size)
    }

    pub fn add_box(
        &mut self,
        base: BaseBuilder,
        kind: RigidBodyType,
        size: Vector3<f32>,
    ) -> Handle<Node> {
        match self.dim {
            Dim::Two => self.world.add_block(Dim::Two, base, kind, [size.x, size.y]),
            Dim::Three => self.world.add_box(base, kind, size),
        }
    }

    /// Puts its feet there, at rest.
    pub fn place(&mut self, feet: Vector3<f32>) {
        let graph = self.world.graph_mut();
        graph[self.player].set_position(feet + vec3(0.0, self.half_height, 0.0));
        set_velocity(graph, self.player, Vector3::zeros());
    }

    /// Runs at `rate` ticks a second. Returns the lowest and the highest that its feet were.
    pub fn run_at(&mut self, rate: f32, seconds: f32) -> (f32, f32) {
        let mut lowest = f32::MAX;
        let mut highest = f32::MIN;
        for _ in 0..(seconds * rate).round() as usize {
            self.world.step(1.0 / rate);
            lowest = lowest.min(self.feet().y);
            highest = highest.max(self.feet().y);
        }
        (lowest, highest)
    }

    pub fn set_gravity_scale(&mut self, scale: f32) {
        let body = &mut self.world.graph_mut()[self.player];
        match body.cast_mut::<dim2::rigidbody::RigidBody>() {
            Some(planar) => planar.set_gravity_scale(scale),
            None => body.as_rigid_body_mut().set_gravity_scale(scale),
        };
    }

    /// It rises towards +X, through (`foot`, 0), for 10 m either way.
    pub fn add_slope(&mut self, foot: f32, degrees: f32) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let base = at("Slope", vec3(foot + sin, -cos, 0.0));
        let slope = self
            .world
            .add_block(self.dim, base, RigidBodyType::Static, [20.0, 2.0]);
        self.world.graph_mut()[slope].set_rotation_z(degrees.to_radians());
    }

    pub fn steer(&mut self, x: f32) {
        self.world
            .send(self.player, PlayerCommand::Steer(vec3(x, 0.0, 0.0)));
    }

    pub fn jump(&mut self) {
        self.world.send(self.player, PlayerCommand::Jump);
    }

    pub fn feet(&self) -> Vector3<f32> {
        self.world.position(self.player) - vec3(0.0, self.half_height, 0.0)
    }

    pub fn is_grounded(&self) -> bool {
        self.world
            .script::<PlayerController>(self.player)
            .is_grounded()
    }

    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..600 {
            if done(self) {
                return;
            }
            self.world.step(TICK);
        }
        panic!("it is stuck at {}", self.feet());
    }

    /// The greatest height of its feet in the next second.
    pub fn highest(&mut self, ticks: &[f32]) -> f32 {
        let mut seconds = 0.0;
        let mut highest = f32::MIN;
        for &tick in ticks.iter().cycle() {
            self.world.step(tick);
            seconds += tick;
            highest = highest.max(self.feet().y);
            if seconds > 1.0 {
                break;
            }
        }
        highest
    }

    pub fn set(&mut self, edit: impl FnOnce(&mut PlayerController)) {
        assert!(self.world.graph().is_valid_handle(self.player));
        edit(self.world.script_mut(self.player));
    }
}

/// 30, 60 and 144 Hz, and uneven ticks.
pub const TICK_PATTERNS: [&[f32]; 4] = [
    &[1.0 / 30.0],
    &[TICK],
    &[1.0 / 144.0],
    &[0.004, 0.03, 0.011, 0.05, 0.02],
];

/// Checks many cases, and fails on being dropped with every one that was out of bounds.
#[derive(Default)]
pub struct Checks(Vec<String>);

impl Checks {
    pub fn within(&mut self, case: impl Debug, value: f32, bounds: impl RangeBounds<f32> + Debug) {
        let line = format!("{case:?}: {value:.4}, for {bounds:?}");
        println!("{line}");
        if !bounds.contains(&value) {
            self.0.push(line);
        }
    }
}

impl Drop for Checks {
    fn drop(&mut self) {
        assert!(
            self.0.is_empty() || std::thread::panicking(),
            "{:#?}",
            self.0
        );
    }
}
