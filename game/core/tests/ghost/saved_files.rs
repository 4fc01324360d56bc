//! Best laps on disk.

use crate::files::{lap, names_in};
use crate::store::Store;
use motionkit_core::ghost;
use motionkit_core::saves::Folders;
use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use tempfile::tempdir;

#[test]
fn only_a_faster_lap_replaces_the_best() {
    let home = tempdir().unwrap();
    let folder = home.path().join("not/yet/made");
    let laps = Store::at(&folder);
    assert_eq!(laps.load("quay").unwrap(), None);
    for (seconds, saved) in [(2.0, true), (3.0, false), (2.0, false), (1.0, true)] {
        assert_eq!(laps.save_if_best(&lap("quay", seconds)).unwrap(), saved);
    }
    assert_eq!(laps.load("quay").unwrap(), Some(lap("quay", 1.0)));
    assert_eq!(names_in(&folder), ["quay.ghost"]);
}

#[test]
fn a_reader_never_sees_half_a_file_and_racing_saves_leave_the_fastest() {
    let folder = tempdir().unwrap();
    let laps = &Store::at(folder.path());
    laps.save_if_best(&lap("quay", 3.0)).unwrap();
    std::thread::scope(|scope| {
        let save = |tenths: u8| {
            scope.spawn(move || {
                laps.save_if_best(&lap("quay", f64::from(tenths) / 10.0))
                    .unwrap()
            })
        };
        let savers: Vec<_> = (10..30).rev().map(save).collect();
        while savers.iter().any(|saver| !saver.is_finished()) {
            ghost::load(&laps.path("quay")).unwrap();
        }
    });
    assert_eq!(laps.load("quay").unwrap().unwrap().duration(), 1.0);
}

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let folder = tempdir().unwrap();
    let laps = Store::at(folder.path());
    let path = laps.path("quay");
    let good = lap("quay", 1.0);
    let damaged = &good.to_bytes()[..40];
    let place = |number: u32| folder.path().join(format!("quay.ghost.aside-{number}"));

    fs::write(&path, damaged).unwrap();
    let message = laps.load("quay").unwrap_err();
    assert!(message.contains("damaged"), "{message}");
    assert!(message.contains(place(1).to_str().unwrap()), "{message}");
    assert_eq!(laps.load("quay").unwrap(), None);

    fs::write(&path, damaged).unwrap();
    assert!(laps.save_if_best(&good).unwrap());
    assert_eq!([1, 2].map(|it| fs::read(place(it)).unwrap()), [damaged; 2]);
    assert_eq!(ghost::load(&path).unwrap(), good);
}

#[test]
fn a_lap_of_a_newer_build_or_of_another_track_stays_where_it_is() {
    let mut newer = lap("quay", 0.5).to_bytes();
    newer[4] += 1;
    for theirs in [newer, lap("dunes", 0.5).to_bytes()] {
        let folder = tempdir().unwrap();
        let laps = Store::at(folder.path());
        fs::write(laps.path("quay"), &theirs).unwrap();
        for seconds in [2.0, 1.0] {
            assert!(laps.save_if_best(&lap("quay", seconds)).unwrap());
            assert_eq!(laps.best("quay").0, Some(lap("quay", seconds)));
        }
        assert_eq!(names_in(folder.path()), ["quay.2.ghost", "quay.ghost"]);
        laps.remove("quay");
        assert_eq!(names_in(folder.path()), ["quay.ghost"]);
        assert_eq!(fs::read(laps.path("quay")).unwrap(), theirs);
    }
}

#[test]
fn a_lap_that_an_older_build_set_aside_is_still_the_best() {
    let folder = tempdir().unwrap();
    for (name, seconds) in [
        ("quay.ghost.aside-1", 1.0),
        ("quay.ghost", 2.0),
        ("quay.friend.ghost", 0.5),
    ] {
        ghost::save(&folder.path().join(name), &lap("quay", seconds)).unwrap();
    }
    let best = Store::at(folder.path()).load("quay").unwrap();
    assert_eq!(best, Some(lap("quay", 1.0)));
}

#[test]
fn a_save_folder_has_a_name_that_every_system_accepts() {
    let data = tempdir().unwrap();
    let names = [
        ("Karts: Why?", "Karts%3A Why%3F"),
        ("Studio/Karts Jr.", "Studio/Karts Jr%2E"),
        ("Studio\\Karts", "Studio/Karts"),
        ("Con.2", "%43on.2"),
        ("100% Karts", "100% Karts"),
    ];
    for (setting, folder) in names {
        let laps = Store::new(Folders::named(data.path(), setting));
        laps.save_if_best(&lap("quay", 1.0)).unwrap();
        assert_eq!(names_in(&data.path().join(folder)), ["quay.ghost"]);
    }
}

