//! A race in 2D, over steps, by ferry and call lift, and through a door. It runs to the right of the
//! screen, which is -X.

use crate::kit::{at, sized, vec3, Kit, AMBER, BRICK, GRASS, RED, STONE, TEAL, VIOLET, WHITE};
use crate::race;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rectangle::RectangleBuilder,
            rigidbody::RigidBodyBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType::{self, Dynamic, KinematicPositionBased, Static},
        Scene,
    },
};
use motionkit::{
    ghost::GateKind,
    trigger::{Action, Effect, RaceCondition, When},
    CameraMovement, PlayerController, RaceGate, Trigger, Waypoint,
};

const SKY: Color = Color::opaque(96, 160, 224);
const HILL: Color = Color::opaque(84, 144, 190);

/// So many metres to the right and up. A greater `depth` is further back.
fn place(right: f32, up: f32, depth: f32) -> Vector3<f32> {
    vec3(-right, up, depth)
}

pub fn build() -> Scene {
    let mut kit = Kit::empty();
    kit.scene.set_skybox(None);
    let options = &mut *kit.scene.rendering_options;
    (options.clear_color, options.ambient_lighting_color) =
        (Some(SKY.srgb_to_linear()), Color::WHITE);
    let player = add_player(&mut kit);
    let mut follow = CameraMovement::default();
    *follow.smooth = 5.0;
    CameraBuilder::new(at("Camera", place(0.0, 0.8, -100.0)).with_script(follow))
        .with_projection(Projection::Orthographic(OrthographicProjection {
            z_far: 200.0,
            vertical_size: 6.0,
            ..Default::default()
        }))
        .build(&mut kit.scene.graph);
    let recorder = race::recorder(player, "motionkit-side-on", [15.0, 18.0, 25.0]);
    kit.pivot(at("Ghost", Vector3::zeros()).with_script(recorder));
    kit.pivot(at("Respawn at gates", Vector3::zeros()).with_script(race::respawn_at_gates()));
    kit.kill_zone();
    add_land(&mut kit);
    add_machines(&mut kit);
    add_gates(&mut kit);
    add_coins(&mut kit);
    kit.scene
}

fn look(
    kit: &mut Kit,
    centre: Vector3<f32>,
    [width, height]: [f32; 2],
    color: Color,
) -> Handle<Node> {
    RectangleBuilder::new(sized("Look", centre, vec3(width, height, 1.0)))
        .with_color(color.srgb_to_linear())
        .build(&mut kit.scene.graph)
        .to_base()
}

fn body(
    kit: &mut Kit,
    base: BaseBuilder,
    kind: RigidBodyType,
    shape: ColliderShape,
) -> Handle<Node> {
    let graph = &mut kit.scene.graph;
    let collider = ColliderBuilder::new(at("Collider", Vector3::zeros())).with_shape(shape);
    let body = RigidBodyBuilder::new(base.with_child(collider.build(graph)));
    body.with_body_type(kind).build(graph).to_base()
}

fn block(
    kit: &mut Kit,
    base: BaseBuilder,
    kind: RigidBodyType,
    size: [f32; 2],
    color: Color,
) -> Handle<Node> {
    // What moves is drawn behind the land, so that a door can sink into it.
    let depth = if kind == Static { 0.0 } else { 0.2 };
    let base = base.with_child(look(kit, place(0.0, 0.0, depth), size, color));
    body(
        kit,
        base,
        kind,
        ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0),
    )
}

fn add_player(kit: &mut Kit) -> Handle<Node> {
    let mut script = PlayerController::default();
    (*script.speed, *script.jump_height) = (6.0, 1.8);
    let base = at("Player", place(0.0, 0.8, 0.0))
        .with_tag("Player".into())
        .with_script(script)
        .with_child(look(kit, place(0.0, 0.0, -0.3), [0.8, 1.6], RED))
        .with_child(look(kit, place(0.2, 0.45, -0.4), [0.4, 0.2], WHITE));
    let player = body(kit, base, Dynamic, ColliderShape::capsule_y(0.4, 0.4));
    kit.scene.graph[player]
        .as_rigid_body2d_mut()
        .set_gravity_scale(2.5);
    player
}

