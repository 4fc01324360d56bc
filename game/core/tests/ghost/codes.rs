//! Share codes as chat programs pass them on, and as strangers forge them.

use crate::damage::{claiming, fuzz_rounds, sealed, section};
use crate::figure::{Figure, TOLERANCE};
use crate::frozen::SAMPLE;
use crate::frozen_parts::PARTS_SAMPLE;
use motionkit_core::ghost::limits::{MAX_SHARED_BYTES, MAX_SHARED_TEXT_BYTES};
use motionkit_core::ghost::{FormatError, Ghost, RecordSettings, Recorder};
use motionkit_core::Pose;

/// Never regenerate this. It is the code of [`SAMPLE`].
const CODE: &str = include_str!("code-1.txt");
const MIB: u64 = 1 << 20;

fn sample() -> Ghost {
    Ghost::from_bytes(SAMPLE).unwrap()
}

fn wrapped(width: usize, joint: &str) -> String {
    let lines = CODE.as_bytes().chunks(width);
    let lines: Vec<&str> = lines.map(|line| str::from_utf8(line).unwrap()).collect();
    lines.join(joint)
}

/// The outcome, and the most bytes that were allocated at once.
fn read_measured(shared: &[u8]) -> (Result<Ghost, FormatError>, u64) {
    let mut outcome = None;
    let used = allocation_counter::measure(|| outcome = Some(Ghost::from_shared(shared)));
    (outcome.unwrap(), used.bytes_max)
}

#[track_caller]
fn assert_over_limit(shared: &[u8], limit: &str, most_memory: u64) {
    let (outcome, memory) = read_measured(shared);
    let error = outcome.unwrap_err().to_string();
    assert!(error.contains(limit), "{error}");
    assert!(memory <= most_memory, "{memory} bytes");
}

#[test]
fn the_frozen_code_is_read_and_written_the_same() {
    assert_eq!(Ghost::from_shared(CODE), Ok(sample()));
    assert_eq!(sample().to_code().unwrap(), CODE);
}

#[test]
fn files_of_any_length_and_moving_parts_come_through_whole() {
    for name_length in 0..=8 {
        let mut recorder = Recorder::new(RecordSettings::default());
        recorder.push(0.0, Pose::identity()).unwrap();
        let ghost = recorder.finish("", &"a".repeat(name_length)).unwrap();
        assert_eq!(Ghost::from_shared(ghost.to_code().unwrap()), Ok(ghost));
    }
    let ghost = Ghost::from_shared(PARTS_SAMPLE).unwrap();
    let copy = Ghost::from_shared(ghost.to_code().unwrap()).unwrap();
    assert_eq!(copy.to_bytes(), PARTS_SAMPLE);
}

#[test]
fn a_code_survives_chat_and_mail() {
    let mut texts = vec![
        format!("Beat my ghost 1st try, 100%: `{CODE}`. See you at 8"),
        format!("```\n{CODE}\n```"),
        format!("<https://example.com/kart/?scene=quay#{CODE}>"),
        format!("https://example.com/out?to=https%3A%2F%2Fexample.org%2F%23{CODE}&from=mail"),
        format!(
            "[example.com/#{}…](https://example.com/#{CODE})",
            &CODE[..30]
        ),
        format!("Mine starts with mkGhost too: {CODE}"),
    ];
    for joint in [
        "\n", "\r\n> > ", " ", "-\n", "=\r\n", "\u{200b}", "\u{ad}", "%0D%0A",
    ] {
        texts.extend([3, 76].map(|width| wrapped(width, joint)));
    }
    for text in texts {
        assert_eq!(Ghost::from_shared(&text), Ok(sample()), "{text}");
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = format!("\u{feff}{}", wrapped(80, "\r\n"));
        let file: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(Ghost::from_shared(file), Ok(sample()));
    }
}

#[test]
fn a_code_cut_at_any_length_is_called_cut_short() {
    for length in 0..CODE.len() {
        let expected = match length {
            ..7 => FormatError::NotAGhost,
            _ => FormatError::Damaged("its code is cut short"),
        };
        assert_eq!(Ghost::from_shared(&CODE[..length]), Err(expected));
    }
}

#[test]
fn a_changed_or_lost_letter_never_gives_another_ghost() {
    for index in 0..CODE.len() {
        for replacement in ["", "0", "z", "zz"] {
            let text = format!(
                "{}{replacement}{} and so on",
                &CODE[..index],
                &CODE[index + 1..]
            );
            let outcome = Ghost::from_shared(text);
            assert!(
                outcome.ok().is_none_or(|it| it == sample()),
                "letter {index}"
            );
        }
    }
}

