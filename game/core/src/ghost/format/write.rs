//! A ghost as bytes.

use super::fields::FieldWriter;
use super::layout::{tag, MAGIC, VERSION};
use crate::ghost::limits::MAX_PLATFORM_BYTES;
use crate::ghost::recording::{Ghost, Marker};
use crate::ghost::time::nanos;
use crate::ghost::track::{Quantity, Track};
use std::collections::HashMap;

impl Ghost {
    /// The contents of a `.ghost` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let data = &*self.0;
        let mut file = FieldWriter(MAGIC.to_vec());
        file.0.push(VERSION);
        file.section(tag::HEADER, |header| {
            header.bytes(data.track_id.as_bytes());
            header.bytes(data.name.as_bytes());
            header.whole(data.duration as u64);
            header.float(data.position_tolerance);
            header.float(data.angle_tolerance);
        });
        if !data.splits.is_empty() {
            file.section(tag::SPLITS, |section| write_times(section, &data.splits));
        }
        file.section(tag::POSITION, |section| {
            write_track(section, &data.position)
        });
        if !data.markers.is_empty() {
            file.section(tag::MARKERS, |section| {
                write_markers(section, &data.markers)
            });
        }
        file.section(tag::ROTATION, |section| {
            write_track(section, &data.rotation)
        });
        for number in &data.numbers {
            file.section(tag::NUMBER, |section| {
                section.bytes(number.name.as_bytes());
                section.float(number.tolerance);
                write_track(section, &number.track);
            });
        }
        if let Some(parts) = &data.parts {
            file.whole(tag::PARTS);
            file.bytes(&parts.section);
        }
        if !data.gate_times.is_empty() {
            file.section(tag::GATE_TIMES, |section| {
                write_times(section, &data.gate_times)
            });
        }
        if (1..=MAX_PLATFORM_BYTES).contains(&data.platforms.len()) {
            file.whole(tag::PLATFORMS);
            file.bytes(&data.platforms);
        }
        let checksum = crc32fast::hash(&file.0);
        file.0.extend(checksum.to_le_bytes());
        file.0
    }
}

fn write_times(section: &mut FieldWriter, times: &[f64]) {
    let mut previous = 0.0;
    for &time in times {
        write_time(section, &mut previous, time);
    }
}

fn write_time(section: &mut FieldWriter, previous: &mut f64, time: f64) {
    section.whole((nanos(time) - nanos(*previous)) as u64);
    *previous = time;
}

fn write_track<Q: Quantity>(section: &mut FieldWriter, track: &Track<Q>) {
    section.whole(track.keys.len() as u64);
    section.whole(track.grid.tick as u64);
    section.float(track.grid.step);
    section.0.extend(&track.coded);
}

/// A name is written in full on its first use, and numbered from then on.
fn write_markers(section: &mut FieldWriter, markers: &[Marker]) {
    let mut numbers = HashMap::new();
    let mut previous = 0.0;
    for marker in markers {
        write_time(section, &mut previous, marker.time);
        let unused = numbers.len();
        let number = *numbers.entry(&marker.name).or_insert(unused);
        section.whole(number as u64);
        if number == unused {
            section.bytes(marker.name.as_bytes());
        }
    }
}
