//! We are a guest: a busy game goes the same way, to the bit, with one of our scripts far away.
//!
//! Both twins have the far nodes. Only the script differs. A heap feels any far body that moves and
//! any node that is added, whoever does that, so scripts that do either are tried on bodies apart.

use super::{
    animations::{mark_unmodified, named},
    busy_scene::{self, Director, Layout, Observation},
};
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{camera::CameraBuilder, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::GhostCommand,
    player::PlayerCommand,
    trigger::{Action, Effect, When},
    CameraMovement, CameraZone, GhostMove, MovingPlatform, PlayerController, RaceGate, Trigger,
};

const FAR: Vector3<f32> = Vector3::new(280.0, 0.0, 0.0);
const MID_GAME: u32 = 40;
const LEAVES: u32 = 130;
const RETURNS: u32 = 160;
const SAVED: u32 = 220;
const TICKS: u32 = 260;

/// What happens to the script at tick [`LEAVES`].
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    /// Its node is disabled, until [`RETURNS`].
    Disabled,
    Removed,
}

#[derive(Clone, Copy, Debug)]
struct Case {
    dim: Dim,
    layout: Layout,
    seed: u64,
    arrives: u32,
    fate: Fate,
}

/// A script, and the far node that it goes on.
#[derive(Clone, Copy)]
struct Guest {
    node: &'static str,
    add: fn(&mut World, Handle<Node>),
}

/// A deck with a crate on it, a character on a floor, a camera and a plain node.
fn build_far_nodes(world: &mut World, dim: Dim) {
    let mut add = |name: &str, offset: Vector3<f32>, kind: RigidBodyType, size: [f32; 2]| {
        world.add_block(dim, at(name, FAR + offset), kind, size)
    };
    let kinematic = RigidBodyType::KinematicPositionBased;
    add("Far deck", vec3(0.0, 10.0, 0.0), kinematic, [4.0, 0.5]);
    add(
        "Far crate",
        vec3(0.0, 10.75, 0.0),
        RigidBodyType::Dynamic,
        [1.0; 2],
    );
    add(
        "Far floor",
        vec3(0.0, -0.5, 0.0),
        RigidBodyType::Static,
        [60.0, 1.0],
    );
    let hero = add(
        "Far hero",
        vec3(0.0, 0.8, 0.0),
        RigidBodyType::Dynamic,
        [0.8, 1.6],
    );
    world.graph_mut()[hero].set_tag("Player".to_owned());
    CameraBuilder::new(at("Far camera", FAR + vec3(0.0, 3.0, -6.0))).build(world.graph_mut());
    world.add_pivot(at("Far pivot", FAR + Vector3::y()));
}

fn new_world() -> World {
    let world = World::new();
    let scripts = &world.engine.serialization_context.script_constructors;
    scripts.add::<Director>("Director");
    world
}

/// What was seen after each tick.
fn play(name: &str, guest: Option<Guest>, node: &str, case: Case) -> Vec<Observation> {
    let mut world = new_world();
    // Our nodes come before the game's in one half of the seeds, and after them in the other.
    if case.seed.is_multiple_of(2) {
        build_far_nodes(&mut world, case.dim);
        busy_scene::build(&mut world, case.dim, case.layout, case.seed);
    } else {
        busy_scene::build(&mut world, case.dim, case.layout, case.seed);
        build_far_nodes(&mut world, case.dim);
    }
    let instance = world.add_pivot(named("Game instance"));
    mark_unmodified(&mut world.graph_mut()[instance]);
    let node = world.find(node);
    let mut seen = Vec::new();
    for tick in 0..TICKS {
        if let Some(guest) = guest.filter(|_| tick == case.arrives) {
            (guest.add)(&mut world, node);
        }
        match (tick, case.fate) {
            (LEAVES, Fate::Removed) => world.graph_mut()[node].remove_all_scripts(),
            (LEAVES | RETURNS, Fate::Disabled) => {
                world.graph_mut()[node].set_enabled(tick == RETURNS);
            }
            (SAVED, _) => {
                let path = format!("data/twin_{name}.rgs");
                world.save(&path);
                let scene = world.read_scene(&path);
                world.replace_scene(scene);
            }
            _ => {}
        }
        if world.graph()[node].has_script::<GhostMove>() {
            match tick.wrapping_sub(case.arrives) {
                1 => world.send(node, GhostCommand::Record),
                30 => world.send(node, GhostCommand::Stop),
                31 => world.send(node, GhostCommand::Play),
                _ => {}
            }
        }
        world.step(TICK);
        seen.push(busy_scene::observe(world.graph(), tick % 43 == 0));
    }
    seen
}

/// Where the twins first differ.
fn first_difference(name: &str, guest: Guest, case: Case) -> Option<String> {
    let alone = play(name, None, guest.node, case);
    let with_guest = play(name, Some(guest), guest.node, case);
    let (tick, (alone, with_guest)) = (alone.iter().zip(&with_guest).enumerate())
        .find(|(_, (alone, with_guest))| alone != with_guest)?;
    let mut subjects = alone.keys().chain(with_guest.keys());
    let subject = subjects.find(|&it| alone.get(it) != with_guest.get(it))?;
    Some(format!("{subject} differs in tick {tick} of {case:?}"))
}

