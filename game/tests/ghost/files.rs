//! The best lap on disk, and ghosts from files.

use super::{
    rig::*,
    support::{enter_scratch_folder, vec3, World},
};
use motionkit::{
    ghost::{GateKind, GhostCommand::*, GhostEvent, GhostFile, GhostSource},
    GhostMove,
};
use motionkit_core::ghost::{load, save};
use std::{fs, path::Path};
use tempfile::tempdir;

fn saving_rig(name: &str, folder: &Path, track_id: &str) -> Rig {
    let mut rig = Rig::new(name, |script| {
        *script.race.save_best = true;
        *script.race.save_folder = folder.to_str().unwrap().into();
        *script.race.track_id = track_id.into();
    });
    rig.add_sprint();
    rig.run(0.3);
    rig
}

#[test]
fn the_best_lap_of_each_track_is_there_on_the_next_run() {
    let folder = tempdir().unwrap();
    for track_id in ["canyon", "", "../../escape"] {
        let mut first = saving_rig("Saver", folder.path(), track_id);
        assert_eq!(first.best_time(), None);
        for speed in [10.0, 20.0, 15.0] {
            first.sprint(speed);
        }
        drop(first);

        let mut second = saving_rig("Loader", folder.path(), track_id);
        assert_time(second.best_time().unwrap(), 1.5);
        second.go(vec3(0.0, 0.0, 2.0), 10.0);
        assert_eq!(second.sources(), [GhostSource::Best]);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn another_layout_or_id_is_another_track() {
    let folder = tempdir().unwrap();
    let mut rig = saving_rig("Builder", folder.path(), "");
    rig.sprint(20.0);
    *rig.settings().race.track_id = "other".into();
    rig.run(0.3);
    assert_eq!(rig.best_time(), None);
    rig.settings().race.track_id.clear();
    rig.run(0.3);
    assert_time(rig.best_time().unwrap(), 1.5);
    rig.add_gate(GateKind::Checkpoint { order: 3 }, 25.0);
    rig.run(0.3);
    assert_eq!(rig.best_time(), None);
}

#[test]
fn a_relative_folder_is_inside_the_data_folder() {
    if crate::support::rerun_in_own_process() {
        return;
    }
    let data = tempdir().unwrap();
    std::env::set_var("MOTIONKIT_DATA_DIR", data.path());
    saving_rig("Named", Path::new("My Game"), "canyon").sprint(20.0);
    saving_rig("Unnamed", Path::new(""), "canyon").sprint(20.0);

    let named = data.path().join("My Game/canyon.ghost");
    assert_time(load(&named).unwrap().duration(), 1.5);
    let games = fs::read_dir(data.path().join("motionkit")).unwrap();
    assert_eq!(games.count(), 1);
}

#[test]
fn a_damaged_best_is_reported_and_set_aside() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("canyon.ghost");
    fs::write(&path, "not a ghost").unwrap();
    let mut rig = saving_rig("Unlucky", folder.path(), "canyon");
    rig.sprint(20.0);
    let warnings = rig.log.warnings("\"Unlucky\"");
    drop(rig);

    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains(path.to_str().unwrap()));
    assert_time(load(&path).unwrap().duration(), 1.5);
    let mut files = fs::read_dir(folder.path()).unwrap();
    assert!(files.any(|file| fs::read(file.unwrap().path()).unwrap() == b"not a ghost"));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_the_race_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = saving_rig("Homeless", file.path(), "canyon");
    rig.sprint(20.0);
    assert_time(rig.best_time().unwrap(), 1.5);
    let World {
        engine, mut log, ..
    } = rig.world;
    drop(engine);
    assert_eq!(log.warnings("\"Homeless\": `race.save_folder`").len(), 1);
}

#[test]
fn files_run_in_their_colours_and_are_the_rival_until_there_is_a_best() {
    let folder = tempdir().unwrap();
    let paths = ["a.ghost", "b.ghost"].map(|name| folder.path().join(name));
    save(&paths[0], &ghost_of("canyon", 8, straight)).unwrap();
    save(&paths[1], &ghost_of("", 2, winding)).unwrap();
    let mut rig = Rig::new("Host", |script| {
        *script.race.track_id = "canyon".into();
        *script.ghosts.files = paths.iter().map(GhostFile::new).collect();
        script.ghosts.files[1].color.a = 77;
    });
    rig.add_sprint();
    rig.go(vec3(0.0, 0.0, 10.0), 9.0);

    assert_eq!(rig.sources(), [GhostSource::File(0), GhostSource::File(1)]);
    let second = rig.state().ghost_nodes().nth(1).unwrap().1;
    assert_near(&rig.pose(second), &winding(1.0));
    assert_eq!(color_of(&rig, second).a, 77);
    assert!((rig.state().gap().unwrap() + 1.0).abs() < 0.01);

    rig.settings().ghosts.files.remove(0);
    rig.run(0.5);
    assert_eq!(rig.sources(), [GhostSource::File(0)]);
    assert_near(&rig.ghost_pose(), &winding(1.5));
}

#[test]
fn a_path_picked_on_another_machine_is_found_in_the_data_folder() {
    enter_scratch_folder();
    save(Path::new("data/picked.ghost"), &ghost_of("", 1, straight)).unwrap();
    let paths = [
        "/no/such/game/data/picked.ghost",
        r"C:\game\data\picked.ghost",
    ];
    let mut rig = Rig::new("Moved", |script| {
        *script.ghosts.files = paths.map(GhostFile::new).to_vec();
    });
    rig.command(Play);
    assert_eq!(rig.sources().len(), 2);
}

