//! Changes of visibility and of sprite frame as bytes, and back.

use super::error::FormatError::{self, Damaged, OverLimit};
use super::fields::{FieldReader, FieldWriter};
use crate::ghost::limits::MAX_APPEARANCE_CHANGES;
use crate::ghost::parts::{Appearance, SpriteFrame};
use crate::ghost::time::{Nanos, LONGEST, SNAP};
use std::collections::HashMap;

const HIDDEN: u64 = 1;
const SPRITE: u64 = 2;
const FLIP_X: u64 = 4;
const FLIP_Y: u64 = 8;

/// For each part, when its appearance changes, and to what.
type Changes = Vec<Vec<(Nanos, Appearance)>>;

/// An appearance is written in full on its first use, and numbered from then on.
#[derive(Clone, Debug)]
pub(in crate::ghost) struct AppearanceWriter {
    pub(super) changes: Changes,
    pub(super) bytes: FieldWriter,
    numbers: HashMap<Vec<u8>, usize>,
    count: usize,
    time: Nanos,
}

impl AppearanceWriter {
    pub fn new(parts: usize) -> Self {
        Self {
            changes: vec![Vec::new(); parts],
            bytes: FieldWriter::default(),
            numbers: HashMap::new(),
            count: 0,
            time: 0,
        }
    }

    /// Whether there might not be room for this many more ticks.
    pub fn is_full(&self, ticks: usize) -> bool {
        self.count + ticks * self.changes.len() > MAX_APPEARANCE_CHANGES
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.0.len()
    }

    /// Writes the appearances that differ from each part's last.
    pub fn write(&mut self, time: Nanos, appearances: &[Appearance]) {
        for (part, (changes, &now)) in self.changes.iter_mut().zip(appearances).enumerate() {
            if now == changes.last().map_or(Appearance::default(), |last| last.1) {
                continue;
            }
            let gap = (time - self.time + SNAP / 2) / SNAP;
            self.time += gap * SNAP;
            self.count += 1;
            changes.push((self.time, now));
            let encoded = encode(now);
            let unused = self.numbers.len();
            let number = *self.numbers.entry(encoded.clone()).or_insert(unused);
            for whole in [gap as u64, part as u64, number as u64] {
                self.bytes.whole(whole);
            }
            if number == unused {
                self.bytes.0.extend(encoded);
            }
        }
    }
}

fn encode(appearance: Appearance) -> Vec<u8> {
    let mut fields = FieldWriter::default();
    let flag = |flag: u64, is_set: bool| if is_set { flag } else { 0 };
    let hidden = flag(HIDDEN, appearance.hidden);
    match appearance.sprite {
        None => fields.whole(hidden),
        Some(frame) => {
            fields.whole(hidden | SPRITE | flag(FLIP_X, frame.flip_x) | flag(FLIP_Y, frame.flip_y));
            fields.0.extend(frame.sheet.to_be_bytes());
            for value in frame.rectangle {
                fields.float(value);
            }
        }
    }
    fields.0
}

fn read_appearance(fields: &mut FieldReader) -> Result<Appearance, FormatError> {
    let flags = fields.whole()?;
    let mut sprite = None;
    if flags & SPRITE != 0 {
        let sheet = u128::from_be_bytes(fields.array()?);
        let mut rectangle = [0.0; 4];
        for value in &mut rectangle {
            *value = Some(f32::from_le_bytes(fields.array()?))
                .filter(|value| value.is_finite())
                .ok_or(Damaged("a sprite frame is not finite"))?;
        }
        sprite = Some(SpriteFrame {
            sheet,
            rectangle,
            flip_x: flags & FLIP_X != 0,
            flip_y: flags & FLIP_Y != 0,
        });
    }
    Ok(Appearance {
        hidden: flags & HIDDEN != 0,
        sprite,
    })
}

pub(super) fn read_appearances(
    mut fields: FieldReader,
    parts: usize,
) -> Result<Changes, FormatError> {
    let mut changes = vec![Vec::new(); parts];
    let mut known = Vec::new();
    let mut time: Nanos = 0;
    let mut count = 0;
    while !fields.is_empty() {
        count += 1;
        if count > MAX_APPEARANCE_CHANGES {
            return Err(OverLimit("more than a million changes of appearance"));
        }
        time = time.saturating_add((fields.whole()? as Nanos).saturating_mul(SNAP));
        let part = fields.count()?;
        let number = fields.count()?;
        if number == known.len() {
            known.push(read_appearance(&mut fields)?);
        }
        match (changes.get_mut(part), known.get(number)) {
            (Some(changes), Some(&appearance)) if time <= LONGEST + SNAP => {
                changes.push((time, appearance));
            }
            _ => return Err(Damaged("a change of appearance is out of range")),
        }
    }
    Ok(changes)
}
