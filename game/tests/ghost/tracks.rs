//! Automatic track ids: one for each course, and only one.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::{GateKind, GhostCommand::*, GhostFile},
    MovingPlatform, RaceGate,
};
use motionkit_core::{
    ghost::{load, save, Ghost, RecordSettings, Recorder},
    Pose,
};
use std::path::Path;
use tempfile::tempdir;

/// What the first release made of the sprint's gates.
const OLD_SPRINT_ID: &str = "gates-0155c219";

/// The start, two checkpoints and the finish.
type Gates = [Handle<Node>; 4];
type Edit = fn(&mut World, Gates);

fn add_gates(world: &mut World) -> Gates {
    let checkpoint = |order| GateKind::Checkpoint { order };
    let kinds = [
        GateKind::Start,
        checkpoint(1),
        checkpoint(2),
        GateKind::Finish,
    ];
    [0, 1, 2, 3].map(|index| {
        let mut gate = RaceGate::default();
        *gate.kind = kinds[index];
        let z = 1.0 + 10.0 * index as f32;
        world.add_pivot(at("Gate", vec3(0.0, 0.0, z)).with_script(gate))
    })
}

fn spawn_racer(mut world: World, folder: Option<&Path>) -> Rig {
    let mut script = script();
    if let Some(folder) = folder {
        *script.race.save_best = true;
        *script.race.save_folder = folder.to_str().unwrap().into();
    }
    let racer = add_cube(
        &mut world,
        at("Entrant", Vector3::zeros()).with_script(script),
    );
    Rig::around(world, racer)
}

fn course(edit: Edit, folder: Option<&Path>) -> (Rig, Gates) {
    let mut world = World::new();
    let gates = add_gates(&mut world);
    edit(&mut world, gates);
    (spawn_racer(world, folder), gates)
}

fn id(rig: &mut Rig) -> String {
    rig.run(0.1);
    rig.command(Record);
    rig.command(Stop);
    rig.state().recording().unwrap().track_id().to_owned()
}

fn gate(world: &mut World, node: Handle<Node>) -> &mut RaceGate {
    world.script_mut(node)
}

const DISABLE: Edit = |world, gates| _ = world.graph_mut()[gates[1]].set_enabled(false);

#[test]
fn what_makes_another_course_makes_another_id_in_the_editor_or_in_the_game() {
    let edits: [Edit; 8] = [
        |_, _| {},
        DISABLE,
        |world, gates| world.graph_mut().remove_node(gates[2]),
        |world, gates| world.graph_mut()[gates[3]].set_position(vec3(0.0, 0.0, 25.0)),
        |world, gates| world.graph_mut()[gates[0]].set_rotation(yaw(180.0)),
        |world, gates| *gate(world, gates[1]).direction = Vector3::x(),
        |world, gates| *gate(world, gates[1]).size = Vector2::new(80.0, 10.0),
        |world, gates| *gate(world, gates[1]).kind = GateKind::Checkpoint { order: 3 },
    ];
    let mut ids = Vec::new();
    for (index, edit) in edits.into_iter().enumerate() {
        let built = id(&mut course(edit, None).0);
        let (mut rig, gates) = course(|_, _| {}, None);
        edit(&mut rig, gates);
        assert_eq!(id(&mut rig), built, "edit {index}");
        assert!(!ids.contains(&built), "edit {index}");
        ids.push(built);
    }
}

#[test]
fn nothing_else_changes_the_id() {
    let plain = id(&mut course(|_, _| {}, None).0);
    let edits: [Edit; 4] = [
        |world, gates| *gate(world, gates[2]).kind = GateKind::Checkpoint { order: 70 },
        |world, gates| *gate(world, gates[2]).direction = Vector3::z() * 3.0,
        |world, gates| {
            world.graph_mut()[gates[2]].set_rotation(yaw(90.0));
            *gate(world, gates[2]).direction = -Vector3::x();
        },
        |world, _| {
            let spare = at("Spare", vec3(50.0, 0.0, 0.0)).with_enabled(false);
            world.add_pivot(spare.with_script(RaceGate::default()));
        },
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        assert_eq!(id(&mut course(edit, None).0), plain, "edit {index}");
    }
}

#[test]
fn a_moving_gate_a_late_racer_a_shifted_origin_and_a_saved_game_keep_the_id() {
    let ids = [0.0, 0.7, 1.9].map(|late| {
        let mut world = World::new();
        let gates = add_gates(&mut world);
        let deck = at("Deck", Vector3::zeros()).with_script(MovingPlatform::default());
        let kind = RigidBodyType::KinematicPositionBased;
        world.add_box(deck.with_child(gates[1]), kind, vec3(1.0, 0.1, 1.0));
        world.run(late);
        for _ in 0..(late * 60.0) as u32 {
            let swinging = world.graph_mut()[gates[2]].local_transform_mut();
            swinging.offset(Vector3::x() * 0.05);
            world.step(TICK);
        }
        if late > 1.0 {
            let root = world.graph().get_root();
            for node in world.graph()[root].children().to_vec() {
                world.graph_mut()[node]
                    .local_transform_mut()
                    .offset(vec3(700.0, 0.0, 0.0));
            }
            world.run(0.1);
            world.save("data/ghost_moving_gates.rgs");
            world = World::load("data/ghost_moving_gates.rgs");
        }
        let mut rig = spawn_racer(world, None);
        rig.run(1.0);
        id(&mut rig)
    });
    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
}