#[test]
fn a_ghost_of_another_track_is_refused_with_both_ids() {
    let folder = tempdir().unwrap();
    let (path, stranger) = (
        folder.path().join("x.ghost"),
        ghost_of("desert", 1, straight),
    );
    save(&path, &stranger).unwrap();
    let mut rig = Rig::new("Local", |script| {
        *script.race.track_id = "canyon".into();
        script.ghosts.files.push(GhostFile::new(&path));
    });
    rig.command(SetRecording(stranger.clone()));
    rig.command(SetBest(stranger));
    rig.run(1.0);

    let warnings = rig.log.warnings("\"Local\"");
    assert_eq!(warnings.len(), 3);
    let names_both = |text: &String| text.contains("canyon") && text.contains("desert");
    assert!(warnings.iter().all(names_both), "{warnings:?}");
    let problems = rig.state().problems(rig.graph(), rig.racer);
    assert_eq!(problems[0].to_string(), warnings[0]);
    rig.command(Play);
    assert_eq!(rig.sources(), []);
}

#[test]
fn every_damaged_file_gets_an_error_that_names_it() {
    let folder = tempdir().unwrap();
    let good = ghost_of("", 1, winding).to_bytes();
    let mut damaged = Vec::new();
    for index in 0..good.len() {
        damaged.push(good[..index].to_vec());
        damaged.push(good.clone());
        damaged.last_mut().unwrap()[index] ^= 0x55;
        // Wherever the number of keys is, this claims 2^32 - 1 of them.
        damaged.push(
            [
                &good[..index],
                &[0xff, 0xff, 0xff, 0xff, 0x0f],
                &good[index..],
            ]
            .concat(),
        );
    }
    let mut paths = vec![folder.path().join("missing.ghost")];
    for (index, bytes) in damaged.iter().enumerate() {
        paths.push(folder.path().join(format!("{index}.ghost")));
        fs::write(paths.last().unwrap(), bytes).unwrap();
    }
    let configure = |script: &mut GhostMove| {
        *script.ghosts.files = paths.iter().map(GhostFile::new).collect();
    };
    let mut rig = Rig::new("Collector", configure);
    rig.run(0.5);

    let warnings = rig.log.warnings("\"Collector\"");
    assert_eq!(warnings.len(), paths.len());
    for (warning, path) in warnings.iter().zip(&paths) {
        assert!(warning.contains(path.to_str().unwrap()), "{warning}");
    }
    assert!(paths[1..].iter().all(|path| path.exists()));
    let memory = allocation_counter::measure(|| {
        rig.state().problems(rig.graph(), rig.racer);
    });
    assert!(memory.bytes_max < 2 << 20, "{memory:?}");
}

#[test]
fn of_two_racers_on_one_id_only_the_faster_has_the_best() {
    let folder = tempdir().unwrap();
    let [mut fast, mut slow] =
        ["Hare", "Tortoise"].map(|name| saving_rig(name, folder.path(), "canyon"));
    slow.go(vec3(0.0, 0.0, 30.0), 10.0);
    fast.sprint(20.0);
    slow.sprint(10.0);
    let news = [&fast, &slow].map(|rig| count!(rig.events.take(), GhostEvent::NewBest { .. }));
    assert_eq!(news, [1, 0]);
    assert_time(slow.best_time().unwrap(), 1.5);
}

#[test]
fn a_best_that_another_game_saves_in_mid_lap_is_the_one_to_beat() {
    let folder = tempdir().unwrap();
    let mut rig = saving_rig("Second", folder.path(), "canyon");
    rig.go(vec3(0.0, 0.0, 30.0), 10.0);
    let theirs = ghost_of("canyon", 2, straight);
    save(&folder.path().join("canyon.ghost"), &theirs).unwrap();
    rig.sprint(10.0);
    assert_eq!(count!(rig.events.take(), GhostEvent::NewBest { .. }), 0);
    assert_eq!(rig.state().best(), Some(&theirs));
}

#[test]
fn a_best_whose_file_is_deleted_is_forgotten() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("canyon.ghost");
    saving_rig("Champion", folder.path(), "canyon").sprint(20.0);
    let mut rig = saving_rig("Novice", folder.path(), "canyon");
    fs::remove_file(&path).unwrap();
    rig.sprint(10.0);
    drop(rig);
    assert_time(load(&path).unwrap().duration(), 3.0);
}

#[test]
fn a_command_clears_the_best_for_every_racer_and_for_the_next_run() {
    let folder = tempdir().unwrap();
    let [mut rig, mut other] = ["Wiper", "Witness"].map(|name| saving_rig(name, folder.path(), ""));
    rig.sprint(20.0);
    other.sprint(10.0);
    rig.go(vec3(0.0, 0.0, 5.0), 10.0);
    rig.command(ClearBest);
    assert_eq!(
        (rig.best_time(), rig.sources(), rig.state().gap()),
        (None, vec![], None)
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    other.sprint(6.0);
    drop((rig, other));
    assert_time(
        saving_rig("Heir", folder.path(), "").best_time().unwrap(),
        5.0,
    );
}
