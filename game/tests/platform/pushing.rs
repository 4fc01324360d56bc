//! A gentle push moves a rider as it would on firm ground, wherever the deck is.

use super::{
    rig::*,
    side_on::SideOnScenes,
    support::{apply_force, at, set_velocity, vec3, velocity_of, World, DIMS, TICK},
};
use fyrox::scene::rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased};

#[test]
fn a_push_moves_a_rider_far_from_the_origin_and_in_short_ticks() {
    let places = [
        (0.0, TICK),
        (500.0, TICK),
        (500.0, TICK / 4.0),
        (2000.0, TICK),
        (2000.0, TICK / 4.0),
    ];
    for dim in DIMS {
        for ((x, tick), by_force) in places.into_iter().flat_map(|it| [(it, true), (it, false)]) {
            let mut world = World::new();
            let base = at("Deck", vec3(x, 0.0, 0.0)).with_script(ferry(1.0));
            let deck = world.add_block(dim, base, KinematicPositionBased, [8.0, 0.5]);
            let rider = world.add_block(
                dim,
                at("Crate", vec3(x - 1.0, ON_DECK, 0.0)),
                Dynamic,
                [1.0; 2],
            );
            world.run(1.0);
            let start = world.offset(deck, rider).x;
            // 1 m/s², on 2 kg.
            world.drive(rider, move |context| {
                let graph = &mut context.scene.graph;
                match by_force {
                    true => apply_force(graph, rider, vec3(2.0, 0.0, 0.0)),
                    false => {
                        let faster = velocity_of(graph, rider) + vec3(context.dt, 0.0, 0.0);
                        set_velocity(graph, rider, faster);
                    }
                }
            });
            (0..(2.0 / tick).round() as usize).for_each(|_| world.step(tick));
            let moved = world.offset(deck, rider).x - start;
            assert!(
                (moved - 2.0).abs() < 0.06,
                "{dim:?} at {x} m, {tick} s, force: {by_force}: {moved} m"
            );
        }
    }
}

#[test]
fn a_push_moves_a_rider_on_a_turntable() {
    let mut world = World::new();
    let deck = world.add_deck(turntable(90.0));
    let rider = world.add_crate(3.0, ON_DECK, 0.0);
    world.run(1.0);
    world.drive(rider, move |context| {
        let graph = &mut context.scene.graph;
        let inward = -graph[rider].local_transform().position().xz().normalize() * 2.0;
        apply_force(graph, rider, vec3(inward.x, 0.0, inward.y));
    });
    world.run(2.0);
    assert!((world.offset(deck, rider).xz().norm() - 1.0).abs() < 0.06);
}
