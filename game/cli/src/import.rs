//! `ghost import`: a CSV file becomes a ghost.

use crate::failure::{tell, Failure};
use crate::lap_csv::{self, Layout, Row};
use crate::output::{protect_input, write_ghost};
use motionkit_core::ghost::limits::{MAX_COORDINATE, MAX_TEXT_BYTES, MIN_ANGLE_TOLERANCE};
use motionkit_core::ghost::{plain_text, Ghost, RecordSettings, Recorder};
use nalgebra::Vector3;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The CSV file
    csv: PathBuf,
    /// The ghost file to write
    #[arg(short, long, value_name = "GHOST")]
    output: PathBuf,
    /// The largest error of position at any row; 0 keeps one sample a cycle
    #[arg(long, value_name = "METRES", default_value_t = RecordSettings::default().position_tolerance, value_parser = metres)]
    tolerance: f32,
    /// The largest error of rotation at any row; 0 keeps one sample a cycle
    #[arg(long, value_name = "DEGREES", default_value_t = RecordSettings::default().angle_tolerance, value_parser = degrees)]
    angle: f32,
    /// The longest time between keys
    #[arg(long, value_name = "SECONDS", default_value_t = RecordSettings::default().cycle, value_parser = seconds)]
    cycle: f64,
    /// A sudden jump this long is replayed as a cut; 0 finds none
    #[arg(long, value_name = "METRES", default_value_t = RecordSettings::default().teleport_distance, value_parser = metres)]
    teleport: f32,
    /// The track id; without one, the ghost fits any track
    #[arg(long, value_name = "ID")]
    track: Option<String>,
    /// The ghost's name [default: the CSV file's]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    layout: Layout,
}

fn metres(text: &str) -> Result<f32, &'static str> {
    let metres = text
        .parse()
        .ok()
        .filter(|metres| (0.0..=MAX_COORDINATE).contains(metres));
    metres.ok_or("give 0 or a positive number of metres, such as 0.01")
}

fn degrees(text: &str) -> Result<f32, &'static str> {
    let allowed =
        |degrees: &f32| *degrees == 0.0 || (MIN_ANGLE_TOLERANCE..=180.0).contains(degrees);
    text.parse()
        .ok()
        .filter(allowed)
        .ok_or("give 0, or from 0.001 to 180 degrees")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    seconds.ok_or("give a positive number of seconds")
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    protect_input(&options.csv, &options.output)?;
    let bad_csv = |problem: String| Failure::of_file(&options.csv, problem);

    let mut settings = RecordSettings::default();
    settings.position_tolerance = options.tolerance;
    settings.angle_tolerance = options.angle;
    settings.cycle = options.cycle;
    settings.teleport_distance = options.teleport;
    let mut recorder = Recorder::new(settings);
    let mut rows = 0_u64;
    let mut first_row = None;
    let mut worst_rounding = 0.0_f64;
    let record = |row: Row| {
        rows += 1;
        first_row.get_or_insert(row);
        let pose = row.pose.cast::<f32>();
        let rounding = pose.translation.vector.cast() - row.pose.translation.vector;
        worst_rounding = worst_rounding.max(rounding.norm());
        let pushed = recorder.push(row.time, pose);
        pushed.map_err(|error| format!("line {}: {error}", row.line))
    };
    let warnings = lap_csv::read(&options.csv, &options.layout, record).map_err(bad_csv)?;
    let file_name = options
        .csv
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let name = options.name.as_deref().unwrap_or(&file_name);
    let track = options.track.as_deref().unwrap_or("");
    let (Some(ghost), Some(first_row)) = (recorder.finish(track, name), first_row) else {
        return Err(bad_csv("there are no rows below the header".into()));
    };
    check_precision(options, &ghost, &first_row, worst_rounding).map_err(bad_csv)?;

    write_ghost(&options.output, &ghost)?;
    for warning in warnings {
        tell(format_args!("{}: {warning}", options.csv.display()));
    }
    for (label, given, stored) in [
        ("name", name, ghost.name()),
        ("track id", track, ghost.track_id()),
    ] {
        if given != stored {
            tell(format_args!("the {label} was stored as \"{stored}\": it must be plain text of at most {MAX_TEXT_BYTES} bytes"));
        }
    }
    let path = plain_text(&options.output.to_string_lossy());
    let seconds = ghost.duration();
    let bytes = ghost.to_bytes().len();
    Ok(writeln!(
        out,
        "{path}: {rows} rows, {seconds:.3} s, {bytes} bytes"
    )?)
}

/// Refuses a route so far from the origin that 32-bit positions take it beyond the tolerance.
fn check_precision(
    options: &Options,
    ghost: &Ghost,
    first_row: &Row,
    worst_rounding: f64,
) -> Result<(), String> {
    let is_within = if options.tolerance == 0.0 {
        worst_rounding <= RecordSettings::default().position_tolerance.into()
    } else {
        // The recorder leaves a tenth of the tolerance for rounding. Beyond that, the error is
        // measured.
        let tolerance = f64::from(options.tolerance);
        worst_rounding <= tolerance / 10.0
            || worst_error(options, ghost, first_row.time).is_some_and(|error| error <= tolerance)
    };
    if is_within {
        return Ok(());
    }
    let start = first_row.pose.translation.vector + options.layout.origin.unwrap_or_default();
    let [x, y, z]: [f64; 3] = start.map(f64::round).into();
    Err(format!(
        "the route is too far from the origin: positions are 32-bit, as in the engine, and are rounded there by up to {worst_rounding:.1e} m; move it with --origin {x},{y},{z}, or give a larger --tolerance"
    ))
}

/// Reads the file again, and returns the ghost's greatest distance from a row. `None` for a pipe,
/// which can be read only once.
fn worst_error(options: &Options, ghost: &Ghost, start_time: f64) -> Option<f64> {
    if !options.csv.is_file() {
        return None;
    }
    let mut worst = 0.0_f64;
    let measure = |row: Row| {
        let replayed: Vector3<f64> = ghost.position_at(row.time - start_time).cast();
        worst = worst.max((replayed - row.pose.translation.vector).norm());
        Ok(())
    };
    lap_csv::read(&options.csv, &options.layout, measure).ok()?;
    Some(worst)
}
