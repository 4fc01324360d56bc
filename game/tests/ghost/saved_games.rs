//! A game that is saved while it records or replays.

use super::{
    rig::*,
    support::{at, World, TICK},
};
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use motionkit::ghost::GhostCommand::*;
use std::fs;

fn saved_size(rig: &mut Rig, path: &str) -> u64 {
    rig.save(path);
    fs::metadata(path).unwrap().len()
}

#[test]
fn a_save_holds_nothing_of_the_trail_or_the_ghosts() {
    let mut rig = Rig::new("Hoarder", |_| {});
    let (racer, path) = (rig.racer, "data/ghost_long_recording.rgs");
    let wheel = add_cube(&mut rig, at("Wheel", Vector3::x()));
    rig.graph_mut().link_nodes(wheel, racer);
    let before = saved_size(&mut rig, path);
    rig.command(Record);
    rig.follow(170.0, winding);
    let recording = saved_size(&mut rig, path);
    rig.command(Stop);
    rig.command(Play);
    rig.run(1.0);
    let playing = saved_size(&mut rig, path);
    // What is left is an empty stub for each of three nodes.
    assert!(
        recording.max(playing) < before + 3 * 1500,
        "{before}, {recording}, {playing}"
    );

    let mut world = World::load(path);
    let meshes = world.graph().linear_iter().filter(|node| node.is_mesh());
    let drawn = meshes.filter(|node| !node.as_mesh().surfaces().is_empty());
    assert_eq!(drawn.count(), 2);
    world.step(TICK);
    let names = world.graph().linear_iter().map(|node| node.name());
    assert_eq!(names.filter(|name| name.starts_with("Ghost")).count(), 0);
}

#[test]
fn a_lap_that_a_save_cannot_hold_is_reported_on_loading() {
    let mut rig = Rig::new("Interrupted", |_| {});
    let own = add_cube(&mut rig, at("Own", Vector3::zeros()).with_visibility(false));
    *rig.settings().ghost = own;
    rig.add_sprint();
    rig.sprint(10.0);
    rig.save("data/ghost_between_laps.rgs");
    rig.go(Vector3::z() * 15.0, 10.0);
    rig.save("data/ghost_mid_lap.rgs");

    for (path, warnings) in [
        ("data/ghost_between_laps.rgs", 0),
        ("data/ghost_mid_lap.rgs", 1),
    ] {
        let mut world = World::load(path);
        world.run(0.5);
        assert_eq!(world.log.warnings("\"Interrupted\"").len(), warnings);
        assert!(!world.graph()[own].visibility());
    }
}
