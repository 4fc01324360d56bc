//! A ride ends by itself when the game takes hold of the rider, and its doors are no riders.

use super::{
    rig::*,
    side_on::*,
    support::{at, order_step, set_velocity, vec3, velocity_of, Dim, World, DIMS, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
};

const KINDS: [RigidBodyType; 3] = [
    RigidBodyType::Dynamic,
    RigidBodyType::KinematicVelocityBased,
    RigidBodyType::KinematicPositionBased,
];
const JUMP_TICK: u32 = 30;
const JUMP_SPEED: f32 = 6.0;

/// A rider of a 5 m/s deck jumps. From `grab_tick` on, its controller has it climb at `climb` m/s.
fn jump(dim: Dim, kind: RigidBodyType, grab_tick: u32, climb: f32) -> (World, [Handle<Node>; 2]) {
    println!("{dim:?}, {kind:?}, climbing at {climb}");
    let mut world = World::new();
    let deck = world.add_side_on_deck(dim, platform(5.0, &[[0.0; 3], [90.0, 0.0, 0.0]]));
    let rider = world.add_block(dim, at("Rider", vec3(0.0, ON_DECK, 0.0)), kind, [1.0; 2]);
    let mut tick = 0;
    world.drive(rider, move |context| {
        let graph = &mut context.scene.graph;
        tick += 1;
        let above_deck = graph[rider].local_transform().position().y - ON_DECK;
        let rise = if tick >= grab_tick {
            climb
        } else if tick < JUMP_TICK {
            0.0
        } else if kind == RigidBodyType::Dynamic && tick > JUMP_TICK {
            velocity_of(graph, rider).y
        } else {
            let falling = JUMP_SPEED - 9.81 * (tick - JUMP_TICK) as f32 * TICK;
            falling.max(-above_deck / TICK)
        };
        match kind {
            RigidBodyType::KinematicPositionBased => {
                order_step(graph, rider, Vector3::y() * rise * TICK);
            }
            _ => set_velocity(graph, rider, Vector3::y() * rise),
        }
    });
    (world, [deck, rider])
}

#[test]
fn a_rider_that_grabs_a_ladder_in_mid_jump_stays_on_it() {
    for dim in DIMS {
        for kind in KINDS {
            for climb in [0.0, 1.5, -0.5] {
                let (mut world, [_, rider]) = jump(dim, kind, JUMP_TICK + 24, climb);
                world.run((JUMP_TICK + 23) as f32 * TICK);
                let ladder = world.position(rider);
                assert!(ladder.y > 2.0);
                world.run(1.5);
                let drift = (world.position(rider).x - ladder.x).abs();
                assert!(drift < 0.25, "it drifted by {drift} m");
            }
        }
    }
}

#[test]
fn a_plain_jump_lands_where_it_began() {
    for dim in DIMS {
        for kind in KINDS {
            let (mut world, [deck, rider]) = jump(dim, kind, u32::MAX, 0.0);
            world.run(1.1);
            assert!(world.offset(deck, rider).y > 2.0);
            world.run(1.5);
            assert_near(world.offset(deck, rider), [0.0, ON_DECK, 0.0], CENTIMETRE);
        }
    }
}

/// A kinematic body that comes down from a metre above the deck to `gap` above it.
fn lower(world: &mut World, dim: Dim, kind: RigidBodyType, gap: f32) -> Handle<Node> {
    let start = vec3(3.0, ON_DECK + 1.0 + gap, 0.0);
    let body = world.add_block(dim, at("Lowered", start), kind, [1.0; 2]);
    let mut ticks = 0;
    world.drive(body, move |context| {
        ticks += 1;
        let graph = &mut context.scene.graph;
        let velocity = Vector3::y()
            * if (31..=60).contains(&ticks) {
                -2.0
            } else {
                0.0
            };
        match kind {
            RigidBodyType::KinematicVelocityBased => set_velocity(graph, body, velocity),
            _ if velocity.y < 0.0 => order_step(graph, body, velocity * TICK),
            _ => {}
        }
    });
    body
}

#[test]
fn a_door_that_comes_down_to_just_above_a_deck_stays() {
    for dim in DIMS {
        for &kind in &KINDS[1..] {
            for gap in [0.02, 0.05, 0.09] {
                let mut world = World::new();
                world.add_side_on_deck(dim, ferry(2.0));
                let door = lower(&mut world, dim, kind, gap);
                world.run(4.0);
                assert_near(world.position(door), [3.0, ON_DECK + gap, 0.0], 0.001);
            }
        }
    }
}

#[test]
fn a_character_that_lands_there_and_a_load_that_is_set_down_ride() {
    for dim in DIMS {
        for &kind in &KINDS[1..] {
            for (is_round, gap) in [(true, 0.05), (false, 0.0)] {
                let mut world = World::new();
                let deck = world.add_side_on_deck(dim, ferry(2.0));
                let body = lower(&mut world, dim, kind, gap);
                if is_round {
                    world.make_round(body, 0.5);
                }
                world.run(1.2);
                let offset = world.offset(deck, body);
                world.assert_keeps([deck, body], offset, 2.0, CENTIMETRE);
            }
        }
    }
}
