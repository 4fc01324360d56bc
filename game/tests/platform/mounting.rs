//! The kinds of node that a platform can be, and the parents that it can have.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{graph::SceneGraph, scene::rigidbody::RigidBodyType};

#[test]
fn a_body_of_any_type_is_made_kinematic_with_one_note() {
    let kinds = [
        RigidBodyType::Dynamic,
        RigidBodyType::Static,
        RigidBodyType::KinematicVelocityBased,
    ];
    for kind in kinds {
        let mut world = World::new();
        let name = format!("Left as {kind:?}");
        let base = at(&name, vec3(0.0, 0.0, 0.0)).with_script(ferry(4.0));
        let deck = world.add_box(base, kind, vec3(4.0, 0.5, 4.0));
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.assert_carried(deck, &[rider], 0.99);
        assert_near(world.position(deck), [4.0, 0.0, 0.0], 1e-4);
        assert_eq!(
            world
                .log
                .notes(&format!("MovingPlatform on {name:?}"))
                .len(),
            1
        );
        assert!(world.log.warnings(&name).is_empty());
    }
}

#[test]
fn a_plain_node_starts_at_its_first_waypoint_and_crawls_exactly() {
    let mut world = World::new();
    let script = platform(0.01, &[[0.0, 3.0, 0.0], [5.0, 3.0, 0.0]]);
    let node = world.add_pivot(at("Cloud", vec3(1.0, 1.0, 1.0)).with_script(script));
    world.run(10.0);
    assert_near(world.position(node), [1.1, 4.0, 1.0], 1e-5);
    assert!(world.log.warnings("Cloud").is_empty());
}

#[test]
fn a_plain_node_carries_riders_on_the_bodies_below_it() {
    for friction in [0.0, 1.0] {
        let mut world = World::new();
        let mut script = platform(7.0, &[[0.0; 3], [6.0, 8.0, 0.0]]);
        script.waypoints[1].wait = 0.5;
        *script.rotation.spin = vec3(0.0, 30.0, 0.0);
        let model = world.add_pivot(at("Model", vec3(0.0, 0.0, 0.0)).with_script(script));
        let riders = [-3.0, 3.0].map(|x| {
            let part = world.add_wall([x, 0.0, 0.0], [4.0, 0.5, 4.0]);
            world.graph_mut().link_nodes(part, model);
            let rider = world.add_crate(x, ON_DECK, 0.0);
            world.set_friction(&[part, rider], friction);
            rider
        });
        world.assert_carried(model, &riders, 20.0);
    }
}

#[test]
fn waypoints_turn_with_the_parent_but_are_not_scaled() {
    for solid in [false, true] {
        let mut world = World::new();
        let parent = world.add_pivot(at("Parent", vec3(10.0, 0.0, 5.0)));
        let transform = world.graph_mut()[parent].local_transform_mut();
        transform
            .set_rotation(yaw(90.0))
            .set_scale(vec3(3.0, 3.0, 3.0));
        let place = vec3(1.0, 0.0, 0.0);
        let node = match solid {
            true => world.add_deck_at("Deck", place, ferry(2.0)),
            false => world.add_pivot(at("Plain", place).with_script(ferry(2.0))),
        };
        world.graph_mut().link_nodes(node, parent);
        let rider = world.add_crate(10.0, ON_DECK, 2.0);
        world.run(3.0);
        assert_near(world.position(node), [10.0, 0.0, -4.0], 1e-3);
        if solid {
            assert_near(world.position(rider), [10.0, ON_DECK, -4.0], CENTIMETRE);
        }
    }
}

#[test]
fn a_platform_on_another_platform_carries_its_rider() {
    for (parent_first, friction) in [(false, 0.0), (true, 0.0), (false, 1.0), (true, 1.0)] {
        let mut world = World::new();
        let deck = world.add_deck_on_ship(lift(2.0), ferry(3.0), parent_first);
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.set_friction(&[deck, rider], friction);
        println!("parent first: {parent_first}, friction {friction}");
        world.assert_carried(deck, &[rider], 8.0);
        assert!((world.position(deck).x - 4.0).abs() < 3.0 * TICK * 3.1);
    }
}

#[test]
fn a_deck_holds_angles_that_the_engine_misreads() {
    for degrees in [110.28, 120.0, 179.99, 180.0, 260.0, 350.0] {
        let mut world = World::new();
        let mut script = ferry(3.0);
        script.waypoints[1].wait = 1.0;
        let deck = world.add_deck(script);
        world.graph_mut()[deck].set_rotation(yaw(degrees));
        let rider = world.add_crate(2.0, ON_DECK, 0.0);
        world.set_friction(&[deck, rider], 1.0);
        println!("{degrees}");
        world.assert_carried(deck, &[rider], 6.0);
        let expected = yaw(degrees) * vec3(0.0, 0.0, 1.0);
        assert_near(world.graph()[deck].look_vector(), expected.into(), 1e-4);
    }
}
