//! A file of version 1, which every later version must read the same, to the bit, on any platform.

use crate::motions::*;
use motionkit_core::ghost::Ghost;

/// Never regenerate this. It holds every kind of key and section: a drive, a pause long enough
/// to fill the coding tables, a teleport, a marble, and a last stride too long to forecast.
pub const SAMPLE: &[u8] = include_bytes!("version-1.ghost");

#[test]
fn the_sample_holds_what_was_recorded() {
    let ghost = Ghost::from_bytes(SAMPLE).unwrap();
    assert_eq!((ghost.track_id(), ghost.name()), ("Île 1", "Sample lap"));
    assert_eq!(
        (ghost.duration(), ghost.splits()),
        (4000.0, &[3.25, 12.0][..])
    );
    assert_eq!(
        (ghost.position_tolerance(), ghost.angle_tolerance()),
        (0.01, 1.0)
    );
    assert!(ghost.cuts().len() == 1 && (ghost.cuts()[0] - 130.005).abs() < 1e-5);
    let markers = ghost
        .markers()
        .iter()
        .map(|marker| (marker.time, marker.name.as_str()));
    assert!(markers.eq([(1.0, "boost"), (2.5, "horn"), (7.0, "boost")]));
    assert!((ghost.number_at("steering", 2.0).unwrap() - 2.0_f32.sin()).abs() <= 0.01);
    assert_within_tolerance(&ghost, &at_60_hz(130.0, |time| kart(time.min(4.0))));
    assert_eq!(ghost.to_bytes(), SAMPLE);
}

#[test]
fn the_sample_replays_to_the_same_bits() {
    let ghost = Ghost::from_bytes(SAMPLE).unwrap();
    let mut digest = crc32fast::Hasher::new();
    let times = ghost.position_key_times().chain(ghost.rotation_key_times());
    for time in times.chain((0..15_000).map(|step| f64::from(step) / 100.0)) {
        let pose = ghost.pose_at(time);
        digest.update(&time.to_le_bytes());
        let parts = pose
            .translation
            .vector
            .iter()
            .chain(&pose.rotation.coords)
            .copied();
        for part in parts.chain(ghost.number_at("steering", time)) {
            digest.update(&part.to_le_bytes());
        }
    }
    assert_eq!(digest.finalize(), 3_991_156_610);
}
