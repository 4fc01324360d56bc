//! A side-scroller of three rooms: a long hall, a shaft with a lift, and a small room at its top.
//! The right of the screen is -X.

use crate::kit::{at, sized, vec3, Kit, AMBER, BRICK, GRASS, VIOLET, WHITE};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, Projection},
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
    camera::ZoneBounds, CameraMovement, CameraZone, MovingPlatform, PlayerController, Waypoint,
};

/// Left, right, bottom and top, in metres to the right of the screen and up.
type Edges = [f32; 4];

const HALL: Edges = [-6.0, 34.0, -2.0, 10.0];
const SHAFT: Edges = [34.0, 62.0, -2.0, 24.0];
const ATTIC: Edges = [62.0, 74.0, 13.0, 20.0];

pub fn build() -> Scene {
    let mut kit = Kit::empty();
    kit.scene.set_skybox(None);
    let options = &mut *kit.scene.rendering_options;
    (options.clear_color, options.ambient_lighting_color) = (Some(Color::BLACK), Color::WHITE);
    let player = at("Player", vec3(0.0, 0.8, 0.0)).with_tag("Player".into());
    let player = player.with_script(PlayerController::default());
    body(&mut kit, player, Dynamic, vec3(0.8, 1.6, 1.0), WHITE);

    let mut script = CameraMovement::default();
    (*script.smooth, *script.aim.look_ahead) = (5.0, 0.5);
    (script.follow.dead_zone.x, *script.follow.hold_height) = (1.0, true);
    CameraBuilder::new(at("Camera", vec3(0.0, 3.5, -10.0)).with_script(script))
        .with_projection(Projection::Orthographic(Default::default()))
        .build(&mut kit.scene.graph);

    room(&mut kit, "Hall", HALL, 1.0, Color::opaque(96, 160, 224));
    room(&mut kit, "Shaft", SHAFT, 1.4, Color::opaque(70, 110, 130));
    room(&mut kit, "Attic", ATTIC, 0.8, Color::opaque(150, 100, 130));
    let land = [
        ([-6.0, 62.0, -2.0, 0.0], GRASS),
        ([-6.0, -5.0, 0.0, 10.0], BRICK),
        ([8.0, 14.0, 0.0, 0.9], AMBER),
        ([18.0, 21.0, 0.0, 0.9], AMBER),
        ([21.0, 26.0, 0.0, 1.8], AMBER),
        ([33.5, 34.5, 3.0, 24.0], BRICK),
        ([48.0, 62.0, 0.0, 14.0], BRICK),
        ([62.0, 74.0, 13.0, 14.0], GRASS),
        ([73.5, 74.0, 14.0, 20.0], BRICK),
    ];
    let land = land.map(|(edges, color)| {
        let (centre, size) = middle_and_size(edges);
        body(&mut kit, at("Land", centre), Static, size, color)
    });
    kit.group("Land", &land);

    let mut lift = MovingPlatform::default();
    *lift.speed = 3.0;
    *lift.waypoints = [0.0, 14.0]
        .map(|up| Waypoint::from(vec3(0.0, up, 0.0)).with_wait(2.0))
        .into();
    let (centre, size) = middle_and_size([44.0, 47.9, -0.35, 0.05]);
    body(
        &mut kit,
        at("Lift", centre).with_script(lift),
        KinematicPositionBased,
        size,
        VIOLET,
    );
    kit.scene
}

fn middle_and_size([left, right, bottom, top]: Edges) -> (Vector3<f32>, Vector3<f32>) {
    let centre = vec3(-(left + right), bottom + top, 0.0) / 2.0;
    (centre, vec3(right - left, top - bottom, 1.0))
}

fn rectangle(kit: &mut Kit, depth: f32, size: Vector3<f32>, color: Color) -> Handle<Node> {
    RectangleBuilder::new(sized("Look", Vector3::z() * depth, size))
        .with_color(color)
        .build(&mut kit.scene.graph)
        .to_base()
}

fn body(
    kit: &mut Kit,
    base: BaseBuilder,
    kind: RigidBodyType,
    size: Vector3<f32>,
    color: Color,
) -> Handle<Node> {
    let look = rectangle(kit, if kind == Static { 0.0 } else { -0.2 }, size, color);
    let shape = match kind {
        Dynamic => ColliderShape::capsule_y((size.y - size.x) / 2.0, size.x / 2.0),
        _ => ColliderShape::cuboid(size.x / 2.0, size.y / 2.0),
    };
    let graph = &mut kit.scene.graph;
    let collider = ColliderBuilder::new(at("Collider", Vector3::zeros())).with_shape(shape);
    RigidBodyBuilder::new(base.with_child(look).with_child(collider.build(graph)))
        .with_body_type(kind)
        .build(graph)
        .to_base()
}

/// A backdrop, and a zone of the same size that bounds the view.
fn room(kit: &mut Kit, name: &str, edges: Edges, zoom: f32, color: Color) {
    let (centre, size) = middle_and_size(edges);
    let mut zone = CameraZone::default();
    (*zone.size, *zone.zoom, *zone.bounds) = (size, zoom, ZoneBounds::ThisZone);
    let backdrop = rectangle(kit, 1.0, size, color);
    kit.pivot(at(name, centre).with_script(zone).with_child(backdrop));
}
