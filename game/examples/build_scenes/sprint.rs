//! The shortest race: one straight, along +Z.

use crate::kit::{at, sized, vec3, Kit, BRICK, GRASS, WHITE};
use fyrox::{
    core::algebra::Vector2,
    scene::{mesh::surface::CUBE, rigidbody::RigidBodyType::Static, Scene},
};
use motionkit::{ghost::GateKind, CameraMovement, RaceGate};

const WIDTH: f32 = 6.0;

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let start = vec3(0.0, 0.5, 0.0);
    let marble = kit.marble(start);
    let camera = at("Camera", start + vec3(0.0, 3.0, -7.0));
    kit.camera(camera.with_script(CameraMovement::default()), start);
    let mut ghost = crate::race::recorder(marble, "motionkit-sprint", [3.5, 4.5, 6.0]);
    *ghost.race.countdown = 0.0;
    kit.pivot(at("Ghost", start).with_script(ghost));
    let floor = at("Floor", vec3(0.0, -0.25, 12.0));
    kit.block(floor, Static, vec3(WIDTH, 0.5, 32.0), GRASS);
    let wall = at("Wall", vec3(0.0, 0.5, 28.0));
    kit.block(wall, Static, vec3(WIDTH, 1.0, 0.5), BRICK);
    for (name, kind, z) in [
        ("Start", GateKind::Start, 3.0),
        ("Finish", GateKind::Finish, 23.0),
    ] {
        let mut gate = RaceGate::default();
        (*gate.kind, *gate.size) = (kind, Vector2::new(WIDTH, 8.0));
        let line = sized("Line", vec3(0.0, 0.0, 0.0), vec3(WIDTH, 0.04, 0.4));
        let line = kit.mesh(line, &CUBE, WHITE);
        let base = at(name, vec3(0.0, 0.0, z)).with_script(gate);
        kit.pivot(base.with_child(line));
    }
    kit.scene
}
