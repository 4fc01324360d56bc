//! Bytes as a ghost. Nothing in them is trusted: memory grows only with what has been decoded.

use super::error::FormatError::{self, Damaged, Newer, NotAGhost, OverLimit};
use super::fields::FieldReader;
use super::keys::{read_keys, MAX_KEYS_PER_BYTE};
use super::layout::{tag, MAGIC, OPENING_BYTES, VERSION};
use super::parts::read_parts;
use crate::ghost::limits::{
    MAX_FILE_BYTES, MAX_KEYS, MAX_MARKERS, MAX_NUMBERS, MAX_POSTURE_KEYS, MAX_POSTURE_VALUES,
    MAX_SPLITS,
};
use crate::ghost::recording::{Ghost, Marker, NamedNumber, Recording};
use crate::ghost::time::{seconds, Nanos, LONGEST};
use crate::ghost::track::{Grid, Quantity, Track};
use std::sync::Arc;

const CUT_SHORT: FormatError = Damaged("it is cut short");

/// Judges a file by its first `OPENING_BYTES`.
pub(in crate::ghost) fn check_opening(bytes: &[u8]) -> Result<(), FormatError> {
    if bytes
        .iter()
        .zip(MAGIC)
        .any(|(found, wanted)| found != wanted)
    {
        return Err(NotAGhost);
    }
    match bytes.get(MAGIC.len()) {
        Some(&VERSION) => Ok(()),
        Some(0) => Err(Damaged("its version is zero")),
        Some(_) => Err(Newer),
        None => Err(CUT_SHORT),
    }
}

pub(in crate::ghost) fn check_size(bytes: u64) -> Result<(), FormatError> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(OverLimit("more than 256 MiB"));
    }
    Ok(())
}

impl Ghost {
    /// Reads the contents of a `.ghost` file. Any bytes are safe to pass.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let sections = Sections::of_file(bytes)?;
        Ok(Self(Arc::new(sections.decode()?)))
    }
}

/// The most that a file may unpack to. Each count comes with the error for passing it.
pub(super) struct DecodeLimits {
    pub keys: (usize, FormatError),
    pub posture_keys: (usize, FormatError),
    pub posture_values: (usize, FormatError),
}

