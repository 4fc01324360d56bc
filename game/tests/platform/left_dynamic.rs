//! A platform whose body was left dynamic, in a scene whose physics starts before its scripts.

use super::{
    rig::*,
    side_on::*,
    support::{at, vec3, World, DIMS, TICK},
};
use fyrox::{graph::SceneGraph, scene::rigidbody::RigidBodyType::Dynamic};

type Load = fn(&mut World);

const LOADS: [(&str, Load); 4] = [
    ("a long frame", |world| world.load_slowly(1, 0.25)),
    ("a slow load", |world| world.load_slowly(60, TICK)),
    ("no plugin", |world| world.step_without_scripts(0.25)),
    ("added after the plugin's update", |world| {
        world.step_without_scripts(0.25);
        world.load_slowly(60, TICK);
    }),
];

#[test]
fn its_path_is_where_it_was_placed_and_its_cargo_is_aboard() {
    for dim in DIMS {
        for (name, load) in LOADS {
            for is_on_a_plain_node in [false, true] {
                println!("{dim:?}, {name}, on a plain node: {is_on_a_plain_node}");
                let mut world = World::new();
                let place = vec3(0.0, 3.0, 0.0);
                let deck = world.add_block(dim, at("Deck", place), Dynamic, [12.0, 0.5]);
                let mut platform = deck;
                if is_on_a_plain_node {
                    platform = world.add_pivot(at("Model", vec3(0.0, 0.0, 0.0)));
                    world.graph_mut().link_nodes(deck, platform);
                }
                world.graph_mut()[platform].add_script(ferry(2.0));
                let base = at("Crate", place + vec3(0.0, ON_DECK, 0.0));
                let cargo = world.add_block(dim, base, Dynamic, [1.0; 2]);
                load(&mut world);
                world.run(2.0);
                assert_near(world.position(deck), [4.0, 3.0, 0.0], 1e-4);
                assert_near(world.offset(deck, cargo), [0.0, ON_DECK, 0.0], CENTIMETRE);
            }
        }
    }
}

#[test]
fn a_game_may_put_it_elsewhere_before_its_script_starts() {
    for dim in DIMS {
        for (name, load) in LOADS {
            println!("{dim:?}, {name}");
            let mut world = World::new();
            let base = at("Deck", vec3(0.0, 3.0, 0.0)).with_script(ferry(2.0));
            let deck = world.add_block(dim, base, Dynamic, [12.0, 0.5]);
            load(&mut world);
            world.graph_mut()[deck].set_position(vec3(20.0, 1.0, 0.0));
            world.run(2.0);
            assert_near(world.position(deck), [24.0, 1.0, 0.0], 1e-4);
        }
    }
}
