//! The same script on 2D bodies.

use super::{
    rig::*,
    support::{at, vec3, World},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::{RigidBody, RigidBodyBuilder},
        },
        node::Node,
        rigidbody::RigidBodyType::{self, Dynamic, KinematicPositionBased, Static},
    },
};
use motionkit::{
    platform::{OnCrush, PlatformEvent},
    MovingPlatform,
};

fn add(
    world: &mut World,
    base: BaseBuilder,
    kind: RigidBodyType,
    [width, height]: [f32; 2],
    friction: f32,
) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(width / 2.0, height / 2.0))
        .with_friction(friction)
        .build(world.graph_mut());
    let body = RigidBodyBuilder::new(base.with_child(collider)).with_body_type(kind);
    body.build(world.graph_mut()).to_base()
}

fn add_deck(world: &mut World, script: MovingPlatform, friction: f32) -> Handle<Node> {
    let base = at("Deck", vec3(0.0, 0.0, -0.5)).with_script(script);
    add(world, base, Dynamic, [8.0, 0.5], friction)
}

fn add_rider(
    world: &mut World,
    x: f32,
    y: f32,
    kind: RigidBodyType,
    friction: f32,
) -> Handle<Node> {
    add(
        world,
        at("Rider", vec3(x, y, 0.0)),
        kind,
        [1.0; 2],
        friction,
    )
}

fn zigzag(speed: f32) -> MovingPlatform {
    platform(speed, &[[0.0; 3], [6.0, 8.0, 3.0], [12.0, 0.0, 0.0]])
}

#[test]
fn a_stack_goes_with_the_deck_to_its_start() {
    let mut world = World::new();
    let mut script = zigzag(3.0);
    *script.timing.start_offset = 0.4;
    let deck = add_deck(&mut world, script, 0.0);
    let stack = [1.0, 0.0].map(|y| add_rider(&mut world, 1.0, ON_DECK + y, Dynamic, 0.0));
    world.assert_carried(deck, &stack, 1.0);
}

#[test]
fn a_stack_keeps_its_place_and_the_deck_its_depth() {
    for (speed, friction) in [(0.02, 0.0), (20.0, 0.0), (0.02, 1.0), (20.0, 1.0)] {
        let mut world = World::new();
        let deck = add_deck(&mut world, zigzag(speed), friction);
        let stack = [0.0, 1.0].map(|y| add_rider(&mut world, 1.0, ON_DECK + y, Dynamic, friction));
        let slip = world.slip(deck, &stack, 120.2, uneven_ticks());
        assert!(
            slip < CENTIMETRE,
            "{speed} m/s, friction {friction}: {slip} m"
        );
        assert!(world.position(deck).x > 0.1);
        assert_eq!(world.position(deck).z, -0.5);
    }
}

#[test]
fn characters_walk_while_carried() {
    for kind in [Dynamic, KinematicPositionBased] {
        let mut world = World::new();
        let hero = add_rider(&mut world, -2.0, ON_DECK, kind, 0.0);
        world.drive(hero, move |context| {
            let body: &mut RigidBody = context.scene.graph[hero].cast_mut().unwrap();
            let position = body.local_transform().position().xy();
            body.set_lin_vel(Vector2::new(1.0, body.lin_vel().y));
            body.set_next_kinematic_translation(position + Vector2::x() * context.dt);
        });
        let deck = add_deck(&mut world, zigzag(7.0), 0.0);
        world.run(4.0);
        assert_near(world.place_on(deck, hero), [2.0, ON_DECK, 0.5], 0.03);
    }
}

#[test]
fn a_rider_with_grip_tilts_with_the_deck() {
    let mut world = World::new();
    let mut script = turntable(0.0);
    *script.rotation.spin = vec3(50.0, 0.0, 5.0);
    let deck = add_deck(&mut world, script, 1.0);
    let rider = add_rider(&mut world, 2.0, ON_DECK, Dynamic, 1.0);
    world.assert_carried(deck, &[rider], 4.0);
    let (_, _, tilt) = world.pose(rider).rotation.euler_angles();
    assert!((tilt.to_degrees() - 20.0).abs() < 0.3);
}

#[test]
fn a_lift_stops_short_of_crushing_its_rider() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    add(
        &mut world,
        at("Roof", vec3(0.0, 6.75, 0.0)),
        Static,
        [0.4, 1.0],
        0.0,
    );
    let mut script = lift(3.0);
    *script.riders.on_crush = OnCrush::Stop;
    let deck = add_deck(&mut world, script, 0.0);
    let rider = add_rider(&mut world, 0.0, ON_DECK, Dynamic, 0.0);
    world.assert_carried(deck, &[rider], 4.0);
    assert!((4.9..5.005).contains(&world.position(deck).y));
    assert_eq!(words(&heard), ["on", "blocked"]);
}
