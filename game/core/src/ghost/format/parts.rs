//! The section that holds a ghost's moving parts.

use super::appearances::{read_appearances, AppearanceWriter};
use super::error::FormatError::{self, Damaged, OverLimit};
use super::fields::{FieldReader, FieldWriter};
use super::postures::{read_postures, PostureUnits, PostureWriter};
use super::read::DecodeLimits;
use crate::ghost::limits::{MAX_PARTS, MAX_PART_NUMBERS};
use crate::ghost::parts::{MovingParts, Part, PostureShape};
use crate::ghost::time::{Nanos, LONGEST};

/// Puts together what was coded while recording.
pub(in crate::ghost) fn finish_parts(
    tolerance: f32,
    parts: Vec<Part>,
    appearances: AppearanceWriter,
    postures: PostureWriter,
) -> MovingParts {
    let mut section = FieldWriter::default();
    section.float(tolerance);
    section.whole(parts.len() as u64);
    for part in &parts {
        section.bytes(part.name.as_bytes());
        section.whole(part.parent as u64);
        section.whole(part.numbers.len() as u64);
        for name in &part.numbers {
            section.bytes(name.as_bytes());
        }
    }
    section.bytes(&appearances.bytes.0);
    section.bytes(&postures.units.exponents);
    section.whole(postures.units.tick as u64);
    let (built, coded) = postures.finish();
    section.whole(built.timeline.keys.len() as u64);
    section.bytes(&coded);
    MovingParts {
        tolerance,
        moves: built.moved_parts(parts.iter().map(|part| part.numbers.len())),
        parts,
        timeline: built.timeline,
        appearances: appearances.changes,
        section: section.0,
    }
}

/// Whatever follows the fields read here is room for later ones.
pub(super) fn read_parts(bytes: &[u8], limits: &DecodeLimits) -> Result<MovingParts, FormatError> {
    let mut section = FieldReader(bytes);
    let tolerance = section.size()?;
    let parts = read_part_list(&mut section)?;
    let shape = PostureShape::of(&parts);
    let appearances = read_appearances(FieldReader(section.bytes()?), parts.len())?;
    let units = PostureUnits {
        exponents: section.bytes()?.to_vec(),
        tick: section.whole()? as Nanos,
    };
    if !(1..=LONGEST).contains(&units.tick)
        || units.exponents.len() != shape.properties().count()
        || units.exponents.iter().any(|&exponent| exponent > 127)
    {
        return Err(Damaged("the units of its parts are out of range"));
    }
    let count = section.count()?;
    let (most_keys, too_many) = &limits.posture_keys;
    if count > *most_keys {
        return Err(too_many.clone());
    }
    let built = read_postures(shape, &units, count, section.bytes()?, limits)?;
    Ok(MovingParts {
        tolerance,
        moves: built.moved_parts(parts.iter().map(|part| part.numbers.len())),
        parts,
        timeline: built.timeline,
        appearances,
        section: bytes.to_vec(),
    })
}

fn read_part_list(section: &mut FieldReader) -> Result<Vec<Part>, FormatError> {
    let count = section.count()?;
    if count > MAX_PARTS {
        return Err(OverLimit("more than 1,024 parts"));
    } else if count == 0 {
        return Err(Damaged("its list of parts is empty"));
    }
    let mut parts = Vec::new();
    let mut numbers_left = MAX_PART_NUMBERS;
    for index in 0..count {
        let name = section.text()?;
        let parent = section.count()?;
        let numbers = section.count()?;
        if parent >= index.max(1) {
            return Err(Damaged("a part comes before its parent"));
        }
        numbers_left = numbers_left
            .checked_sub(numbers)
            .ok_or(OverLimit("more than 1,024 blend shapes"))?;
        parts.push(Part {
            name,
            parent,
            numbers: (0..numbers)
                .map(|_| section.text())
                .collect::<Result<_, _>>()?,
        });
    }
    Ok(parts)
}