/// Set `MOTIONKIT_TWIN_ROUNDS` to try more seeds.
#[track_caller]
fn assert_harmless(name: &str, layout: Layout, guest: Guest) {
    let rounds = std::env::var("MOTIONKIT_TWIN_ROUNDS").map_or(1, |it| it.parse().unwrap());
    let mut seed = 0;
    let mut differences = Vec::new();
    for _ in 0..rounds {
        for dim in DIMS {
            for arrives in [0, MID_GAME] {
                for fate in [Fate::Disabled, Fate::Removed] {
                    seed += 1;
                    let case = Case {
                        dim,
                        layout,
                        seed,
                        arrives,
                        fate,
                    };
                    differences.extend(first_difference(name, guest, case));
                }
            }
        }
        // The next round pairs each fate with the other order of nodes.
        seed += 1;
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn a_platform_with_a_rider_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        let mut platform = MovingPlatform::default();
        *platform.timing.start_offset = 0.25;
        world.graph_mut()[node].add_script(platform);
    };
    assert_harmless(
        "platform",
        Layout::Apart,
        Guest {
            node: "Far deck",
            add,
        },
    );
}

#[test]
fn a_ghost_that_records_and_plays_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        world.graph_mut()[node].add_script(GhostMove::default());
    };
    assert_harmless(
        "ghost",
        Layout::Apart,
        Guest {
            node: "Far hero",
            add,
        },
    );
}

#[test]
fn a_camera_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        world.graph_mut()[node].add_script(CameraMovement::default());
    };
    assert_harmless(
        "camera",
        Layout::Heap,
        Guest {
            node: "Far camera",
            add,
        },
    );
}

#[test]
fn a_camera_zone_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        world.graph_mut()[node].add_script(CameraZone::default());
    };
    assert_harmless(
        "zone",
        Layout::Heap,
        Guest {
            node: "Far pivot",
            add,
        },
    );
}

#[test]
fn a_gate_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        world.graph_mut()[node].add_script(RaceGate::default());
    };
    assert_harmless(
        "gate",
        Layout::Heap,
        Guest {
            node: "Far pivot",
            add,
        },
    );
}

#[test]
fn a_trigger_that_respawns_a_body_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        let respawn = Action::new(Effect::Respawn, Handle::NONE);
        world.graph_mut()[node].add_script(Trigger::new(When::BodyEnters, [respawn]));
    };
    assert_harmless(
        "trigger",
        Layout::Heap,
        Guest {
            node: "Far pivot",
            add,
        },
    );
}

#[test]
fn a_walking_player_changes_nothing_else() {
    let add = |world: &mut World, node: Handle<Node>| {
        world.graph_mut()[node].add_script(PlayerController::default());
        world.send(node, PlayerCommand::Steer(Vector3::x()));
    };
    assert_harmless(
        "player",
        Layout::Apart,
        Guest {
            node: "Far hero",
            add,
        },
    );
}

#[test]
fn the_twins_differ_with_a_guest_that_does_harm() {
    fn once(world: &mut World, harm: fn(&mut Graph)) {
        let mut ticks = 0;
        world.drive(world.graph().get_root(), move |context| {
            // A script's first update comes after the others.
            ticks += 1;
            if ticks == 2 {
                harm(&mut context.scene.graph);
                context.scene.graph[context.handle].remove_script(context.script_index);
            }
        });
    }
    let harms: [fn(&mut World, Handle<Node>); 3] = [
        // An extra update, in which no time passes.
        |world, _| {
            once(world, |graph| {
                graph.update(Default::default(), 0.0, Default::default())
            })
        },
        // A refresh of every node's global transform.
        |world, _| once(world, Graph::update_hierarchical_data),
        // A write of the value that a field has already.
        |world, _| {
            once(world, |graph| {
                let instance = graph.find_handle_by_name_from_root("Game instance");
                graph[instance].set_lifetime(None);
            });
        },
    ];
    for (index, add) in harms.into_iter().enumerate() {
        let guest = Guest {
            node: "Far pivot",
            add,
        };
        let case = Case {
            dim: DIMS[index % 2],
            layout: [Layout::Apart, Layout::Apart, Layout::Heap][index],
            seed: 1,
            arrives: MID_GAME,
            fate: Fate::Removed,
        };
        assert!(
            first_difference("harm", guest, case).is_some(),
            "harm {index}"
        );
    }
}

/// Why platforms, players and ghosts are not tried on the heap: the order of its contacts follows
/// from one tree over all colliders, and from the order of the graph's slots.
#[test]
fn a_heap_feels_a_far_body_or_node_of_the_games_own() {
    let moves_a_body = |world: &mut World, _| {
        let deck = world.find("Far deck");
        world.drive(deck, |context| {
            order_step(
                &mut context.scene.graph,
                context.handle,
                vec3(0.03, 0.0, 0.0),
            )
        });
    };
    let adds_nodes = |world: &mut World, _| {
        for lifetime in [0.5, 1.0, 1.5] {
            world.add_pivot(at("Far puff", FAR).with_lifetime(lifetime));
        }
    };
    let causes: [fn(&mut World, Handle<Node>); 2] = [moves_a_body, adds_nodes];
    for (index, add) in causes.into_iter().enumerate() {
        let differs = |seed: u64| {
            let case = Case {
                dim: Dim::Three,
                layout: Layout::Heap,
                seed,
                arrives: MID_GAME,
                fate: Fate::Removed,
            };
            first_difference(
                "control",
                Guest {
                    node: "Far deck",
                    add,
                },
                case,
            )
            .is_some()
        };
        assert!((1..=8).any(differs), "cause {index}");
    }
}
