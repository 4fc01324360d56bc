//! Kill zones and respawn points, with controllers that are not ours.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{joint::JointBuilder, node::Node, rigidbody::RigidBodyType::*},
};
use motionkit::{
    ghost::{GateKind, GhostEvent},
    trigger::*,
    CameraMovement, GhostMove, RaceGate,
};

const START: Vector3<f32> = Vector3::new(3.0, 2.0, 0.0);

fn add_kill_zone(world: &mut World, tag: &str) -> Handle<Node> {
    let mut zone = doing(When::BodyEnters, Effect::Respawn, NONE);
    *zone.size = vec3(500.0, 1.0, 500.0);
    *zone.tag = tag.into();
    world.add_trigger(vec3(0.0, -10.0, 0.0), zone)
}

/// Steps to the end of the tick of the next respawn.
fn run_to_respawn(world: &mut World, heard: &Heard<TriggerEvent>) {
    heard.take();
    let respawns = |_| {
        world.step(TICK);
        words(heard).contains(&"respawned")
    };
    assert!((0..600).any(respawns), "nothing respawned");
}

#[test]
fn a_fall_ends_at_the_start_at_rest_whatever_moves_the_body_and_whenever_its_script_runs() {
    for dim in DIMS {
        for (kind, is_first) in [
            (Dynamic, true),
            (KinematicPositionBased, true),
            (KinematicPositionBased, false),
        ] {
            let mut world = World::new();
            let early = world.add_pivot(at("Early", ORIGIN));
            add_kill_zone(&mut world, "Player");
            let heard = world.listen::<TriggerEvent>();
            let hero = world.add_hero(dim, kind, START);
            world.run(0.05);
            world.drive(if is_first { early } else { hero }, move |context| {
                let graph = &mut context.scene.graph;
                // From the engine's cached position, as most controllers do.
                let stale = graph[hero].global_position() - world_position(graph, hero);
                order_step(graph, hero, stale + vec3(0.1, -0.3, 0.0));
            });
            for _ in 0..2 {
                run_to_respawn(&mut world, &heard);
                assert!(
                    (world.position(hero) - START).norm() < 0.01,
                    "{dim:?} {kind:?}"
                );
                assert!(
                    velocity_of(world.graph(), hero).norm() < 0.2,
                    "{dim:?} {kind:?}"
                );
            }
        }
    }
}

#[test]
fn a_rider_that_is_respawned_keeps_nothing_of_the_platform() {
    for dim in DIMS {
        let mut world = World::new();
        let door = world.add_door(dim, vec3(20.0, 0.0, 0.0));
        let hero = world.add_hero(dim, Dynamic, START);
        let key = world.add_trigger(ORIGIN, doing(When::OnMessage, Effect::Respawn, NONE));
        world.step(TICK);
        world.put(hero, vec3(20.0, 0.76, 0.0));
        world.run(0.2);
        world.send(door, motionkit::platform::PlatformCommand::Start);
        world.run(0.5);
        assert!(velocity_of(world.graph(), hero).y > 3.9);
        world.send(key, TriggerCommand::Fire(NONE));
        world.run(3.0 * TICK);
        assert!((world.position(hero) - START).norm() < 0.02, "{dim:?}");
        assert!(velocity_of(world.graph(), hero).norm() < 0.4, "{dim:?}");
    }
}

#[test]
fn a_point_on_the_floor_is_used_until_forgotten_also_in_a_saved_game() {
    for dim in DIMS {
        let mut world = World::new();
        add_kill_zone(&mut world, "Player");
        world.add_block(dim, at("Ledge", vec3(20.0, -0.5, 0.0)), Static, [4.0, 1.0]);
        world.add_trigger(
            vec3(20.0, 0.0, 0.0),
            doing(When::BodyEnters, Effect::SetRespawnPoint, NONE),
        );
        let reset = doing(When::OnMessage, Effect::RespawnAtStart, NONE);
        world.add_pivot(at("Reset", ORIGIN).with_script(reset));
        let hero = world.add_hero(dim, Dynamic, START);
        world.step(TICK);
        world.put(hero, vec3(21.0, 0.6, 0.0));
        world.run(0.1);
        world.put(hero, vec3(40.0, 0.0, 0.0));
        world.run(0.1);
        let path = format!("data/trigger_points_{dim:?}.rgs");
        world.save(&path);

        let mut world = World::load(&path);
        let heard = world.listen::<TriggerEvent>();
        run_to_respawn(&mut world, &heard);
        let place = world.position(hero);
        assert!(
            (place - vec3(20.0, 0.51, 0.0)).norm() < 0.02,
            "{dim:?} {place}"
        );
        world.send(world.find("Reset"), TriggerCommand::Fire(NONE));
        for _ in 0..2 {
            run_to_respawn(&mut world, &heard);
            assert!((world.position(hero) - START).norm() < 0.01, "{dim:?}");
        }
    }
}

