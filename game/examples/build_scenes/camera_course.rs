//! An obstacle course for the camera. It runs along +Z.

use crate::kit::{at, vec3, Kit, AMBER, BRICK, GRASS, STONE, TEAL, VIOLET, WHITE};
use fyrox::{
    core::{color::Color, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType, Scene},
};
use motionkit::CameraMovement;

/// The middle of a box's underside, then its size.
type Part = ([f32; 3], [f32; 3]);

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let start = vec3(0.0, 0.5, 0.0);
    kit.marble(start);
    let mut script = CameraMovement::default();
    *script.orbit.enabled = true;
    let camera = at("Camera", start + vec3(0.0, 2.4, -6.0)).with_script(script);
    kit.camera(camera, start);

    add(
        &mut kit,
        "Ground",
        GRASS,
        &[([0.0, -1.0, 35.0], [20.0, 1.0, 90.0])],
    );
    // Slipping behind one of these makes the camera climb.
    let walls = [
        ([-4.0, 0.0, 7.0], [6.0, 1.5, 0.5]),
        ([4.0, 0.0, 12.0], [6.0, 3.0, 0.5]),
        ([-4.0, 0.0, 17.0], [6.0, 4.5, 0.5]),
    ];
    add(&mut kit, "Walls", BRICK, &walls);
    let posts =
        [-7.0, -5.0, -3.0, -1.0, 1.0, 3.0, 5.0, 7.0].map(|x| ([x, 0.0, 24.0], [0.2, 4.0, 0.2]));
    add(&mut kit, "Posts", WHITE, &posts);
    let pillars =
        [(-2.5, 30.0), (2.5, 33.0), (-6.0, 35.0)].map(|(x, z)| ([x, 0.0, z], [1.4, 8.0, 1.4]));
    add(&mut kit, "Pillars", STONE, &pillars);
    let doorway = [
        ([-5.5, 0.0, 42.0], [9.0, 4.0, 0.4]),
        ([5.5, 0.0, 42.0], [9.0, 4.0, 0.4]),
        ([0.0, 2.2, 42.0], [2.0, 1.8, 0.4]),
    ];
    add(&mut kit, "Doorway", AMBER, &doorway);
    let tunnel = [
        ([-1.9, 0.0, 56.0], [0.4, 2.0, 10.0]),
        ([1.9, 0.0, 56.0], [0.4, 2.0, 10.0]),
        ([0.0, 2.0, 56.0], [4.2, 0.4, 10.0]),
    ];
    add(&mut kit, "Tunnel", TEAL, &tunnel);
    // Open on the far side, so that no angle sees into it.
    let shelter = [
        ([-5.0, 0.0, 68.0], [6.0, 3.0, 0.4]),
        ([-5.0, 3.0, 70.3], [6.0, 0.4, 5.0]),
        ([-7.8, 0.0, 70.5], [0.4, 3.0, 4.6]),
    ];
    add(&mut kit, "Shelter", VIOLET, &shelter);
    kit.scene
}

fn add(kit: &mut Kit, name: &str, color: Color, parts: &[Part]) {
    let block = |&([x, y, z], size): &Part| {
        let base = at("Block", vec3(x, y + size[1] / 2.0, z));
        kit.block(base, RigidBodyType::Static, size.into(), color)
    };
    let blocks: Vec<Handle<Node>> = parts.iter().map(block).collect();
    kit.group(name, &blocks);
}
