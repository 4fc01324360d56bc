//! `ghost info`: what a ghost file holds.

use crate::failure::Failure;
use crate::input;
use motionkit_core::ghost::{Ghost, Marker};
use serde_json::{json, Value};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The ghost: a file, a share code or a link
    ghost: PathBuf,
    /// Print one JSON object, for other programs
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (ghost, file_size) = input::load_with_size(&options.ghost)?;
    let bytes = file_size.unwrap_or_else(|| ghost.to_bytes().len() as u64);
    if options.json {
        Ok(writeln!(out, "{:#}", as_json(&ghost, bytes))?)
    } else {
        Ok(write_text(&ghost, bytes, out)?)
    }
}

fn as_json(ghost: &Ghost, bytes: u64) -> Value {
    // Through text, so that 0.01 does not become 0.009999999776482582.
    let short = |value: f32| value.to_string().parse::<f64>().ok();
    let marker = |marker: &Marker| json!({ "time": marker.time, "name": marker.name });
    json!({
        "name": ghost.name(),
        "track_id": ghost.track_id(),
        "duration": ghost.duration(),
        "bytes": bytes,
        "position_tolerance": short(ghost.position_tolerance()),
        "angle_tolerance": short(ghost.angle_tolerance()),
        "position_keys": ghost.position_key_times().len(),
        "rotation_keys": ghost.rotation_key_times().len(),
        "moving_parts": ghost.moving_parts().map(|parts| json!({
            "names": parts.parts()[1..].iter().map(|part| &part.name).collect::<Vec<_>>(),
            "tolerance": short(parts.tolerance()),
            "postures": parts.posture_count(),
            "bytes": parts.byte_count(),
        })),
        "splits": ghost.splits(),
        "cuts": ghost.cuts(),
        "numbers": ghost.number_names().collect::<Vec<_>>(),
        "markers": ghost.markers().iter().map(marker).collect::<Vec<_>>(),
    })
}

fn write_text(ghost: &Ghost, bytes: u64, out: &mut impl Write) -> io::Result<()> {
    let track = |keys: usize, tolerance: f32, unit: &str| match tolerance {
        0.0 => format!("{keys} keys, tolerance off"),
        _ => format!("{keys} keys, within {tolerance}{unit}"),
    };
    let times = |times: &[f64]| list(times.iter().map(|time| format!("{time:.3} s")));
    let marker = |marker: &Marker| format!("{} at {:.3} s", marker.name, marker.time);
    let rate = match ghost.duration() {
        0.0 => String::new(),
        seconds => format!(", {:.0} a minute", bytes as f64 * 60.0 / seconds),
    };
    let lines = [
        ("Name", ghost.name().to_owned()),
        ("Track", ghost.track_id().to_owned()),
        ("Duration", format!("{:.3} s", ghost.duration())),
        ("Size", format!("{bytes} bytes{rate}")),
        (
            "Position",
            track(
                ghost.position_key_times().len(),
                ghost.position_tolerance(),
                " m",
            ),
        ),
        (
            "Rotation",
            track(
                ghost.rotation_key_times().len(),
                ghost.angle_tolerance(),
                "°",
            ),
        ),
        (
            "Parts",
            ghost.moving_parts().map_or(String::new(), |parts| {
                let count = parts.parts().len();
                let postures = parts.posture_count();
                format!(
                    "{count} nodes, {postures} postures, within {} m",
                    parts.tolerance()
                )
            }),
        ),
        ("Splits", times(ghost.splits())),
        ("Cuts", times(ghost.cuts())),
        ("Numbers", list(ghost.number_names().map(str::to_owned))),
        ("Markers", list(ghost.markers().iter().map(marker))),
    ];
    for (label, value) in lines {
        writeln!(
            out,
            "{label:<9} {}",
            if value.is_empty() { "-" } else { &value }
        )?;
    }
    Ok(())
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(20).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more (see --json)"),
    }
}
