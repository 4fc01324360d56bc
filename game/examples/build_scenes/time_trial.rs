//! The marble time trial. The course runs along +Z.

use crate::kit::{at, sized, vec3, Kit, BRICK, GRASS, STONE};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{mesh::surface, node::Node, rigidbody::RigidBodyType, Scene},
};

const ISLAND_WIDTH: f32 = 9.0;
const PINE: Color = Color::opaque(52, 130, 92);

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let start = vec3(0.0, 0.5, 0.0);
    kit.marble(start);
    kit.camera(at("Camera", start + vec3(0.0, 3.2, -7.0)), start);
    add_land(&mut kit);
    kit.scene
}

fn add_land(kit: &mut Kit) {
    let islands = [
        island(kit, "Start island", 0.0, -4.0, 20.0),
        island(kit, "Harbour", 0.0, 32.0, 39.0),
        island(kit, "Cliff", 4.0, 43.0, 50.0),
        island(kit, "Finish island", 4.0, 62.0, 74.0),
    ];
    kit.group("Islands", &islands);
    let walls = [(-1.75, 9.0), (1.75, 14.0)].map(|(x, z)| {
        let base = at("Wall", vec3(x, 1.25, z));
        kit.block(base, RigidBodyType::Static, vec3(5.5, 2.5, 0.5), BRICK)
    });
    kit.group("Walls", &walls);
    let islets = [
        (-13.0, -2.0, 12.0),
        (14.0, -1.0, 22.0),
        (-15.0, 0.5, 36.0),
        (16.0, 2.0, 50.0),
        (-17.0, 3.0, 64.0),
        (12.0, 1.0, 84.0),
        (-6.0, 2.0, 92.0),
    ];
    let islets = islets.map(|(x, y, z)| islet(kit, vec3(x, y, z)));
    kit.group("Scenery", &islets);
}

/// Grass at height `top`, from `near` to `far` along Z, on rock that reaches the sea.
fn island(kit: &mut Kit, name: &str, top: f32, near: f32, far: f32) -> Handle<Node> {
    let (length, height) = (far - near, top + 6.0);
    let centre = vec3(0.0, top - 0.25, (near + far) / 2.0);
    let turf = vec3(ISLAND_WIDTH, 0.5, length);
    let grass = kit.block(at(name, centre), RigidBodyType::Static, turf, GRASS);
    let size = vec3(ISLAND_WIDTH - 0.4, height, length - 0.4);
    let rock = sized("Rock", vec3(0.0, -0.25 - height / 2.0, 0.0), size);
    let rock = kit.mesh(rock, &surface::CUBE, STONE);
    kit.scene.graph.link_nodes(rock, grass);
    grass
}

fn islet(kit: &mut Kit, top: Vector3<f32>) -> Handle<Node> {
    let depth = top.y + 6.5;
    let parts = [
        (
            "Rock",
            vec3(0.0, -depth, 0.0),
            2.6,
            depth,
            &surface::CYLINDER,
            STONE,
        ),
        (
            "Grass",
            Vector3::zeros(),
            2.8,
            0.4,
            &surface::CYLINDER,
            GRASS,
        ),
        ("Pine", vec3(0.7, 0.4, 0.5), 1.2, 4.0, &surface::CONE, PINE),
        (
            "Pine",
            vec3(-1.2, 0.4, -0.6),
            0.9,
            2.6,
            &surface::CONE,
            PINE,
        ),
    ];
    let mut base = at("Islet", top);
    for (name, position, radius, height, shape, color) in parts {
        let part = sized(name, position, vec3(radius, height, radius));
        base = base.with_child(kit.mesh(part, shape, color));
    }
    kit.pivot(base)
}
