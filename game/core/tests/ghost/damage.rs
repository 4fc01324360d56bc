//! The reader against files that are cut, changed, forged or newer.

use crate::frozen::SAMPLE;
use crate::frozen_parts::PARTS_SAMPLE;
use motionkit_core::ghost::parts::PartsReplay;
use motionkit_core::ghost::{FormatError, GapTracker, Ghost};

/// `body` with a checksum that matches, so that damage reaches the decoder.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}

fn body() -> Vec<u8> {
    SAMPLE[..SAMPLE.len() - 4].to_vec()
}

fn whole(value: u64) -> Vec<u8> {
    match value {
        ..0x80 => vec![value as u8],
        _ => [vec![value as u8 | 0x80], whole(value >> 7)].concat(),
    }
}

pub fn section(tag: u64, contents: &[u8]) -> Vec<u8> {
    [&whole(tag), &whole(contents.len() as u64), contents].concat()
}

/// A file that claims a duration and a count of keys, and holds 64 bytes for them.
pub fn claiming(nanoseconds: u64, keys: u64) -> Vec<u8> {
    let header = [&[0, 0][..], &whole(nanoseconds), &[0; 8]].concat();
    let track = [&whole(keys)[..], &whole(1000), &[0; 4], &[0; 64]].concat();
    sealed(
        &[
            &SAMPLE[..5],
            &section(0, &header),
            &section(2, &track),
            &section(4, &track),
        ]
        .concat(),
    )
}

#[test]
fn a_file_cut_at_any_length_is_refused() {
    for length in 0..SAMPLE.len() {
        let result = Ghost::from_bytes(&SAMPLE[..length]);
        assert!(
            matches!(result, Err(FormatError::Damaged(_))),
            "{length}: {result:?}"
        );
    }
}

#[test]
fn a_change_to_any_byte_is_refused() {
    for index in 0..SAMPLE.len() {
        for change in 1..=255 {
            let mut bytes = SAMPLE.to_vec();
            bytes[index] ^= change;
            assert!(
                Ghost::from_bytes(&bytes).is_err(),
                "byte {index} ^ {change}"
            );
        }
    }
}

#[test]
fn a_huge_claim_is_refused_before_anything_is_allocated() {
    let day = 86_400_000_000_000;
    for (bytes, message) in [
        (
            claiming(1, u32::MAX.into()),
            "over a limit: it claims more than 16 million keys",
        ),
        (
            claiming(1, u64::MAX >> 1),
            "over a limit: it claims more than 16 million keys",
        ),
        (
            claiming(day + 1, 1),
            "over a limit: it claims more than 24 hours",
        ),
        (
            claiming(day, 1_000_000),
            "damaged: it claims more keys than it holds",
        ),
    ] {
        let mut result = None;
        let used = allocation_counter::measure(|| result = Some(Ghost::from_bytes(&bytes)));
        assert_eq!(
            result.unwrap().unwrap_err().to_string(),
            format!("this ghost is {message}")
        );
        assert_eq!(used.bytes_total, 0);
    }
}

#[test]
fn a_huge_claim_about_parts_is_refused_with_little_allocated() {
    let one_part = [&[0; 4][..], &[1, 0, 0, 0]].concat();
    let keys = |count: u64| {
        [
            &one_part[..],
            &[0, 3, 60, 60, 60, 1],
            &whole(count),
            &[8],
            &[0; 8],
        ]
        .concat()
    };
    for (contents, message) in [
        (
            [&[0; 4][..], &whole(1025)].concat(),
            "more than 1,024 parts",
        ),
        (
            [&one_part[..7], &whole(1 << 40)].concat(),
            "more than 1,024 blend shapes",
        ),
        (
            [&[0; 4][..], &[2, 0, 0, 0, 0, 1, 0]].concat(),
            "comes before its parent",
        ),
        (keys(1_000_001), "more than a million keys"),
        (keys(1_000_000), "cannot be decoded"),
    ] {
        let bytes = sealed(&[body(), section(7, &contents)].concat());
        let mut result = None;
        let used = allocation_counter::measure(|| result = Some(Ghost::from_bytes(&bytes)));
        let error = result.unwrap().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert!(used.bytes_max < 1 << 20);
    }
}

#[test]
fn a_reader_that_does_not_know_the_parts_section_gets_the_same_route() {
    let whole_ghost = Ghost::from_bytes(PARTS_SAMPLE).unwrap();
    let length = whole_ghost.moving_parts().unwrap().byte_count();
    let mut bytes = PARTS_SAMPLE[..PARTS_SAMPLE.len() - 4].to_vec();
    let tag = bytes.len() - length - whole(length as u64).len() - 1;
    assert_eq!(std::mem::replace(&mut bytes[tag], 101), 7);
    let root = Ghost::from_bytes(&sealed(&bytes)).unwrap();
    assert!(root.moving_parts().is_none());
    assert_eq!(root.pose_at(3.3), whole_ghost.pose_at(3.3));
}

