//! Ghosts on disk.

use crate::motions::*;
use motionkit_core::ghost::{
    self, limits, BestLaps, FileFault, FormatError, Ghost, RecordSettings,
};
use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use tempfile::tempdir;

pub fn lap(track_id: &str, seconds: f64) -> Ghost {
    let recorder = recorder_of(RecordSettings::default(), &at_60_hz(seconds, kart));
    recorder.finish(track_id, "lap").unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn only_a_faster_lap_replaces_the_best() {
    let home = tempdir().unwrap();
    let folder = home.path().join("not/yet/made");
    let laps = BestLaps::new(&folder);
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
    let laps = &BestLaps::new(folder.path());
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
fn a_file_that_cannot_be_used_is_set_aside_and_never_overwritten() {
    let folder = tempdir().unwrap();
    let laps = BestLaps::new(folder.path());
    let (path, good) = (laps.path("quay"), lap("quay", 1.0));
    let mut newer = good.to_bytes();
    newer[4] += 1;
    let unusable = [
        (good.to_bytes()[..40].to_vec(), "damaged"),
        (newer, "newer"),
        (lap("dunes", 0.5).to_bytes(), "dunes"),
    ];
    let mut kept = Vec::new();
    for (bytes, word) in &unusable {
        fs::write(&path, bytes).unwrap();
        let error = laps.load("quay").unwrap_err();
        let (message, place) = (error.to_string(), error.set_aside.unwrap());
        assert!(
            message.contains(word) && message.contains(place.to_str().unwrap()),
            "{message}"
        );
        assert_eq!(laps.load("quay").unwrap(), None);

        fs::write(&path, bytes).unwrap();
        assert!(laps.save_if_best(&good).unwrap());
        kept.extend([bytes, bytes]);
    }
    fs::write(&path, &unusable[1].0).unwrap();
    assert!(ghost::save(&path, &good).unwrap().is_some());
    kept.push(&unusable[1].0);
    for (number, bytes) in (1..).zip(kept) {
        assert_eq!(
            &fs::read(folder.path().join(format!("quay.ghost.aside-{number}"))).unwrap(),
            bytes
        );
    }
    assert_eq!(ghost::load(&path).unwrap(), good);
}

#[test]
fn loading_names_the_file_and_leaves_it_alone() {
    let folder = tempdir().unwrap();
    let (path, bytes) = (
        folder.path().join("friend.ghost"),
        lap("dunes", 1.0).to_bytes(),
    );
    assert!(ghost::load(&path)
        .unwrap_err()
        .to_string()
        .contains("friend.ghost"));
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    let message = ghost::load(&path).unwrap_err().to_string();
    assert!(
        message.contains("friend.ghost: this ghost is damaged"),
        "{message}"
    );
    fs::write(&path, bytes).unwrap();
    let message = ghost::load_for_track(&path, "quay")
        .unwrap_err()
        .to_string();
    assert!(message
        .ends_with("friend.ghost: this ghost was recorded on track \"dunes\", not on \"quay\""));
    assert_eq!(names_in(folder.path()), ["friend.ghost"]);
    assert_eq!(lap("", 1.0).check_track("quay"), Ok(()));
}

#[test]
fn an_oversized_file_is_refused_without_being_read() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("huge.ghost");
    ghost::save(&path, &lap("quay", 1.0)).unwrap();
    let file = fs::OpenOptions::new().write(true).open(&path).unwrap();
    file.set_len(limits::MAX_FILE_BYTES as u64 + 1).unwrap();
    let used = allocation_counter::measure(|| {
        let cause = ghost::load(&path).unwrap_err().cause;
        assert!(matches!(
            cause,
            FileFault::Format(FormatError::OverLimit(_))
        ));
    });
    assert!(used.bytes_total < 10_000);
}

#[test]
fn a_failed_save_names_the_file_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let laps = BestLaps::new(folder.path());
    fs::create_dir(laps.path("quay")).unwrap();
    let message = laps
        .save_if_best(&lap("quay", 1.0))
        .unwrap_err()
        .to_string();
    assert!(message.contains("quay.ghost"), "{message}");
    assert!(ghost::save(&laps.path("quay"), &lap("quay", 1.0)).is_err());
    assert_eq!(names_in(folder.path()), ["quay.ghost"]);
}

#[test]
fn every_track_id_gets_its_own_file_inside_the_folder() {
    let folder = tempdir().unwrap();
    let laps = BestLaps::new(folder.path());
    let long = "é".repeat(300);
    let (long_a, long_b) = (format!("{long}a"), format!("{long}b"));
    let ids = [
        "", ".", "..", "../up", "/top", "C:\\top", "a/b", "a_b", "A_b", "a b", "con", "com1",
        "nul\0!", "東京", "大阪", &long_a, &long_b,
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
            BestLaps::new(folder).save_if_best(&lap).unwrap();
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
        let best = BestLaps::new(folder.path()).load(&track).unwrap();
        assert_eq!(best, Some(lap(&track, 0.1)));
    }
    for mut saver in savers {
        assert!(saver.wait().unwrap().success());
    }
}

#[test]
fn drafts_that_a_killed_game_left_are_cleared_once_they_are_old() {
    let visits: [fn(&BestLaps); 2] = [
        |laps| assert_eq!(laps.load("quay").unwrap(), None),
        |laps| {
            ghost::save(&laps.path("quay"), &lap("quay", 1.0)).unwrap();
            laps.remove("quay").unwrap();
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
        visit(&BestLaps::new(folder.path()));
        assert_eq!(names_in(folder.path()), [".ghost-new.tmp", "notes.tmp"]);
    }
}