#[test]
fn a_newer_code_is_called_newer() {
    let newer = CODE.replacen("mkGhost1", "mkGhost2", 1);
    assert_eq!(Ghost::from_shared(newer), Err(FormatError::Newer));
}

#[test]
fn input_past_the_size_limit_is_refused_with_little_memory() {
    assert_over_limit(b"mkGhost1zzzz", "256 KiB", 100);
    let huge = CODE.repeat(20_000);
    assert_over_limit(huge.as_bytes(), "256 KiB", 3 * MIB);
    let (outcome, memory) = read_measured(&vec![b'a'; 30 * MAX_SHARED_TEXT_BYTES]);
    assert_eq!(outcome, Err(FormatError::NotAGhost));
    assert!(memory <= 3 * MIB, "{memory} bytes");

    let of_size = |size: usize| {
        let filler = section(301, &vec![0; size - SAMPLE.len() - 5]);
        sealed(&[&SAMPLE[..SAMPLE.len() - 4], &filler].concat())
    };
    assert_eq!(Ghost::from_shared(of_size(MAX_SHARED_BYTES)), Ok(sample()));
    assert_over_limit(&of_size(MAX_SHARED_BYTES + 1), "256 KiB", 0);
}

#[test]
fn a_small_file_cannot_unpack_to_many_keys() {
    assert_over_limit(&claiming(1, 250_001), "250,000 keys", 0);

    let mut settings = RecordSettings::default();
    settings.cycle = 0.001;
    let mut recorder = Recorder::new(settings);
    for tick in 0..130_000 {
        recorder
            .push(f64::from(tick) / 60.0, Pose::identity())
            .unwrap();
    }
    let ghost = recorder.finish("", "").unwrap();
    assert!(ghost.to_bytes().len() < MAX_SHARED_BYTES);
    assert_over_limit(&ghost.to_bytes(), "250,000 keys", 0);
    assert_eq!(
        ghost.to_code().err(),
        Ghost::from_shared(ghost.to_bytes()).err()
    );
}

#[test]
fn a_small_file_cannot_unpack_to_many_postures() {
    // One bone of a thousand jumps about, so each tick stores a large posture in a few bytes.
    let figure = Figure::new(1000, 1);
    let mut random = fastrand::Rng::with_seed(1);
    let ticks = Figure::ticks(15, |_| {
        let mut sample = figure.posed(0.0);
        sample.transforms[2].position = [random.f32(), random.f32(), random.f32()].into();
        sample.transforms[2].position *= 20.0;
        sample
    });
    let ghost = figure.record(&ticks, TOLERANCE);
    assert!(ghost.to_bytes().len() < MAX_SHARED_BYTES);
    assert_over_limit(&ghost.to_bytes(), "8 million values", 36 * MIB);
    assert_eq!(
        ghost.to_code().err(),
        Ghost::from_shared(ghost.to_bytes()).err()
    );
}

/// `damage.rs` fuzzes the file inside a code. Set `GHOST_FUZZ_ROUNDS` for a longer run.
#[test]
fn fuzzed_codes_are_refused_or_give_the_ghost_that_was_sent() {
    let pieces = [
        "mkGhost",
        "mkGhost1",
        "%",
        "%4",
        "\n> ",
        "zzzzzzzzzzz",
        "\0",
        "é",
        "0000",
    ];
    let expected = sample();
    let mut accepted = 0;
    for seed in 0..fuzz_rounds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = CODE.as_bytes().to_vec();
        for _ in 0..random.u8(1..4) {
            // Half of the damage goes to the prefix and the length.
            let reach = if random.bool() { 14 } else { text.len() };
            let at = random.usize(..=reach.min(text.len()));
            let end = (at + random.usize(..12)).min(text.len());
            match random.u8(..6) {
                0 => drop(text.drain(at..end)),
                1 => text.truncate(at),
                2 => random.fill(&mut text[at..end]),
                3 => text[at..end].fill_with(|| random.alphanumeric() as u8),
                _ => drop(text.splice(at..at, random.choice(pieces).unwrap().bytes())),
            }
        }
        let (outcome, memory) = read_measured(&text);
        assert!(memory < MIB, "seed {seed}");
        if let Ok(ghost) = outcome {
            accepted += 1;
            assert_eq!(ghost, expected, "seed {seed}");
        }
    }
    assert!(accepted > fuzz_rounds() / 100, "only {accepted} were read");
}
