//! Riders that are made of several bodies and joints.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::ColliderShape,
        joint::{JointBuilder, JointParams},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use motionkit::platform::{OnLeave, PlatformEvent};

fn join(world: &mut World, bodies: [Handle<Node>; 2], kind: JointParams) -> Handle<Node> {
    JointBuilder::new(at("Joint", world.position(bodies[1])))
        .with_params(kind)
        .with_body1(bodies[0].transmute())
        .with_body2(bodies[1].transmute())
        .with_contacts_enabled(false)
        .build(world.graph_mut())
        .to_base()
}

/// A chassis, half a metre clear of the deck, and then its four wheels. Unturned, it rolls along X.
fn add_car(world: &mut World, friction: f32, degrees: f32) -> Vec<Handle<Node>> {
    let base = at("Chassis", vec3(0.0, 1.0, 0.0));
    let chassis = world.add_box(base, RigidBodyType::Dynamic, vec3(3.0, 0.5, 1.0));
    world.graph_mut()[chassis].set_rotation(yaw(degrees));
    let mut parts = vec![chassis];
    for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let hub = yaw(degrees) * vec3(x, ON_DECK, z);
        let wheel = world.add_crate(hub.x, hub.y, hub.z);
        world.collider(wheel).set_shape(ColliderShape::ball(0.5));
        world.set_friction(&[wheel], friction);
        let axle = JointParams::RevoluteJoint(Default::default());
        let axle = join(world, [chassis, wheel], axle);
        world.graph_mut()[axle].set_rotation(yaw(degrees + 90.0));
        parts.push(wheel);
    }
    parts
}

#[test]
fn a_car_with_its_brakes_off_keeps_its_place() {
    let mut late = ferry(2.0);
    *late.timing.start_offset = 0.3;
    // Each rate meets other angles that the engine misreads.
    let turntables = [30.0, 31.7, 38.532, 61.912, 64.393].map(turntable);
    let others = [ferry(2.0), ferry(20.0), lift(10.0), late];
    for (case, script) in turntables.into_iter().chain(others).enumerate() {
        for (friction, degrees, even) in [
            (0.0, 0.0, true),
            (1.0, 0.0, true),
            (0.0, 163.7, false),
            (1.0, 163.7, false),
        ] {
            let mut world = World::new();
            let deck = world.add_deck(script.clone());
            world.set_friction(&[deck], friction);
            let car = add_car(&mut world, friction, degrees);
            // On a turntable, uneven ticks make free wheels creep: a limit that the manual states.
            let even = even || script.rotation.spin.y != 0.0;
            let ticks = uneven_ticks().map(|tick| if even { TICK } else { tick });
            let slip = world.slip(deck, &car, 25.0, ticks);
            assert!(
                slip < CENTIMETRE,
                "case {case}, friction {friction}, {degrees} degrees: {slip} m"
            );
        }
    }
}

#[test]
fn a_car_that_is_driven_off_leaves_whole() {
    let mut world = World::new();
    let mut script = platform(2.0, &[[0.0; 3], [0.0, 0.0, 100.0]]);
    *script.riders.on_leave = OnLeave::KeepNone;
    world.add_deck(script);
    world.add_wall([0.0, -2.0, 0.0], [400.0, 1.0, 400.0]);
    let car = add_car(&mut world, 0.0, 0.0);
    let heard = world.listen::<PlatformEvent>();
    world.run(1.0);
    assert_eq!(boardings(&heard), ["on"; 5]);
    for &part in &car {
        let velocity = world.body(part).lin_vel();
        world.body(part).set_lin_vel(velocity + Vector3::x() * 8.0);
    }
    world.run(2.0);
    assert_eq!(boardings(&heard), ["off"; 5]);
    let velocity = world.body(car[0]).lin_vel();
    assert!(velocity.x > 7.0 && velocity.z.abs() < 0.1, "{velocity:?}");
}

#[test]
fn what_hangs_from_the_level_is_not_carried_by_its_lower_end() {
    let mut world = World::new();
    world.add_deck(ferry(0.1));
    let hook = world.add_wall([0.0, 6.0, 0.0], [1.0; 3]);
    let [link, weight] = [2.0, 0.0].map(|y| world.add_crate(0.0, ON_DECK + y, 0.0));
    for bodies in [[link, hook], [weight, link]] {
        join(
            &mut world,
            bodies,
            JointParams::BallJoint(Default::default()),
        );
    }
    let heard = world.listen::<PlatformEvent>();
    world.run(0.5);
    assert_eq!(boardings(&heard), ["on"]);
}

#[test]
fn a_part_whose_joint_is_deleted_falls_by_itself() {
    let mut world = World::new();
    world.add_deck(platform(2.0, &[[0.0; 3], [100.0, 0.0, 0.0]]));
    let base = world.add_crate(0.0, ON_DECK, 3.0);
    let base_of_lamp = at("Lamp", vec3(0.0, 2.0, 5.0));
    let lamp = world.add_box(base_of_lamp, RigidBodyType::Dynamic, Vector3::repeat(0.2));
    let arm = join(
        &mut world,
        [base, lamp],
        JointParams::FixedJoint(Default::default()),
    );
    let heard = world.listen::<PlatformEvent>();
    world.run(1.0);
    assert_eq!(boardings(&heard), ["on"; 2]);
    world.graph_mut().remove_node(arm);
    world.run(1.0);
    assert_eq!(boardings(&heard), ["off"]);
    assert!(world.position(lamp).y < -2.0);
}
