//! Four rooms along +Z. The first uses the camera's own shot, and each of the others a zone's.

use crate::kit::{at, vec3, Kit, AMBER, BRICK, STONE, TEAL, VIOLET};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, node::Node, rigidbody::RigidBodyType, Scene},
};
use motionkit::{
    camera::{ViewNode, ViewOffset, ZoneBounds, ZoneView},
    CameraMovement, CameraZone,
};

const SIDE: f32 = 14.0;
const WALL_HEIGHT: f32 = 3.0;
const DOOR_WIDTH: f32 = 4.0;

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let start = vec3(0.0, 0.5, 1.0);
    kit.marble(start);
    let mut script = CameraMovement::default();
    *script.smooth = 4.0;
    kit.camera(
        at("Camera", start + vec3(0.0, 2.4, -6.0)).with_script(script),
        start,
    );

    let mut above = CameraZone::default();
    let mut offset = ViewOffset::default();
    offset.offset = vec3(0.0, 14.0, -4.0);
    *above.view = ZoneView::Offset(offset);

    let corner = vec3(5.5, 4.5, 2.0 * SIDE - 5.5);
    let mut view = ViewNode::default();
    view.node = kit.camera(at("Corner View", corner), vec3(0.0, 0.5, 2.0 * SIDE));
    view.turns = true;
    let camera = kit.scene.graph.try_get_mut_of_type::<Camera>(view.node);
    camera.expect("it was just added").set_enabled(false);
    let mut watched = CameraZone::default();
    *watched.view = ZoneView::Node(view);

    let mut close = CameraZone::default();
    (*close.zoom, *close.bounds) = (0.6, ZoneBounds::ThisZone);

    room(&mut kit, "Hall", 0, STONE, None);
    room(&mut kit, "Room From Above", 1, TEAL, Some(above));
    room(&mut kit, "Watched Room", 2, VIOLET, Some(watched));
    room(&mut kit, "Close Room", 3, AMBER, Some(close));
    kit.scene
}

fn room(kit: &mut Kit, name: &str, index: u8, floor: Color, zone: Option<CameraZone>) {
    let middle = vec3(0.0, 0.0, SIDE * f32::from(index));
    let mut parts: Vec<Handle<Node>> = Vec::new();
    let mut block = |name, [x, z]: [f32; 2], bottom: f32, size: Vector3<f32>, color| {
        let base = at(name, middle + vec3(x, bottom + size.y / 2.0, z));
        parts.push(kit.block(base, RigidBodyType::Static, size, color));
    };
    block("Floor", [0.0, 0.0], -1.0, vec3(SIDE, 1.0, SIDE), floor);
    let mut wall =
        |place, width, depth| block("Wall", place, 0.0, vec3(width, WALL_HEIGHT, depth), BRICK);
    for side in [-1.0, 1.0] {
        wall([side * SIDE / 2.0, 0.0], 0.4, SIDE);
        let width = (SIDE - if index < 3 { DOOR_WIDTH } else { 0.0 }) / 2.0;
        wall([side * (SIDE - width) / 2.0, SIDE / 2.0], width, 0.4);
    }
    if index == 0 {
        wall([0.0, -SIDE / 2.0], SIDE, 0.4);
    }
    if let Some(mut zone) = zone {
        *zone.size = vec3(SIDE, 8.0, SIDE);
        parts.push(kit.pivot(at("Camera Zone", middle + vec3(0.0, 3.0, 0.0)).with_script(zone)));
    }
    kit.group(name, &parts);
}