impl Default for DecodeLimits {
    fn default() -> Self {
        Self {
            keys: (MAX_KEYS, OverLimit("more than 16 million keys")),
            posture_keys: (
                MAX_POSTURE_KEYS,
                OverLimit("more than a million keys for its parts"),
            ),
            posture_values: (
                MAX_POSTURE_VALUES,
                OverLimit("more than 64 million values for its parts"),
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Sections<'a> {
    pub limits: DecodeLimits,
    header: Option<&'a [u8]>,
    splits: Option<&'a [u8]>,
    markers: Option<&'a [u8]>,
    position: Option<&'a [u8]>,
    rotation: Option<&'a [u8]>,
    numbers: Vec<&'a [u8]>,
    pub parts: Option<&'a [u8]>,
    pub sketch: Option<&'a [u8]>,
    gate_times: Option<&'a [u8]>,
    pub platforms: Option<&'a [u8]>,
}

impl<'a> Sections<'a> {
    pub fn of_file(bytes: &'a [u8]) -> Result<Self, FormatError> {
        check_opening(bytes)?;
        check_size(bytes.len() as u64)?;
        let (checked, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
        if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
            return Err(Damaged(
                "its checksum does not match, so it was cut short or changed",
            ));
        }
        Self::find(checked.get(OPENING_BYTES..).ok_or(CUT_SHORT)?)
    }

    fn find(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut file = FieldReader(bytes);
        let mut found = Self::default();
        while !file.is_empty() {
            let tag = file.whole()?;
            let body = file.bytes()?;
            let place = match tag {
                tag::HEADER => &mut found.header,
                tag::SPLITS => &mut found.splits,
                tag::MARKERS => &mut found.markers,
                tag::POSITION => &mut found.position,
                tag::ROTATION => &mut found.rotation,
                tag::PARTS => &mut found.parts,
                tag::SKETCH => &mut found.sketch,
                tag::GATE_TIMES => &mut found.gate_times,
                tag::PLATFORMS => &mut found.platforms,
                tag::NUMBER if found.numbers.len() == MAX_NUMBERS => {
                    return Err(OverLimit("more than 64 named numbers"));
                }
                tag::NUMBER => {
                    found.numbers.push(body);
                    continue;
                }
                _ if tag % 2 == 1 => continue,
                _ => return Err(Newer),
            };
            if place.replace(body).is_some() {
                return Err(Damaged("a section appears twice"));
            }
        }
        Ok(found)
    }

    pub fn decode(self) -> Result<Recording, FormatError> {
        let required =
            |body: Option<&'a [u8]>| body.map(FieldReader).ok_or(Damaged("a section is missing"));
        // Whatever follows the fields read here is room for later ones.
        let mut header = required(self.header)?;
        let track_id = header.text()?;
        let name = header.text()?;
        let duration = header.whole()? as Nanos;
        if duration > LONGEST {
            return Err(OverLimit("more than 24 hours"));
        }
        let position_tolerance = header.size()?;
        let angle_tolerance = header.size()?;

        // Every count is checked before the first key is decoded.
        let mut keys_left = self.limits.keys.clone();
        let position = CodedTrack::open(required(self.position)?, &mut keys_left)?;
        let rotation = CodedTrack::open(required(self.rotation)?, &mut keys_left)?;
        let mut coded_numbers = Vec::new();
        for mut section in self.numbers.into_iter().map(FieldReader) {
            let name = section.text()?;
            let tolerance = section.size()?;
            coded_numbers.push((name, tolerance, CodedTrack::open(section, &mut keys_left)?));
        }
        let numbers = coded_numbers.into_iter().map(|(name, tolerance, coded)| {
            Ok(NamedNumber {
                name,
                tolerance,
                track: coded.decode(duration)?,
            })
        });

        Ok(Recording {
            track_id,
            name,
            duration,
            position_tolerance,
            angle_tolerance,
            splits: read_splits(FieldReader(self.splits.unwrap_or_default()), duration)?,
            gate_times: read_splits(FieldReader(self.gate_times.unwrap_or_default()), duration)?,
            platforms: self.platforms.unwrap_or_default().to_vec(),
            markers: read_markers(FieldReader(self.markers.unwrap_or_default()), duration)?,
            position: position.decode(duration)?,
            rotation: rotation.decode(duration)?,
            numbers: numbers.collect::<Result<_, _>>()?,
            parts: self
                .parts
                .map(|bytes| read_parts(bytes, &self.limits))
                .transpose()?
                .map(Arc::new),
        })
    }
}

struct CodedTrack<'a> {
    count: usize,
    grid: Grid,
    coded: &'a [u8],
}

impl<'a> CodedTrack<'a> {
    fn open(
        mut section: FieldReader<'a>,
        (keys_left, too_many): &mut (usize, FormatError),
    ) -> Result<Self, FormatError> {
        let count = section.count()?;
        *keys_left = keys_left
            .checked_sub(count)
            .ok_or_else(|| too_many.clone())?;
        let grid = Grid {
            tick: section.whole()? as Nanos,
            step: section.size()?,
        };
        if !(1..=LONGEST).contains(&grid.tick) {
            return Err(Damaged("its tick length is out of range"));
        }
        if count > section.0.len() * MAX_KEYS_PER_BYTE {
            return Err(Damaged("it claims more keys than it holds"));
        }
        Ok(Self {
            count,
            grid,
            coded: section.0,
        })
    }

    fn decode<Q: Quantity>(self, duration: Nanos) -> Result<Track<Q>, FormatError> {
        read_keys(self.grid, self.count, duration, self.coded)
            .ok_or(Damaged("its keys cannot be decoded"))
    }
}

fn read_time(
    section: &mut FieldReader,
    time: &mut Nanos,
    duration: Nanos,
) -> Result<f64, FormatError> {
    *time = time.saturating_add(section.whole()? as Nanos);
    if *time > duration {
        return Err(Damaged("a split or marker lies after the end"));
    }
    Ok(seconds(*time))
}

fn read_splits(mut section: FieldReader, duration: Nanos) -> Result<Vec<f64>, FormatError> {
    let mut splits = Vec::new();
    let mut time = 0;
    while !section.is_empty() {
        if splits.len() == MAX_SPLITS {
            return Err(OverLimit("more than 100,000 splits"));
        }
        splits.push(read_time(&mut section, &mut time, duration)?);
    }
    Ok(splits)
}

fn read_markers(mut section: FieldReader, duration: Nanos) -> Result<Vec<Marker>, FormatError> {
    let mut markers = Vec::new();
    let mut names = Vec::new();
    let mut clock = 0;
    while !section.is_empty() {
        if markers.len() == MAX_MARKERS {
            return Err(OverLimit("more than 100,000 markers"));
        }
        let time = read_time(&mut section, &mut clock, duration)?;
        let number = section.count()?;
        if number == names.len() {
            names.push(section.text()?);
        }
        let name = names.get(number).ok_or(Damaged("a marker has no name"))?;
        markers.push(Marker {
            time,
            name: name.clone(),
        });
    }
    Ok(markers)
}