#[test]
fn later_versions_can_add_to_the_format() {
    let with = |extra: Vec<u8>| Ghost::from_bytes(&sealed(&[body(), extra].concat()));
    assert_eq!(with(section(301, b"optional")), Ghost::from_bytes(SAMPLE));
    assert_eq!(with(section(300, b"required")), Err(FormatError::Newer));
    let mut newer = SAMPLE.to_vec();
    newer[4] = 2;
    assert_eq!(Ghost::from_bytes(&newer), Err(FormatError::Newer));
    assert_eq!(
        Ghost::from_bytes(b"time,x,y,z"),
        Err(FormatError::NotAGhost)
    );
}

#[test]
fn names_in_a_forged_file_come_out_plain() {
    let mut bytes = body();
    let name = bytes
        .windows(6)
        .position(|found| found == b"Sample")
        .unwrap();
    bytes[name..name + 6].copy_from_slice("\x1b[\u{202e}\n".as_bytes());
    assert_eq!(Ghost::from_bytes(&sealed(&bytes)).unwrap().name(), "[  lap");
}

/// Set `GHOST_FUZZ_ROUNDS` for a longer run.
#[test]
fn fuzzed_files_are_refused_or_safe_to_play() {
    fuzz(&body());
}

#[test]
fn fuzzed_parts_are_refused_or_safe_to_play() {
    fuzz(&PARTS_SAMPLE[..PARTS_SAMPLE.len() - 4]);
}

pub fn fuzz_rounds() -> u64 {
    std::env::var("GHOST_FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap())
}

fn fuzz(body: &[u8]) {
    let rounds = fuzz_rounds();
    let mut accepted = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = body.to_vec();
        for _ in 0..random.u8(1..4) {
            let at = random.usize(5..bytes.len());
            let end = (at + random.usize(1..9)).min(bytes.len());
            match random.u8(..8) {
                0 => drop(bytes.drain(at..end)),
                1 => drop(bytes.splice(at..at, whole(random.u64(..) >> random.u8(..64)))),
                2 => bytes[at..end].fill([0, 0x7f, 0xff][random.usize(..3)]),
                3 => random.fill(&mut bytes[at..end]),
                _ => bytes[at] ^= 1 << random.u8(..8),
            }
        }
        let (bytes, mut result) = (sealed(&bytes), None);
        let used = allocation_counter::measure(|| result = Ghost::from_bytes(&bytes).ok());
        assert!(used.bytes_max < 1 << 20, "seed {seed}");
        if let Some(ghost) = result {
            accepted += 1;
            assert_playable(&ghost, seed);
        }
    }
    assert!(
        accepted > rounds / 100,
        "only {accepted} got past the reader"
    );
}

fn assert_playable(ghost: &Ghost, seed: u64) {
    let mut tracker = GapTracker::new(ghost.clone());
    for step in 0..=20 {
        let time = ghost.duration() * f64::from(step) / 20.0;
        let pose = ghost.pose_at(time);
        let sound = pose.translation.vector.iter().all(|part| part.is_finite())
            && (pose.rotation.norm() - 1.0).abs() < 1e-4
            && ghost.velocity_at(time).iter().all(|part| part.is_finite())
            && ghost.numbers_at(time).all(|(_, value)| value.is_finite())
            && tracker
                .update(time, [step as f32, 0.0, 0.0].into())
                .is_finite();
        assert!(sound, "seed {seed} at {time} s");
        if let Some(parts) = ghost.moving_parts() {
            let mut replay = PartsReplay::new(parts.clone());
            replay.seek(time);
            for part in 0..parts.parts().len() {
                let (local, frame) = (replay.transform(part), replay.appearance(part).sprite);
                let sound = (local.position + local.scale).sum().is_finite()
                    && (local.rotation.norm() - 1.0).abs() < 1e-4
                    && replay.numbers().iter().all(|number| number.is_finite())
                    && frame.is_none_or(|frame| frame.rectangle.iter().all(|v| v.is_finite()));
                assert!(sound, "seed {seed}, part {part} at {time} s");
            }
        }
    }
    assert_eq!(
        Ghost::from_bytes(&ghost.to_bytes()).as_ref(),
        Ok(ghost),
        "seed {seed}"
    );
}
