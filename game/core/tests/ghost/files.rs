//! Ghosts on disk.

use crate::motions::*;
use motionkit_core::ghost::{self, limits, FileFault, FormatError, Ghost, RecordSettings};
use std::fs;
use std::path::Path;
use tempfile::tempdir;

pub fn lap(track_id: &str, seconds: f64) -> Ghost {
    let recorder = recorder_of(RecordSettings::default(), &at_60_hz(seconds, kart));
    recorder.finish(track_id, "lap").unwrap()
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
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
fn saving_over_a_file_that_cannot_be_read_sets_it_aside() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("quay.ghost");
    fs::write(&path, "notes").unwrap();
    let place = ghost::save(&path, &lap("quay", 1.0)).unwrap().unwrap();
    assert_eq!(fs::read(place).unwrap(), b"notes");
    assert_eq!(ghost::load(&path).unwrap(), lap("quay", 1.0));
}
