//! A platform that is the child of another.

use super::{
    rig::*,
    side_on::*,
    support::{at, vec3, Dim, World, TICK},
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType::KinematicPositionBased},
};
use motionkit::{platform::PlatformEvent, MovingPlatform};

/// How the parent is made.
#[derive(Clone, Copy, Debug)]
struct Parent {
    is_solid: bool,
    runs_first: bool,
}

fn parents() -> impl Iterator<Item = Parent> {
    let all = [(true, true), (true, false), (false, true), (false, false)];
    let parents = all.map(|(is_solid, runs_first)| Parent {
        is_solid,
        runs_first,
    });
    parents.into_iter().inspect(|parent| println!("{parent:?}"))
}

/// Returns the child, a 12 m deck at the origin. The parent is 9 m below it.
fn add_nested(
    world: &mut World,
    dim: Dim,
    how: Parent,
    [outer, inner]: [MovingPlatform; 2],
) -> Handle<Node> {
    let add_parent = |world: &mut World| {
        let base = at("Parent", vec3(0.0, -9.0, 0.0)).with_script(outer.clone());
        if how.is_solid {
            world.add_block(dim, base, KinematicPositionBased, [2.0, 0.5])
        } else {
            world.add_pivot(base)
        }
    };
    let early = how.runs_first.then(|| add_parent(world));
    let base = at("Child", vec3(0.0, 9.0, 0.0)).with_script(inner);
    let child = world.add_block(dim, base, KinematicPositionBased, [12.0, 0.5]);
    let parent = early.unwrap_or_else(|| add_parent(world));
    world.graph_mut().link_nodes(child, parent);
    child
}

#[test]
fn a_ferry_on_a_turntable_carries_every_rider_for_a_minute() {
    for how in parents() {
        for (dim, kind) in cases().filter(|case| case.0 == Dim::Three) {
            let mut world = World::new();
            let heard = world.listen::<PlatformEvent>();
            let deck = add_nested(&mut world, dim, how, [turntable(40.0), ferry(2.0)]);
            let hero = world.add_hero(dim, kind, 3.0).node;
            let slip = world.slip(deck, &[hero], 60.0, std::iter::repeat(TICK));
            println!("{slip} m of slip");
            assert!(slip < 0.02);
            assert_eq!(boardings(&heard), ["on"]);
            let along = world.graph()[deck].global_position();
            assert_near(along, [0.0; 3], 0.1);
        }
    }
}

/// In 2D a turn is a tilt, so the cabin turns back as fast as the wheel takes it round.
#[test]
fn a_cabin_on_a_big_wheel_carries_every_rider_through_whole_turns() {
    for how in parents() {
        for (dim, kind) in cases() {
            let scripts = [20.0, -20.0].map(|degrees| {
                let mut script = turntable(0.0);
                *script.rotation.spin = vec3(0.0, 0.0, degrees);
                script
            });
            let mut world = World::new();
            let deck = add_nested(&mut world, dim, how, scripts);
            let hero = world.add_hero(dim, kind, 3.0).node;
            let slip = world.slip(deck, &[hero], 27.0, std::iter::repeat(TICK));
            println!("{slip} m of slip");
            assert!(slip < 0.02);
            let drawn = world.graph()[deck].global_transform();
            assert_near(drawn.column(3).xyz(), [0.0, -18.0, 0.0], 0.1);
            let level = UnitQuaternion::<f32>::identity().to_homogeneous();
            assert!((drawn - level).fixed_view::<3, 3>(0, 0).amax() < 1e-3);
        }
    }
}

#[test]
fn a_ferry_on_a_turntable_resumes_from_a_saved_game() {
    for (index, how) in parents().enumerate() {
        let mut world = World::new();
        let deck = add_nested(&mut world, Dim::Three, how, [turntable(40.0), ferry(2.0)]);
        let rider = world.add_crate(3.0, ON_DECK, 0.0);
        world.run(4.0);
        let path = format!("data/platform_nested_{index}.rgs");
        world.save(&path);
        let mut loaded = World::load(&path);
        world.run(3.0);
        loaded.run(3.0);
        for node in [deck, rider] {
            let place = world.graph()[node].global_position().into();
            assert_near(loaded.graph()[node].global_position(), place, 0.02);
        }
    }
}

#[test]
fn a_ferry_on_a_node_that_the_game_turns_carries_its_rider() {
    for game_runs_first in [true, false] {
        let mut world = World::new();
        let early = game_runs_first.then(|| world.add_pivot(at("Arm", vec3(0.0, 0.0, 0.0))));
        let deck = world.add_deck(ferry(2.0));
        let arm = early.unwrap_or_else(|| world.add_pivot(at("Arm", vec3(0.0, 0.0, 0.0))));
        world.graph_mut().link_nodes(deck, arm);
        world.drive(arm, move |context| {
            context.scene.graph[arm].set_rotation(yaw(40.0 * context.elapsed_time));
        });
        let rider = world.add_crate(3.0, ON_DECK, 0.0);
        world.assert_carried(deck, &[rider], 20.0);
    }
}