#[test]
fn a_shortcut_never_replaces_the_best_of_the_full_course() {
    let folder = tempdir().unwrap();
    for folder in [Some(folder.path()), None] {
        let (mut rig, gates) = course(|_, _| {}, folder);
        rig.sprint(10.0);
        // In the middle of a lap, too.
        rig.go(vec3(0.0, 0.0, 5.0), 30.0);
        DISABLE(&mut rig, gates);
        rig.sprint(30.0);
        assert_time(rig.best_time().unwrap(), 1.0);
        rig.graph_mut()[gates[1]].set_enabled(true);
        rig.run(0.1);
        assert_time(rig.best_time().unwrap(), 3.0);
    }
    let best = |edit| course(edit, Some(folder.path())).0.best_time().unwrap();
    assert_time(best(|_, _| {}), 3.0);
    assert_time(best(DISABLE), 1.0);
}

#[test]
fn a_game_may_disable_each_gate_as_it_is_passed() {
    let (mut rig, gates) = course(|_, _| {}, None);
    let full = id(&mut rig);
    for (gate, z) in gates.into_iter().zip([5.0, 15.0, 25.0, 35.0]) {
        rig.go(vec3(0.0, 0.0, z), 10.0);
        rig.graph_mut()[gate].set_enabled(false);
    }
    let lap = rig.state().recording().unwrap();
    assert_eq!((lap.track_id(), lap.splits().len()), (full.as_str(), 2));
}

/// A lap of 3 s as the first release saved it, which swerves `aside` at the first checkpoint.
fn old_lap(splits: &[f64], aside: f32) -> Ghost {
    let mut recorder = Recorder::new(RecordSettings::default());
    for time in (0..=180).map(|tick| f64::from(tick) / 60.0) {
        let x = aside * (1.0 - (time as f32 - 1.0).abs()).max(0.0);
        recorder
            .push(time, Pose::translation(x, 0.0, 1.0 + 10.0 * time as f32))
            .unwrap();
    }
    splits
        .iter()
        .for_each(|&time| recorder.split(time).unwrap());
    recorder.finish(OLD_SPRINT_ID, "").unwrap()
}

#[test]
fn a_lap_saved_under_the_old_id_loads_on_the_course_that_it_drove() {
    let reverse: Edit = |world, gates| *gate(world, gates[0]).direction = -Vector3::z();
    let (full, shortcut) = (old_lap(&[1.0, 2.0], 0.0), old_lap(&[2.0], 9.0));
    let cases: [(&Ghost, Edit, bool); 5] = [
        (&full, |_, _| {}, true),
        (&full, DISABLE, false),
        (&full, reverse, false),
        (&shortcut, |_, _| {}, false),
        (&shortcut, DISABLE, true),
    ];
    for (index, (lap, edit, loads)) in cases.into_iter().enumerate() {
        let folder = tempdir().unwrap();
        let path = folder.path().join(format!("{OLD_SPRINT_ID}.ghost"));
        save(&path, lap).unwrap();
        let (rig, _) = course(edit, Some(folder.path()));
        assert_eq!(rig.best_time().is_some(), loads, "case {index}");
        assert_eq!(&load(&path).unwrap(), lap);
    }
}

#[test]
fn an_old_best_stands_until_it_is_beaten_and_an_old_file_still_runs() {
    let folder = tempdir().unwrap();
    let (old, path) = (
        old_lap(&[1.0, 2.0], 0.0),
        folder.path().join("shipped.ghost"),
    );
    save(&folder.path().join(format!("{OLD_SPRINT_ID}.ghost")), &old).unwrap();
    save(&path, &old).unwrap();
    for (speed, best) in [(5.0, 3.0), (20.0, 1.5), (5.0, 1.5)] {
        let (mut rig, _) = course(|_, _| {}, Some(folder.path()));
        rig.settings().ghosts.files.push(GhostFile::new(&path));
        rig.sprint(speed);
        assert_time(rig.best_time().unwrap(), best);
        rig.go(vec3(0.0, 0.0, 2.0), 10.0);
        assert_eq!(rig.sources().len(), 2);
    }
}

#[test]
fn an_old_recording_that_is_no_lap_still_runs() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("stroll.ghost");
    let mut recorder = Recorder::new(RecordSettings::default());
    for second in 0..10 {
        let pose = Pose::translation(20.0 + second as f32, 0.0, 0.0);
        recorder.push(f64::from(second), pose).unwrap();
    }
    save(&path, &recorder.finish(OLD_SPRINT_ID, "").unwrap()).unwrap();
    let (mut rig, _) = course(|_, _| {}, None);
    rig.settings().ghosts.files.push(GhostFile::new(&path));
    rig.go(vec3(0.0, 0.0, 2.0), 10.0);
    assert_eq!(rig.sources().len(), 1);
}
