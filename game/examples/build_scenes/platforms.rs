//! One of each kind of platform, in two rows either side of a quay that runs along +Z.

use crate::kit::{at, sized, vec3, Kit, AMBER, BRICK, GRASS, STONE, TEAL, VIOLET, WHITE};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{mesh::surface, node::Node, rigidbody::RigidBodyType, Scene},
};
use motionkit::{
    platform::{AlongPath, AtEnd, Facing, FromWaypoints, OnCrush, Start, WhenRidden},
    CameraMovement, MovingPlatform, Waypoint,
};

/// A deck whose centre is this far from the quay's middle just clears its edge.
const BERTH: f32 = 4.55;

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let start = vec3(0.0, 0.5, 0.0);
    kit.marble(start);
    let camera = at("Camera", start + vec3(0.0, 9.0, -13.0));
    kit.camera(camera.with_script(CameraMovement::default()), start);
    let quay = at("Quay", vec3(0.0, -3.0, 12.0));
    kit.block(quay, RigidBodyType::Static, vec3(6.0, 6.0, 32.0), GRASS);
    add_ferry(&mut kit);
    add_turntable(&mut kit);
    add_lifts(&mut kit);
    add_train(&mut kit);
    add_conveyor(&mut kit);
    add_doors(&mut kit);
    kit.scene
}

fn along(points: &[[f32; 3]], wait: f32) -> MovingPlatform {
    let mut script = MovingPlatform::default();
    let waypoint = |&point: &[f32; 3]| Waypoint::from(Vector3::from(point)).with_wait(wait);
    *script.waypoints = points.iter().map(waypoint).collect();
    *script.path.show = true;
    script
}

/// A 3 m deck whose top is level with the quay.
fn deck(
    kit: &mut Kit,
    name: &str,
    [x, z]: [f32; 2],
    color: Color,
    script: MovingPlatform,
) -> Handle<Node> {
    let base = at(name, vec3(x, -0.2, z)).with_script(script);
    let kind = RigidBodyType::KinematicPositionBased;
    kit.block(base, kind, vec3(3.0, 0.4, 3.0), color)
}

fn add_crates(kit: &mut Kit, [x, z]: [f32; 2], count: u8) {
    for level in 0..count {
        let base = at("Crate", vec3(x, 0.35 + 0.7 * f32::from(level), z));
        kit.block(base, RigidBodyType::Dynamic, Vector3::repeat(0.7), BRICK);
    }
}

fn add_ferry(kit: &mut Kit) {
    let mut script = along(&[[0.0; 3], [8.0, 0.0, 0.0]], 1.5);
    (*script.speed, *script.timing.ease) = (3.0, 0.8);
    deck(kit, "Ferry", [BERTH, 1.0], AMBER, script);
    add_crates(kit, [BERTH + 0.9, 1.9], 3);
}

fn add_turntable(kit: &mut Kit) {
    let centre = [-5.2, 1.0];
    let lamp = sized(
        "Lamp",
        vec3(centre[0] - 1.0, 1.6, centre[1]),
        Vector3::repeat(0.25),
    );
    let lamp = kit.mesh(lamp, &surface::SPHERE, WHITE);
    let mut script = along(&[[0.0; 3]], 0.0);
    *script.rotation.spin = vec3(0.0, 45.0, 0.0);
    *script.riders.attached = vec![lamp];
    deck(kit, "Turntable", centre, VIOLET, script);
    add_crates(kit, [centre[0] + 0.9, centre[1] + 0.9], 1);
}

fn add_lifts(kit: &mut Kit) {
    let mut script = along(&[[0.0; 3], [0.0, 2.0, 0.0], [0.0, 4.0, 0.0]], 1.0);
    (*script.timing.ease, *script.riders.on_crush) = (0.5, OnCrush::Stop);
    deck(kit, "Lift", [BERTH, 8.0], TEAL, script);
    add_crates(kit, [BERTH + 0.9, 8.9], 1);

    let mut script = along(&[[0.0; 3], [0.0, 4.0, 0.0]], 0.8);
    *script.timing.start = Start::WhenRidden(WhenRidden::default());
    (*script.timing.at_end, *script.timing.ease) = (AtEnd::Stop, 0.5);
    deck(kit, "Step-on lift", [BERTH, 14.0], WHITE, script);
    let tower = at("Tower", vec3(BERTH + 3.55, -1.0, 11.0));
    kit.block(tower, RigidBodyType::Static, vec3(4.0, 10.0, 9.0), STONE);
}

/// Three cars on one curve. Only the first has waypoints.
fn add_train(kit: &mut Kit) {
    let track = [
        [0.0; 3],
        [-3.0, 0.5, 7.0],
        [-9.0, 2.5, 6.0],
        [-10.0, 1.0, -2.0],
        [-4.0, 0.0, -5.0],
    ];
    let mut leader = Handle::NONE;
    for car in 0..3_u8 {
        let mut script = MovingPlatform::default();
        if leader.is_none() {
            script = along(&track, 0.0);
            (*script.looped, *script.path.smooth) = (true, true);
        }
        *script.path.borrow_from = leader;
        *script.timing.start_offset = f32::from(car) / 3.0;
        *script.rotation.facing = Facing::AlongPath(AlongPath::default());
        let x = -5.0 - 3.5 * f32::from(car);
        let node = deck(kit, &format!("Car {}", car + 1), [x, 12.0], AMBER, script);
        if leader.is_none() {
            leader = node;
        }
    }
    add_crates(kit, [-5.0, 12.0], 1);
}

fn add_conveyor(kit: &mut Kit) {
    let mut script = along(&[[0.0; 3], [0.0, 0.0, 12.0]], 0.0);
    *script.timing.at_end = AtEnd::Restart;
    deck(kit, "Restarting raft", [BERTH, 20.0], VIOLET, script);
}

fn add_doors(kit: &mut Kit) {
    let kind = RigidBodyType::KinematicPositionBased;
    let mut sliding = along(&[[0.0; 3], [0.0, 2.5, 0.0]], 1.5);
    *sliding.riders.on_crush = OnCrush::Reverse;
    let base = at("Sliding door", vec3(1.5, 1.0, 20.0)).with_script(sliding);
    kit.block(base, kind, vec3(2.9, 2.0, 0.2), TEAL);

    let mut hinged = along(&[[0.0; 3]; 2], 1.5);
    hinged.waypoints[1].rotation = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), -1.5);
    *hinged.rotation.facing = Facing::FromWaypoints(FromWaypoints::default());
    (*hinged.timing.ease, *hinged.riders.on_crush) = (0.4, OnCrush::Stop);
    let hinge = kit.pivot(at("Hinged door", vec3(-3.0, 1.0, 20.0)).with_script(hinged));
    let leaf = at("Leaf", vec3(1.45, 0.0, 0.0));
    let leaf = kit.block(leaf, kind, vec3(2.9, 2.0, 0.2), BRICK);
    kit.scene.graph.link_nodes(leaf, hinge);
}
