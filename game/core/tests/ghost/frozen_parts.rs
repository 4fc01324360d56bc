//! A file with moving parts, which every later version must read the same, to the bit.

use crate::figure::*;
use motionkit_core::ghost::parts::SpriteFrame;
use motionkit_core::ghost::Ghost;

/// Never regenerate this. It is a recording of `ticks`, and holds every kind of key.
pub const PARTS_SAMPLE: &[u8] = include_bytes!("parts-1.ghost");

/// A clip that repeats faster and faster, a pause, a cut, a mirroring, and uneven last ticks.
pub fn ticks(figure: &Figure) -> Vec<FigureTick> {
    let mut ticks = Figure::ticks(6, |time| {
        let moving = time.min(3.0) + (time - 4.0).max(0.0);
        let mut sample = figure.posed(moving * (6.0 + 0.2 * moving));
        sample.transforms[0].scale.x = if time < 5.0 { 1.0 } else { -1.0 };
        sample.appearances[2].hidden = (1.0..2.0).contains(&time);
        sample.appearances[3].sprite = Some(SpriteFrame {
            sheet: 0x0123_4567_89ab_cdef_0011_2233_4455_6677,
            rectangle: [time.floor() % 2.0 / 2.0, 0.0, 0.5, 1.0],
            flip_x: time > 2.5,
            flip_y: time > 5.5,
        });
        sample
    });
    ticks[270].cut = true;
    ticks[350..].iter_mut().for_each(|tick| tick.time += 0.001);
    ticks
}

#[test]
fn the_sample_with_parts_holds_what_was_recorded() {
    let (figure, ghost) = (Figure::new(2, 2), Ghost::from_bytes(PARTS_SAMPLE).unwrap());
    assert_eq!(ghost.moving_parts().unwrap().parts(), figure.parts);
    figure.assert_within(&ghost, &ticks(&figure), TOLERANCE);
    assert_eq!(ghost.to_bytes(), PARTS_SAMPLE);
}

#[test]
fn the_sample_with_parts_replays_to_the_same_bits() {
    let mut replay = replay_of(&Ghost::from_bytes(PARTS_SAMPLE).unwrap());
    let mut digest = crc32fast::Hasher::new();
    for step in 0..=610 {
        replay.seek(f64::from(step) / 100.0);
        for local in (0..6).map(|part| replay.transform(part)) {
            let values = local.position.iter().chain(&local.rotation.coords);
            for value in values.chain(&local.scale).chain(replay.numbers()) {
                digest.update(&value.to_le_bytes());
            }
        }
    }
    assert_eq!(digest.finalize(), 1_778_212_991);
}