fn add_land(kit: &mut Kit) {
    let spans = [
        (-14.0, -6.0, 5.0),
        (-6.0, 7.0, 0.0),
        (7.0, 8.0, 0.3),
        (8.0, 9.0, 0.6),
        (9.0, 16.0, 0.9),
        (26.0, 38.0, 0.9),
        (41.0, 62.0, 4.9),
        (62.0, 74.0, 9.0),
    ];
    let land = spans.map(|(from, to, top): (f32, f32, f32)| {
        let (width, height) = (to - from, top + 16.0);
        let turf = look(
            kit,
            place(0.0, height / 2.0 - 0.15, -0.1),
            [width, 0.3],
            GRASS,
        );
        let base = at("Land", place((from + to) / 2.0, top - height / 2.0, 0.0));
        block(kit, base.with_child(turf), Static, [width, height], STONE)
    });
    kit.group("Land", &land);
    let hills = [(2.0, 9.0), (19.0, 7.0), (33.0, 11.0), (52.0, 14.0)].map(|(right, side)| {
        let hill = look(kit, place(right, -3.0, 2.0), [side; 2], HILL);
        kit.scene.graph[hill].set_rotation_z(std::f32::consts::FRAC_PI_4);
        hill
    });
    kit.group("Hills", &hills);
}

fn add_machines(kit: &mut Kit) {
    let kind = KinematicPositionBased;
    let stop = |right, wait| Waypoint::from(place(right, 0.0, 0.0)).with_wait(wait);
    let ferry = race::along(&[stop(0.0, 2.8), stop(7.0, 1.5)]);
    block(
        kit,
        at("Ferry", place(17.5, 0.7, 0.0)).with_script(ferry),
        kind,
        [2.9, 0.4],
        VIOLET,
    );

    let lift = at("Lift", place(39.5, 4.7, 0.0)).with_script(race::sinking(4.0, 4.0));
    let lift = block(kit, lift, kind, [2.9, 0.4], TEAL);
    let up = race::button(lift, 0, vec3(1.0, 2.0, 2.0), 0.3);
    let up = kit.pivot(at("Lift start", place(0.0, 1.3, 0.0)).with_script(up));
    kit.scene.graph.link_nodes(up, lift);

    let door = at("Door", place(50.0, 6.4, 0.0)).with_script(race::sinking(3.1, 8.0));
    let door = block(kit, door, kind, [0.5, 3.0], BRICK);
    let call = race::button(lift, 1, vec3(1.5, 2.0, 2.0), 0.0);
    let plate = race::plate(door, vec3(5.0, 2.0, 2.0));
    for (name, right, ground, trigger, color) in [
        ("Call button", 32.0, 0.9, call, TEAL),
        ("Pressure plate", 49.0, 4.9, plate, BRICK),
    ] {
        let patch = look(kit, place(0.0, -1.0, -0.2), [trigger.size.x, 0.2], color);
        let base = at(name, place(right, ground + 1.0, 0.0));
        kit.pivot(base.with_script(trigger).with_child(patch));
    }
}

fn add_gates(kit: &mut Kit) {
    let checkpoint = |order| GateKind::Checkpoint { order };
    let gates = [
        ("Start", GateKind::Start, 3.0, 0.0, WHITE),
        ("Checkpoint 1", checkpoint(1), 28.0, 0.9, AMBER),
        ("Checkpoint 2", checkpoint(2), 43.0, 4.9, AMBER),
        ("Finish", GateKind::Finish, 57.0, 4.9, WHITE),
    ];
    let gates = gates.map(|(name, kind, right, ground, color)| {
        let mut gate = RaceGate::default();
        (*gate.kind, *gate.size, *gate.direction) = (kind, Vector2::repeat(8.0), -Vector3::x());
        let base = at(name, place(right, ground + 1.0, 0.0))
            .with_script(gate)
            .with_child(look(kit, place(0.0, 0.5, 0.5), [0.1, 3.0], WHITE))
            .with_child(look(kit, place(0.5, 1.7, 0.4), [0.9, 0.6], color));
        kit.pivot(base)
    });
    kit.group("Gates", &gates);
}

/// Each disables itself, and Retry brings them all back.
fn add_coins(kit: &mut Kit) {
    let coins = [(11.0, 3.4), (21.0, 3.6), (35.0, 3.4), (54.0, 7.4)].map(|(right, up)| {
        let mut coin = Trigger::new(
            When::BodyEnters,
            [Action::new(Effect::Disable, Handle::NONE)],
        );
        *coin.size = Vector3::repeat(0.5);
        let look = look(kit, Vector3::zeros(), [0.4; 2], AMBER);
        kit.scene.graph[look].set_rotation_z(std::f32::consts::FRAC_PI_4);
        kit.pivot(
            at("Coin", place(right, up, 0.3))
                .with_script(coin)
                .with_child(look),
        )
    });
    let retry = When::Race {
        event: RaceCondition::RaceReset,
        node: Handle::NONE,
    };
    let reset = Trigger::new(retry, coins.map(|coin| Action::new(Effect::Enable, coin)));
    let group = kit.group("Coins", &coins);
    kit.scene.graph[group].add_script(reset);
}
