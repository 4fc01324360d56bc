//! The shipped scene, played in a real engine.

mod autopilot;
#[path = "../support/mod.rs"]
mod support;

use autopilot::drive_lap;
use motionkit::{
    demo::MarbleCommand,
    ghost::{GhostCommand, GhostEvent, GhostSource},
    platform::PlatformEvent,
    CameraMovement, GhostMove, MovingPlatform,
};
use support::{vec3, World};

fn steer(world: &World, x: f32, z: f32) {
    world.send(world.find("Marble"), MarbleCommand::Steer(vec3(x, 0.0, z)));
}

#[test]
fn the_scene_has_the_three_scripts_set_up_without_a_mistake() {
    let world = World::demo();
    let graph = world.graph();
    let (camera, ghost) = (world.find("Camera"), world.find("Ghost"));
    let mut problems = world
        .script::<CameraMovement>(camera)
        .problems(graph, camera);
    problems.extend(world.script::<GhostMove>(ghost).problems(graph, ghost));
    for deck in ["Ferry", "Lift", "Loop 1", "Loop 2", "Loop 3"].map(|name| world.find(name)) {
        problems.extend(world.script::<MovingPlatform>(deck).problems(graph, deck));
    }
    assert_eq!(problems, []);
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

    world.run(4.0);
    let place = world.position(world.find("Marble"));
    assert!((place - vec3(0.0, 0.5, 0.0)).norm() < 0.05, "{place:?}");
}

#[test]
fn the_shipped_ghost_rides_the_ferry_whenever_the_lap_starts() {
    for delay in [0.0, 3.7] {
        let mut world = World::demo();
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
    let mut world = World::demo();
    let (camera, marble) = (world.find("Camera"), world.find("Marble"));
    let home = world.position(camera) - world.position(marble);
    world.run(0.5);

    world.graph_mut()[marble].set_position(vec3(-2.0, 0.5, 11.0));
    world.run(5.0);

    let offset = world.position(camera) - world.position(marble);
    assert!(offset.y > home.y + 1.5, "{offset:?}");
    assert!((offset.norm() - home.norm()).abs() < 0.01, "{offset:?}");
}

#[test]
fn falling_off_respawns_the_marble_and_gives_up_the_lap() {
    let mut world = World::demo();
    let (marble, ghost) = (world.find("Marble"), world.find("Ghost"));
    steer(&world, 0.0, 1.0);
    world.run(1.2);
    assert!(world.script::<GhostMove>(ghost).recording_time().is_some());

    steer(&world, -1.0, 0.0);
    let mut lowest = 0.0_f32;
    world.run_watching(4.0, |world| {
        lowest = lowest.min(world.position(marble).y);
        if lowest < -1.0 {
            steer(world, 0.0, 0.0);
        }
    });

    assert!(lowest < -4.0, "{lowest}");
    assert!((world.position(marble) - vec3(0.0, 0.5, 0.0)).norm() < 0.05);
    let ghost = world.script::<GhostMove>(ghost);
    assert!(ghost.recording_time().is_none() && ghost.best().is_none());
}

#[test]
fn the_marble_jumps_from_the_ground_only() {
    let mut world = World::demo();
    let marble = world.find("Marble");
    world.run(0.5);
    let mut highest = 0.0_f32;
    world.run_watching(3.0, |world| {
        world.send(marble, MarbleCommand::Jump);
        highest = highest.max(world.position(marble).y - 0.5);
    });
    assert!((1.0..1.5).contains(&highest), "{highest}");
}

#[test]
fn a_run_recorded_by_hand_replays_to_where_it_ended() {
    let mut world = World::demo();
    let (marble, script) = (world.find("Marble"), world.find("Ghost"));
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
