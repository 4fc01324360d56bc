//! `ghost compare`: where one run won and lost time against another.

use crate::comparison::{Reading, Run};
use crate::failure::{tell, Failure};
use crate::input;
use crate::output::{protect_input, write_text};
use crate::plot;
use motionkit_core::ghost::{plain_text, GapTracker, Ghost};
use motionkit_core::race::is_automatic_id;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// The ghost to measure against
    a: PathBuf,
    /// The ghost that is measured
    b: PathBuf,
    /// Draw both routes and the gap
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let a = load("A", &options.a)?;
    let b = load("B", &options.b)?;
    let readings = follow(&a.ghost, &b.ghost);
    let is_same_route = share_a_route(&a.ghost, &b.ghost, &readings);
    // An id that was made from gates changes when one is nudged, so there the route decides.
    let has_automatic_ids = [&a, &b]
        .iter()
        .all(|run| is_automatic_id(run.ghost.track_id()));
    let is_same_course = has_automatic_ids && is_same_route;
    if !a.ghost.track_id().is_empty() && !is_same_course {
        let same_track = b.ghost.check_track(a.ghost.track_id());
        same_track.map_err(|wrong| Failure::of_file(&options.b, wrong))?;
    }
    if let Some(path) = &options.plot {
        protect_input(&options.a, path)?;
        protect_input(&options.b, path)?;
        let svg = plot::draw(&a, &b, &readings).map_err(|error| Failure::of_file(path, error))?;
        write_text(path, |file| file.write_all(svg.as_bytes()))?;
    }
    if !is_same_route {
        tell("the two routes are mostly far apart, so the gaps mean little");
    }
    let splits = [&a, &b].map(|run| run.ghost.splits().len());
    if splits[0] != splits[1] {
        tell(format_args!(
            "the splits are not listed, because A has {} and B has {}",
            splits[0], splits[1]
        ));
    }
    write_summary(&a, &b, out)?;
    Ok(write_stretches(&b.ghost, &readings, out)?)
}

fn load(letter: &str, path: &Path) -> Result<Run, Failure> {
    let ghost = input::load(path)?;
    let label = match ghost.name() {
        "" => format!("{letter}: {}", plain_text(&input::name(path))),
        name => format!("{letter}: {name}"),
    };
    Ok(Run { label, ghost })
}

/// Replays B as a player who races A, sixty times a second.
fn follow(a: &Ghost, b: &Ghost) -> Vec<Reading> {
    let mut tracker = GapTracker::new(a.clone());
    let ticks = (b.duration() * 60.0).ceil().clamp(1.0, 500_000.0) as u32;
    let read = |tick: u32| {
        let time = b.duration() * f64::from(tick) / f64::from(ticks);
        Reading {
            time,
            gap: tracker.update(time, b.position_at(time)),
        }
    };
    (0..=ticks).map(read).collect()
}

/// Whether B mostly keeps near A, next to how far it gets from its start.
fn share_a_route(a: &Ghost, b: &Ghost, readings: &[Reading]) -> bool {
    let from_start = |at: &Reading| (b.position_at(at.time) - b.position_at(0.0)).norm();
    let near = 1.0 + readings.iter().map(from_start).fold(0.0, f32::max) / 10.0;
    let is_near =
        |at: &&Reading| (b.position_at(at.time) - a.position_at(at.time - at.gap)).norm() < near;
    readings.iter().filter(is_near).count() * 2 > readings.len()
}

fn write_summary(a: &Run, b: &Run, out: &mut impl Write) -> io::Result<()> {
    for run in [a, b] {
        writeln!(out, "{}, {:.3} s", run.label, run.ghost.duration())?;
    }
    match b.ghost.duration() - a.ghost.duration() {
        slower @ 0.0005.. => writeln!(out, "B is {slower:.3} s slower.")?,
        slower @ ..-0.0005 => writeln!(out, "B is {:.3} s faster.", -slower)?,
        _ => writeln!(out, "A and B take the same time.")?,
    }
    let a = a.ghost.splits();
    let b = b.ghost.splits();
    if !a.is_empty() && a.len() == b.len() {
        writeln!(out, "\nSplit          A          B      B - A")?;
        for (number, (a, b)) in (1..).zip(a.iter().zip(b)) {
            writeln!(out, "{number:>5} {a:>10.3} {b:>10.3} {:>+10.3}", b - a)?;
        }
    }
    Ok(())
}

