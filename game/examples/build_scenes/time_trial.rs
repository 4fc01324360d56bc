//! The marble time trial. The course runs along +Z.

use crate::kit::{at, sized, vec3, Kit, AMBER, BRICK, GRASS, STONE, TEAL, VIOLET, WHITE};
use crate::race::{self, along};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{mesh::surface, node::Node, rigidbody::RigidBodyType, Scene},
};
use motionkit::{
    ghost::{GateKind, GhostFile},
    CameraMovement, MovingPlatform, RaceGate, Trigger, Waypoint,
};

const ISLAND_WIDTH: f32 = 9.0;
const CLAY: Color = Color::opaque(236, 166, 112);
const PINE: Color = Color::opaque(52, 130, 92);

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let start = vec3(0.0, 0.5, 0.0);
    let marble = kit.marble(start);
    let mut follow = CameraMovement::default();
    *follow.target = marble;
    *follow.smooth = 4.0;
    let camera = at("Camera", start + vec3(0.0, 3.0, -7.0));
    kit.camera(camera.with_script(follow), start);
    let mut ghost = race::recorder(marble, "motionkit-demo", [23.0, 27.0, 35.0]);
    *ghost.ghosts.files = vec![GhostFile::new("data/rival.ghost")];
    kit.pivot(at("Ghost", start).with_script(ghost));
    kit.pivot(at("Respawn at gates", start).with_script(race::respawn_at_gates()));
    add_platforms(&mut kit);
    add_lift(&mut kit);
    add_door(&mut kit);
    add_gates(&mut kit);
    add_land(&mut kit);
    kit.scene
}

/// Timed so that a brisk player finds each one waiting.
fn add_platforms(kit: &mut Kit) {
    let stop = |x, y, z, wait| Waypoint::from(vec3(x, y, z)).with_wait(wait);
    let mut deck = |name: &str, top: Vector3<f32>, script: MovingPlatform, color| {
        let base = at(name, top - vec3(0.0, 0.2, 0.0)).with_script(script);
        let kind = RigidBodyType::KinematicPositionBased;
        kit.block(base, kind, vec3(3.9, 0.4, 3.9), color)
    };

    let ferry = along(&[stop(0.0, 0.0, 0.0, 2.0), stop(0.0, 0.0, -8.0, 2.5)]);
    deck("Ferry", vec3(0.0, 0.0, 30.0), ferry, AMBER);

    let corners = [(0.0, 0.0), (-5.0, 0.0), (-5.0, 8.0), (0.0, 8.0)];
    let mut looping = along(&corners.map(|(x, z)| stop(x, 0.0, z, 0.0)));
    *looping.looped = true;
    *looping.path.show = true;
    let first = deck("Loop 1", vec3(2.5, 4.0, 52.0), looping, VIOLET);
    for (name, offset, x) in [("Loop 2", 1.0 / 3.0, -2.5), ("Loop 3", 2.0 / 3.0, 2.5)] {
        let mut follower = along(&[]);
        *follower.path.borrow_from = first;
        *follower.timing.start_offset = offset;
        deck(name, vec3(x, 4.0, 58.0), follower, VIOLET);
    }
}

/// It waits at the top until a button on the harbour calls it, and its middle sends it back up.
fn add_lift(kit: &mut Kit) {
    let kind = RigidBodyType::KinematicPositionBased;
    let base = at("Lift", vec3(0.0, 3.8, 41.0)).with_script(race::sinking(4.0, 4.0));
    let lift = kit.block(base, kind, vec3(3.9, 0.4, 3.9), TEAL);
    let up = race::button(lift, 0, vec3(3.5, 2.0, 1.8), 0.3);
    let up = kit.pivot(at("Lift start", vec3(0.0, 1.3, 0.0)).with_script(up));
    kit.scene.graph.link_nodes(up, lift);
    let call = race::button(lift, 1, vec3(8.0, 2.0, 1.0), 0.0);
    add_plate(kit, "Call button", vec3(0.0, 0.0, 36.2), call, TEAL);
}

fn add_door(kit: &mut Kit) {
    let kind = RigidBodyType::KinematicPositionBased;
    let base = at("Door", vec3(0.0, 4.9, 66.0)).with_script(race::sinking(1.9, 6.0));
    let door = kit.block(base, kind, vec3(ISLAND_WIDTH - 0.6, 1.8, 0.4), BRICK);
    let plate = race::plate(door, vec3(3.0, 2.0, 3.4));
    add_plate(kit, "Pressure plate", vec3(0.0, 4.0, 65.4), plate, CLAY);
}

/// A patch of colour under a trigger's box.
fn add_plate(kit: &mut Kit, name: &str, ground: Vector3<f32>, trigger: Trigger, color: Color) {
    let patch = sized(
        "Patch",
        vec3(0.0, -1.0, 0.0),
        vec3(trigger.size.x, 0.06, trigger.size.z),
    );
    let patch = kit.mesh(patch, &surface::CUBE, color);
    kit.pivot(
        at(name, ground + Vector3::y())
            .with_script(trigger)
            .with_child(patch),
    );
}

fn add_gates(kit: &mut Kit) {
    let checkpoint = |order| GateKind::Checkpoint { order };
    let gates = [
        ("Start", GateKind::Start, 0.0, 4.0, WHITE),
        ("Checkpoint 1", checkpoint(1), 0.0, 35.0, AMBER),
        ("Checkpoint 2", checkpoint(2), 4.0, 46.0, AMBER),
        ("Finish", GateKind::Finish, 4.0, 68.0, WHITE),
    ];
    let gates = gates.map(|(name, kind, ground, z, color)| {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        *gate.size = Vector2::new(ISLAND_WIDTH + 1.0, 5.0);
        let mut base = at(name, vec3(0.0, ground + 2.0, z)).with_script(gate);
        let side = ISLAND_WIDTH / 2.0 - 0.3;
        let line = sized("Line", vec3(0.0, -2.0, 0.0), vec3(2.0 * side, 0.02, 0.4));
        base = base.with_child(kit.mesh(line, &surface::CUBE, color));
        for x in [-side, side] {
            let post = sized("Post", vec3(x, -2.0, 0.0), vec3(0.1, 2.4, 0.1));
            let cap = sized("Cap", vec3(x, 0.6, 0.0), Vector3::repeat(0.3));
            base = base
                .with_child(kit.mesh(post, &surface::CYLINDER, WHITE))
                .with_child(kit.mesh(cap, &surface::SPHERE, color));
        }
        kit.pivot(base)
    });
    kit.group("Gates", &gates);
}

fn add_land(kit: &mut Kit) {
    let islands = [
        island(kit, "Start island", 0.0, -4.0, 20.0),
        island(kit, "Harbour", 0.0, 32.0, 39.0),
        island(kit, "Cliff", 4.0, 43.0, 50.0),
        island(kit, "Finish island", 4.0, 62.0, 74.0),
    ];
    kit.group("Islands", &islands);
    let walls = [(-1.75, 9.0, BRICK), (1.75, 14.0, CLAY)].map(|(x, z, color)| {
        let base = at("Wall", vec3(x, 1.25, z));
        kit.block(base, RigidBodyType::Static, vec3(5.5, 2.5, 0.5), color)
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
    let rock = at("Rock", vec3(0.0, -0.25 - height / 2.0, 0.0));
    let rock = kit.block(rock, RigidBodyType::Static, size, STONE);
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
