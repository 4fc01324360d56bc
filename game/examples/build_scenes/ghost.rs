//! A walled circuit with nothing but a marble, its GhostMove and three gates.

use crate::kit::{at, sized, vec3, Kit, AMBER, BRICK, GRASS, STONE, WHITE};
use fyrox::{
    core::algebra::Vector2,
    scene::{mesh::surface::CUBE, rigidbody::RigidBodyType::Static, Scene},
};
use motionkit::{ghost::GateKind, GhostMove, RaceGate};

const LANE: f32 = 5.0;

pub fn build() -> Scene {
    let mut kit = circuit();
    let marble = kit.marble(vec3(3.0, 0.5, -4.5));
    kit.scene.graph[marble].add_script(GhostMove::default());
    kit.camera(at("Camera", vec3(0.0, 12.0, -11.0)), vec3(0.0, 0.0, -1.0));
    kit.scene
}

/// The track and its gates.
pub fn circuit() -> Kit {
    let mut kit = Kit::new();
    let blocks = [
        ("Floor", (0.0, -0.5, 0.0), (20.0, 1.0, 14.0), STONE),
        ("Island", (0.0, 0.4, 0.0), (10.0, 0.8, 4.0), GRASS),
        ("Wall", (0.0, 0.0, 7.25), (21.0, 2.0, 0.5), BRICK),
        ("Wall", (0.0, 0.0, -7.25), (21.0, 2.0, 0.5), BRICK),
        ("Wall", (10.25, 0.0, 0.0), (0.5, 2.0, 14.0), BRICK),
        ("Wall", (-10.25, 0.0, 0.0), (0.5, 2.0, 14.0), BRICK),
    ]
    .map(|(name, (x, y, z), (width, height, depth), color)| {
        let size = vec3(width, height, depth);
        kit.block(at(name, vec3(x, y, z)), Static, size, color)
    });
    kit.group("Track", &blocks);

    let checkpoint = |order| GateKind::Checkpoint { order };
    let gates = [
        ("Line", GateKind::StartFinish, (0.0, -4.5), -90.0, WHITE),
        ("Checkpoint 1", checkpoint(1), (-7.5, 0.0), 0.0, AMBER),
        ("Checkpoint 2", checkpoint(2), (7.5, 0.0), 180.0, AMBER),
    ]
    .map(|(name, kind, (x, z), heading, color)| {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        *gate.size = Vector2::new(LANE, 8.0);
        let stripe = sized("Stripe", vec3(0.0, 0.0, 0.0), vec3(LANE, 0.04, 0.4));
        let stripe = kit.mesh(stripe, &CUBE, color);
        let base = at(name, vec3(x, 0.0, z)).with_script(gate);
        let gate = kit.pivot(base.with_child(stripe));
        kit.scene.graph[gate].set_rotation_y(f32::to_radians(heading));
        gate
    });
    kit.group("Gates", &gates);

    kit
}
