//! A ride is applied once to a whole hierarchy, whose colliders are where the engine has them.

use super::{
    rig::*,
    side_on::*,
    support::{at, vec3, World, DIMS, TICK},
};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased, KinematicVelocityBased},
};
use motionkit::{
    platform::{OnCrush, PlatformEvent},
    MovingPlatform,
};

#[test]
fn a_hit_box_keeps_its_place_on_its_rider() {
    for (dim, kind) in cases() {
        // One high up, and one that is low enough to stand on the deck itself.
        let boxes = [
            (KinematicPositionBased, 1.0, 3.0),
            (KinematicPositionBased, -0.2, 3.0),
            (KinematicVelocityBased, -0.2, 0.03),
        ];
        for (body_type, y, speed) in boxes {
            let mut world = World::new();
            let heard = world.listen::<PlatformEvent>();
            let deck = world.add_side_on_deck(dim, ferry(speed));
            let hero = world.add_hero(dim, kind, 0.0).node;
            let hand = world.add_pivot(at("Hand", vec3(1.0, 0.0, 0.0)));
            let hit_box =
                world.add_block(dim, at("Hit box", vec3(0.0, y, 0.0)), body_type, [0.5; 2]);
            world.graph_mut().link_nodes(hit_box, hand);
            world.graph_mut().link_nodes(hand, hero);
            world.graph_mut().update_hierarchical_data();
            world.assert_keeps([hero, hit_box], vec3(1.0, y, 0.0), 20.0, 0.001);
            assert_near(world.offset(deck, hero), [0.0, ON_DECK, 0.0], 0.003);
            assert_eq!(boardings(&heard), ["on"]);
        }
    }
}

#[test]
fn a_hit_box_that_hangs_over_a_ferry_stays_with_its_owner_on_the_quay() {
    for (dim, kind) in cases_of(&[Kind::KinematicOrder]) {
        let mut world = World::new();
        world.add_side_on_deck(dim, ferry(1.0));
        world.add_static(dim, [-6.1, 0.0], [4.0, 0.5]);
        let hero = world.add_hero(dim, kind, -5.0).node;
        let hit_box = world.add_block(
            dim,
            at("Sword", vec3(3.0, -0.2, 0.0)),
            KinematicPositionBased,
            [0.5; 2],
        );
        world.graph_mut().link_nodes(hit_box, hero);
        world.run(1.5);
        assert_near(world.position(hit_box), [-2.0, ON_DECK - 0.2, 0.0], 1e-4);
    }
}

#[test]
fn the_offset_of_a_collider_under_a_scaled_body_is_not_scaled() {
    for dim in DIMS {
        for kind in [Dynamic, KinematicPositionBased] {
            println!("{dim:?} {kind:?}");
            let mut world = World::new();
            let mut script = lift(2.0);
            *script.riders.on_crush = OnCrush::Stop;
            let deck = world.add_side_on_deck(dim, script);
            world.add_static(dim, [0.0, 5.75], [4.0, 1.0]);
            let rider = world.add_block(
                dim,
                at("Giant", vec3(0.0, ON_DECK - 1.0, 0.0)),
                kind,
                [1.0; 2],
            );
            let collider = world.graph()[rider].children()[0];
            world.graph_mut()[collider].set_position(Vector3::y());
            world.graph_mut()[rider].set_scale(Vector3::repeat(4.0));
            world.assert_keeps(
                [deck, rider],
                vec3(0.0, ON_DECK - 1.0, 0.0),
                4.0,
                CENTIMETRE,
            );
            assert!(
                (3.9..4.005).contains(&world.position(deck).y),
                "{}",
                world.position(deck).y
            );
        }
    }
}

#[test]
fn a_body_that_is_added_under_a_running_platform_carries() {
    for dim in DIMS {
        for (has_deck, depth) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
            println!("{dim:?}, has a deck: {has_deck}, depth {depth}");
            let mut world = World::new();
            let platform = match has_deck {
                true => world.add_side_on_deck(dim, ferry(2.0)),
                false => world.add_pivot(at("Raft", Vector3::zeros()).with_script(ferry(2.0))),
            };
            let group = world.add_pivot(at("Group", Vector3::zeros()));
            world.graph_mut().link_nodes(group, platform);
            world.run(1.0);
            let part = world.add_static(dim, [0.0, 5.0], [4.0, 0.5]);
            world.graph_mut().link_nodes(part, [platform, group][depth]);
            world.run(0.2);
            let above = world.position(part) + vec3(0.0, ON_DECK + 0.02, 0.0);
            let rider = world.add_block(dim, at("Crate", above), Dynamic, [1.0; 2]);
            world.run(0.3);
            let offset = world.offset(part, rider);
            assert_near(offset, [0.0, ON_DECK, 0.0], 0.11);
            let place = world.place_on(part, rider).into();
            world.run_watching(6.0, |world| {
                assert_near(world.place_on(part, rider), place, CENTIMETRE);
            });
            assert_near(world.position(part), [5.0, 5.0, 0.0], 2.1 * TICK);

            let root = world.graph().get_root();
            world
                .graph_mut()
                .link_nodes_keep_global_transform(part, root);
            world.run(0.2);
            let left_at = world.position(part);
            world.run(1.0);
            assert_near(world.position(part), left_at.into(), 1e-4);
        }
    }
}

#[test]
fn a_platform_whose_script_is_removed_carries_nobody_and_can_ride() {
    for dim in DIMS {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let mut waiting = ferry(2.0);
        waiting.waypoints[0].wait = 2.0;
        let ferry = world.add_side_on_deck(dim, waiting);
        let base = at("Former", vec3(0.0, 2.5, 0.0))
            .with_script(platform(4.0, &[[0.0; 3], [0.0, -2.0, 0.0]]));
        let former = world.add_block(dim, base, KinematicPositionBased, [2.0, 0.5]);
        *world.platform(former).timing.at_end = motionkit::platform::AtEnd::Stop;
        let rider = world.add_block(
            dim,
            at("Crate", vec3(0.0, 2.5 + ON_DECK, 0.0)),
            Dynamic,
            [1.0; 2],
        );
        world.run(1.0);
        assert_eq!(boardings(&heard), ["on"]);
        world.graph_mut()[former].remove_script(0);
        world.run(0.5);
        assert!(!world.graph()[former].has_script::<MovingPlatform>());
        let offsets = [former, rider].map(|node| world.offset(ferry, node));
        world.assert_keeps([ferry, former], offsets[0], 2.0, 0.003);
        world.assert_keeps([ferry, rider], offsets[1], 1.0, 0.003);
        assert!(world.position(former).x > 4.9);
    }
}

#[test]
fn riders_are_found_again_when_the_game_removes_the_roots_scripts() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(2.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.run(1.0);
    let root = world.graph().get_root();
    world.graph_mut()[root].remove_all_scripts();
    world.run(1.0);
    world.assert_carried(deck, &[rider], 6.0);
}