#[test]
fn joined_bodies_go_back_together_and_the_camera_cuts() {
    let mut world = World::new();
    let mut zone = doing(When::BodyEnters, Effect::Respawn, NONE);
    *zone.size = vec3(50.0, 1.0, 50.0);
    world.add_trigger(vec3(0.0, 0.5, 0.0), zone);
    let hero = world.add_hero(Dim::Three, Dynamic, START);
    let wheel = world.add_block(
        Dim::Three,
        at("Wheel", START + vec3(2.0, 0.0, 0.0)),
        Dynamic,
        [1.0; 2],
    );
    JointBuilder::new(at("Axle", START))
        .with_body1(hero.to_variant())
        .with_body2(wheel.to_variant())
        .build(world.graph_mut());
    let home = START + vec3(0.0, 2.0, -6.0);
    let camera = world.add_pivot(at("Camera", home).with_script(CameraMovement::default()));
    let heard = world.listen::<TriggerEvent>();
    run_to_respawn(&mut world, &heard);
    assert!((world.position(wheel) - START - vec3(2.0, 0.0, 0.0)).norm() < 0.02);
    assert!(velocity_of(world.graph(), wheel).norm() < 0.2);
    assert!(
        (world.position(camera) - home).norm() < 0.01,
        "{}",
        world.position(camera)
    );
}

/// The times of the laps of a racer that runs along -X at 10 m/s, and falls once after the checkpoint.
fn laps_with_a_fall(dim: Dim, checkpoints_are_respawn_points: bool) -> Vec<f64> {
    let mut world = weightless();
    add_kill_zone(&mut world, "");
    for (x, kind) in [
        (-2.0, GateKind::Start),
        (-12.0, GateKind::Checkpoint { order: 1 }),
        (-32.0, GateKind::Finish),
    ] {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        *gate.direction = -Vector3::x();
        world.add_pivot(at("Gate", vec3(x, 0.0, 0.0)).with_script(gate));
    }
    if checkpoints_are_respawn_points {
        let when = When::Race {
            event: RaceCondition::GatePassed,
            node: NONE,
        };
        world.add_trigger(
            vec3(-31.0, 0.0, 0.0),
            doing(when, Effect::SetRespawnPoint, NONE),
        );
    }
    let hero = world.add_hero(dim, Dynamic, ORIGIN);
    let mut recorder = GhostMove::default();
    *recorder.race.save_best = false;
    world.graph_mut()[hero].add_script(recorder);
    // Its respawns are no business of the race.
    let debris = world.add_block(dim, at("Debris", vec3(9.0, -8.0, 0.0)), Dynamic, [1.0; 2]);
    let heard = world.listen::<GhostEvent>();
    let mut ticks = 0;
    world.drive(debris, move |context| {
        let graph = &mut context.scene.graph;
        ticks += 1;
        let is_falling = ticks == 121 || world_position(graph, hero).y < -0.1;
        set_velocity(
            graph,
            hero,
            if is_falling {
                vec3(0.0, -10.0, 0.0)
            } else {
                vec3(-10.0, 0.0, 0.0)
            },
        );
        set_velocity(graph, debris, vec3(0.0, -3.0, 0.0));
    });
    world.run(8.0);
    let times = heard.take().into_iter().filter_map(|event| match event {
        GhostEvent::Lap { time, .. } => Some(time),
        _ => None,
    });
    times.collect()
}

#[test]
fn a_respawn_at_a_checkpoint_costs_its_time_and_one_at_the_start_begins_again() {
    for dim in DIMS {
        // 1.8 s to the fall, 0.9 s of falling, and 1.97 s from the checkpoint.
        let laps = laps_with_a_fall(dim, true);
        assert!(
            matches!(laps[..], [time] if (time - 4.67).abs() < 0.06),
            "{dim:?} {laps:?}"
        );
        let laps = laps_with_a_fall(dim, false);
        assert!(
            matches!(laps[..], [time] if (time - 3.0).abs() < 0.01),
            "{dim:?} {laps:?}"
        );
    }
}