fn write_stretches(b: &Ghost, readings: &[Reading], out: &mut impl Write) -> io::Result<()> {
    let stretches = stretches(readings);
    if stretches.is_empty() {
        return writeln!(
            out,
            "\nThe gap never changes by {SMALLEST_SWING} s or more."
        );
    }
    writeln!(
        out,
        "\n{:<22}{:<17}{:<11}From x, y, z",
        "B's time", "B", "Gap after"
    )?;
    for (from, to) in stretches {
        let change = to.gap - from.gap;
        let verb = if change > 0.0 { "lost" } else { "won" };
        let place = b.position_at(from.time);
        writeln!(
            out,
            "{:<22}{:<17}{:<11}{:.1}, {:.1}, {:.1}",
            format!("{:.2} to {:.2} s", from.time, to.time),
            format!("{verb} {:.2} s", change.abs()),
            format!("{:+.2} s", to.gap),
            place.x,
            place.y,
            place.z,
        )?;
    }
    Ok(())
}

const SMALLEST_SWING: f64 = 0.05;

/// The stretches over which the gap grows or shrinks, ignoring wobbles that are small beside them.
fn stretches(readings: &[Reading]) -> Vec<(Reading, Reading)> {
    let widest = readings.iter().map(|at| at.gap.abs()).fold(0.0, f64::max);
    let swing = (widest / 20.0).max(SMALLEST_SWING);
    let mut turns = Vec::new();
    let mut lowest = 0;
    let mut highest = 0;
    let mut rising = None;
    for (index, at) in readings.iter().enumerate() {
        if at.gap < readings[lowest].gap {
            lowest = index;
        }
        if at.gap > readings[highest].gap {
            highest = index;
        }
        if rising != Some(true) && at.gap >= readings[lowest].gap + swing {
            turns.push(lowest);
            highest = index;
            rising = Some(true);
        } else if rising != Some(false) && at.gap <= readings[highest].gap - swing {
            turns.push(highest);
            lowest = index;
            rising = Some(false);
        }
    }
    turns.extend(rising.map(|rising| if rising { highest } else { lowest }));
    turns
        .windows(2)
        .flat_map(|ends| without_level_parts(&readings[ends[0]..=ends[1]], swing))
        .collect()
}

/// Splits a stretch where the gap stays level for seconds, so that two mistakes with an even race
/// between them are told apart, and each is placed where it happened.
fn without_level_parts(stretch: &[Reading], swing: f64) -> Vec<(Reading, Reading)> {
    let first = stretch[0];
    let last = stretch[stretch.len() - 1];
    let direction = (last.gap - first.gap).signum();
    let mean_slope = (last.gap - first.gap).abs() / (last.time - first.time);
    let level = (swing / 5.0).min(0.01);
    // Each reading at which the gap has moved on by `level`, paired with the last one before that.
    let mut parts: Vec<(Reading, Reading)> = Vec::new();
    let mut mark = first;
    for pair in stretch.windows(2) {
        if (pair[1].gap - mark.gap) * direction < level {
            continue;
        }
        let shortest_rest = if parts.is_empty() { 0.0 } else { 2.0 };
        let was_level = pair[1].time - mark.time > (5.0 * level / mean_slope).max(shortest_rest);
        match parts.last_mut() {
            Some(part) if !was_level => part.1 = pair[1],
            _ if was_level => parts.push((
                Reading {
                    time: pair[0].time,
                    ..mark
                },
                pair[1],
            )),
            _ => parts.push((mark, pair[1])),
        }
        mark = pair[1];
    }
    parts.retain(|(from, to)| (to.gap - from.gap).abs() >= SMALLEST_SWING);
    if parts.is_empty() {
        parts.push((first, last));
    }
    parts
}
