//! The shipped scene, played in a real engine.

mod autopilot;
mod hands;
mod kart;
mod kart_driver;
mod marble;
mod pausing;
mod samples;
mod side_on;
mod slow_frames;

use crate::support;
use autopilot::drive_lap;
use fyrox::{core::TypeUuidProvider, graph::SceneGraph};
use motionkit::{
    ghost::{GhostCommand, GhostEvent, GhostSource},
    platform::PlatformEvent,
    player::PlayerCommand,
    trigger::TriggerEvent,
    CameraMovement, GhostMove, MovingPlatform, PlayerController, RaceGate, Trigger,
};
use motionkit_demo::first_release::{Marble, Rules};
use support::{vec3, World, TICK};

fn steer(world: &World, x: f32, z: f32) {
    world.send(world.find("Marble"), PlayerCommand::Steer(vec3(x, 0.0, z)));
}

#[test]
fn the_races_use_only_what_any_game_gets_and_have_no_mistake() {
    for path in ["data/scene.rgs", "data/side_on.rgs"] {
        let text = std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR")));
        for id in [Marble::type_uuid(), Rules::type_uuid()] {
            assert!(!text.as_ref().unwrap().contains(&id.to_string()));
        }
        let world = World::load(path);
        let graph = world.graph();
        let mut problems = Trigger::unstarted_platforms(graph);
        for (node, found) in graph.pair_iter() {
            macro_rules! check {
                ($($script:ty),*) => {$(
                    let scripts = found.try_get_scripts::<$script>();
                    problems.extend(scripts.flat_map(|script| script.problems(graph, node)));
                )*};
            }
            check!(
                CameraMovement,
                GhostMove,
                MovingPlatform,
                PlayerController,
                RaceGate,
                Trigger
            );
        }
        assert_eq!(problems, []);
    }
}

#[test]
fn a_lap_takes_under_half_a_minute_and_rides_all_three_kinds_of_platform() {
    let mut world = World::demo();
    let (race, rides) = (
        world.listen::<GhostEvent>(),
        world.listen::<PlatformEvent>(),
    );

    drive_lap(&mut world, |_| {});

    let laps = race.take().into_iter().filter_map(|event| match event {
        GhostEvent::Lap { time, .. } => Some(time),
        _ => None,
    });
    let laps: Vec<f64> = laps.collect();
    assert!(matches!(laps[..], [time] if time < 30.0), "{laps:?}");
    let ridden = rides.take().into_iter().filter_map(|event| match event {
        PlatformEvent::RiderOn { platform, .. } => world.graph()[platform].name().split(' ').next(),
        _ => None,
    });
    let mut ridden: Vec<&str> = ridden.collect();
    ridden.dedup();
    assert_eq!(ridden, ["Ferry", "Lift", "Loop"]);

    let status = world.script::<GhostMove>(world.find("Ghost"));
    assert!(status.best_race().is_some());
}

#[test]
fn the_shipped_ghost_rides_the_ferry_whenever_the_lap_starts() {
    for delay in [0.0, 3.7] {
        let mut world = World::demo_under_way();
        let (script, ferry) = (world.find("Ghost"), world.find("Ferry"));
        world.run(delay);
        steer(&world, 0.0, 1.0);
        let mut ticks_over_water = 0;
        world.run_watching(15.0, |world| {
            let mut ghosts = world.script::<GhostMove>(script).ghost_nodes();
            let Some((_, rival)) = ghosts.find(|(source, _)| *source == GhostSource::File(0))
            else {
                return;
            };
            let place = world.position(rival);
            if (24.5..27.5).contains(&place.z) {
                ticks_over_water += 1;
                let from_deck = place - world.position(ferry);
                assert!(from_deck.norm() < 1.0, "{from_deck:?} after {delay} s");
            }
        });
        assert!(ticks_over_water > 30, "{ticks_over_water}");
    }
}

#[test]
fn the_walls_make_the_camera_climb_without_coming_closer() {
    let mut world = World::demo_under_way();
    let (camera, marble) = (world.find("Camera"), world.find("Marble"));
    let watched = *world.script::<CameraMovement>(camera).aim.look_offset;
    let home = world.position(camera) - world.position(marble) - watched;
    world.run(0.5);

    world.graph_mut()[marble].set_position(vec3(-2.0, 0.5, 11.0));
    world.run(5.0);

    let offset = world.position(camera) - world.position(marble) - watched;
    assert!(offset.y > home.y + 1.5, "{offset:?}");
    assert!((offset.norm() - home.norm()).abs() < 0.01, "{offset:?}");
}

#[test]
fn a_fall_goes_back_to_the_last_gate_and_after_retry_to_the_start() {
    let mut world = World::demo_under_way();
    let (marble, ghost) = (world.find("Marble"), world.find("Ghost"));
    let heard = world.listen::<TriggerEvent>();
    let place_after_a_fall = |world: &mut World| {
        steer(world, -1.0, 0.0);
        let respawns = |_| {
            world.step(TICK);
            heard
                .take()
                .iter()
                .any(|it| matches!(it, TriggerEvent::Respawned { .. }))
        };
        assert!((0..600).any(respawns));
        world.position(marble)
    };
    steer(&world, 0.0, 1.0);
    world.run(1.2);
    assert!((place_after_a_fall(&mut world) - vec3(0.0, 0.5, 4.3)).norm() < 0.05);
    assert!(world.script::<GhostMove>(ghost).recording_time().is_some());
    world.send(ghost, GhostCommand::Retry);
    assert!((place_after_a_fall(&mut world) - vec3(0.0, 0.5, 0.0)).norm() < 0.05);
}

#[test]
fn a_run_recorded_by_hand_replays_to_where_it_ended() {
    let mut world = World::demo_under_way();
    let (marble, script) = (world.find("Marble"), world.find("Ghost"));
    let race = &mut world.script_mut::<GhostMove>(script).race;
    (*race.laps, *race.countdown) = (0, 0.0);
    world.run(0.5);
    world.send(script, GhostCommand::Record);
    steer(&world, 0.3, 0.0);
    world.run(1.5);
    steer(&world, 0.0, 0.0);
    world.run(1.0);
    world.send(script, GhostCommand::Record);
    world.send(script, GhostCommand::Play);
    world.run(3.0);

    let mut ghosts = world.script::<GhostMove>(script).ghost_nodes();
    let (_, last) = ghosts
        .find(|(source, _)| *source == GhostSource::Last)
        .unwrap();
    assert!(world.position(marble).x > 2.0);
    assert!((world.position(last) - world.position(marble)).norm() < 0.02);
}