#[cfg(unix)]
#[test]
fn laps_in_a_folder_that_windows_would_refuse_still_load() {
    let data = tempdir().unwrap();
    let old = Store::at(data.path().join("Karts: Why?"));
    old.save_if_best(&lap("quay", 1.0)).unwrap();
    let laps = Store::new(Folders::named(data.path(), "Karts: Why?"));
    assert_eq!(laps.load("quay").unwrap(), Some(lap("quay", 1.0)));
}

#[test]
fn a_failed_save_names_the_file_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let laps = Store::at(folder.path());
    fs::create_dir(laps.path("quay")).unwrap();
    let message = laps.save_if_best(&lap("quay", 1.0)).unwrap_err();
    assert!(message.contains("quay.ghost"), "{message}");
    assert!(ghost::save(&laps.path("quay"), &lap("quay", 1.0)).is_err());
    assert_eq!(names_in(folder.path()), ["quay.ghost"]);
}

#[test]
fn every_track_id_gets_its_own_file_inside_the_folder() {
    let folder = tempdir().unwrap();
    let laps = Store::at(folder.path());
    let long = "é".repeat(300);
    let (long_a, long_b) = (format!("{long}a"), format!("{long}b"));
    let ids = [
        ".", "..", "../up", "/top", "C:\\top", "a/b", "a_b", "A_b", "a b", "con", "com1", "nul\0!",
        "東京", "大阪", &long_a, &long_b,
    ];
    let mut names = HashSet::new();
    for id in ids {
        let path = laps.path(id);
        assert_eq!(path.parent(), Some(folder.path()), "{id}");
        assert!(names.insert(path.to_str().unwrap().to_lowercase()), "{id}");
        assert!(laps.save_if_best(&lap(id, 0.1)).unwrap());
        assert_eq!(laps.load(id).unwrap(), Some(lap(id, 0.1)));
    }
    assert_eq!(names_in(folder.path()).len(), ids.len());
    assert_ne!(laps.path("con"), folder.path().join("con.ghost"));
    // Players' best laps are found by this name, so it can never change.
    assert_eq!(
        laps.path("a/b"),
        folder.path().join("a_b+e620c3190468cf61.ghost")
    );
}

/// Tells the copy of this program that saves where to, and a lap of how many seconds.
const SAVER: &str = "MOTIONKIT_TEST_SAVER";
const TRACKS: u32 = 100;

#[test]
fn of_two_programs_that_save_at_once_the_faster_lap_stays() {
    if let Ok(order) = std::env::var(SAVER) {
        let (seconds, folder) = order.split_once(' ').unwrap();
        for track in std::io::stdin().lines() {
            let lap = lap(&track.unwrap(), seconds.parse().unwrap());
            Store::at(folder).save_if_best(&lap).unwrap();
            eprintln!("saved");
        }
        return;
    }
    let folder = tempdir().unwrap();
    let mut savers = ["0.1", "0.2"].map(|seconds| {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["--nocapture", "of_two_programs_that_save"]);
        saver.env(SAVER, format!("{seconds} {}", folder.path().display()));
        saver
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        saver.spawn().unwrap()
    });
    for track in (0..TRACKS).map(|number| format!("track-{number}")) {
        for saver in &mut savers {
            writeln!(saver.stdin.as_mut().unwrap(), "{track}").unwrap();
        }
        for saver in &mut savers {
            let mut lines = BufReader::new(saver.stderr.as_mut().unwrap()).lines();
            assert_eq!(lines.next().unwrap().unwrap(), "saved");
        }
        let best = Store::at(folder.path()).load(&track).unwrap();
        assert_eq!(best, Some(lap(&track, 0.1)));
    }
    for mut saver in savers {
        assert!(saver.wait().unwrap().success());
    }
}

#[test]
fn drafts_that_a_killed_game_left_are_cleared_once_they_are_old() {
    let visits: [fn(&Store); 2] = [
        |laps| assert_eq!(laps.load("quay").unwrap(), None),
        |laps| {
            ghost::save(&laps.path("quay"), &lap("quay", 1.0)).unwrap();
            laps.remove("quay");
        },
    ];
    for visit in visits {
        let folder = tempdir().unwrap();
        for (name, minutes) in [
            (".ghost-old.tmp", 2),
            (".ghost-new.tmp", 0),
            ("notes.tmp", 2),
        ] {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60 * minutes))
                .unwrap();
        }
        visit(&Store::at(folder.path()));
        assert_eq!(names_in(folder.path()), [".ghost-new.tmp", "notes.tmp"]);
    }
}

/// Players' best laps are found by this name, so it can never change.
#[cfg(unix)]
#[test]
fn the_default_folder_is_named_after_the_games_whole_path() {
    let data = tempdir().unwrap();
    let laps = Store::new(Folders::of_game(data.path(), "/games/Karts".as_ref()));
    laps.save_if_best(&lap("quay", 1.0)).unwrap();
    let folder = data.path().join("motionkit/Karts-022e0ae5");
    assert_eq!(names_in(&folder), ["game-folder.txt", "quay.ghost"]);
    let note = fs::read_to_string(folder.join("game-folder.txt")).unwrap();
    assert_eq!(note, "/games/Karts");
}
