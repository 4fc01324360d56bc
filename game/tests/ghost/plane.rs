//! The same course in a 3D and in a 2D game.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{collider::ColliderShape, dim2, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{ghost::GateKind, GhostMove, RaceGate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plane {
    /// The race goes along +Z.
    Ground,
    /// It goes to the right of the screen, which is -X.
    Screen,
}

pub const PLANES: [Plane; 2] = [Plane::Ground, Plane::Screen];

impl Plane {
    pub fn point(self, aside: f32, ahead: f32) -> Vector3<f32> {
        match self {
            Self::Ground => vec3(aside, 0.0, ahead),
            Self::Screen => vec3(-ahead, aside, 0.0),
        }
    }

    pub fn add_gate(self, world: &mut World, kind: GateKind, ahead: f32) -> Handle<Node> {
        let mut gate = RaceGate::default();
        (*gate.kind, *gate.direction) = (kind, self.point(0.0, 1.0));
        world.add_pivot(at("Gate", self.point(0.0, ahead)).with_script(gate))
    }

    /// A cube or a rectangle at the origin, for the test to move.
    pub fn rig(self, name: &str, configure: impl FnOnce(&mut GhostMove)) -> Rig {
        if self == Self::Ground {
            return Rig::new(name, configure);
        }
        let (mut world, mut script) = (World::new(), script());
        configure(&mut script);
        let racer =
            dim2::rectangle::RectangleBuilder::new(at(name, Vector3::zeros()).with_script(script));
        let racer = racer.build(world.graph_mut());
        Rig::around(world, racer.to_base())
    }

    /// With a start at 1 m, checkpoints at 11 and 21, and a finish at 31.
    pub fn sprint_rig(self, name: &str) -> Rig {
        let mut rig = self.rig(name, |_| {});
        self.add_gate(&mut rig, GateKind::Start, 1.0);
        self.add_gate(&mut rig, GateKind::Checkpoint { order: 1 }, 11.0);
        self.add_gate(&mut rig, GateKind::Checkpoint { order: 2 }, 21.0);
        self.add_gate(&mut rig, GateKind::Finish, 31.0);
        rig.step(TICK);
        rig
    }

    /// A weightless dynamic body at the origin, that goes ahead at `speed`.
    pub fn add_racer(
        self,
        world: &mut World,
        name: &str,
        script: GhostMove,
        speed: f32,
    ) -> Handle<Node> {
        let base = at(name, Vector3::zeros()).with_script(script);
        let velocity = self.point(0.0, speed);
        if self == Self::Screen {
            let shape = dim2::collider::ColliderBuilder::new(at("Shape", Vector3::zeros()));
            let shape = shape.build(world.graph_mut());
            let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(shape));
            let body = body.with_gravity_scale(0.0).with_lin_vel(velocity.xy());
            return body.build(world.graph_mut()).to_base();
        }
        let node = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
        let body = world.graph_mut()[node].as_rigid_body_mut();
        body.set_gravity_scale(0.0);
        body.set_lin_vel(velocity);
        node
    }

    /// A body at 10 m/s, 2 m before a course of 50 m with a checkpoint at 40.
    pub fn five_second_lap(self, mut world: World, name: &str) -> Rig {
        let racer = self.add_racer(&mut world, name, script(), 10.0);
        self.add_gate(&mut world, GateKind::Start, 2.0);
        self.add_gate(&mut world, GateKind::Checkpoint { order: 1 }, 42.0);
        self.add_gate(&mut world, GateKind::Finish, 52.0);
        let mut rig = Rig::around(world, racer);
        rig.step(TICK);
        rig
    }
}
