//! Size, error and speed of ghosts: `scripts/bench ghost_size FOLDER`, for a folder of CSV laps.

#[allow(unused_imports)]
#[path = "../../src/lap_csv/mod.rs"]
mod lap_csv;
mod speed;

use motionkit_core::ghost::{Ghost, RecordSettings, Recorder};
use motionkit_core::Pose;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const RATE: f64 = 60.0;
/// A time, a position and a quaternion.
const RAW_BYTES_PER_TICK: usize = 8 * size_of::<f32>();

/// One pose for each tick of `RATE`.
struct Lap {
    name: String,
    poses: Vec<Pose>,
}

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let Some(folder) = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
    else {
        eprintln!("usage: scripts/bench ghost_size FOLDER, where FOLDER holds CSV files of time,x,y,z,qx,qy,qz,qw");
        return ExitCode::from(2);
    };
    match read_laps(Path::new(&folder)) {
        Ok(laps) => {
            report_sizes(&laps);
            report_codes(&laps);
            speed::report(&laps);
            ExitCode::SUCCESS
        }
        Err(problem) => {
            eprintln!("{folder}: {problem}");
            ExitCode::FAILURE
        }
    }
}

fn read_laps(folder: &Path) -> Result<Vec<Lap>, String> {
    let entries = folder.read_dir().map_err(|error| error.to_string())?;
    let is_csv = |path: &PathBuf| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("csv"))
    };
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_csv)
        .collect();
    if paths.is_empty() {
        return Err("there are no CSV files in this folder".into());
    }
    paths.sort();
    let read = |path: &PathBuf| {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let mut rows = Vec::new();
        let read = lap_csv::read(path, &Default::default(), |row| {
            rows.push(row);
            Ok(())
        });
        match read.and_then(|_| resample(&rows)) {
            Ok(poses) => Ok(Lap { name, poses }),
            Err(problem) => Err(format!("{name}: {problem}")),
        }
    };
    paths.iter().map(read).collect()
}

/// Straight lines for position, and slerp for rotation.
fn resample(rows: &[lap_csv::Row]) -> Result<Vec<Pose>, String> {
    let seconds = rows
        .first()
        .zip(rows.last())
        .map_or(0.0, |(first, last)| last.time - first.time);
    if !(1.0..=motionkit_core::ghost::limits::MAX_SECONDS).contains(&seconds) {
        return Err("a lap must last from a second to 24 hours".into());
    }
    let pose_at = |tick: usize| {
        let time = rows[0].time + time_of(tick);
        let next = rows
            .partition_point(|row| row.time <= time)
            .min(rows.len() - 1);
        let from = &rows[next - 1];
        let to = &rows[next];
        let part = (time - from.time) / (to.time - from.time);
        from.pose.lerp_slerp(&to.pose, part.min(1.0)).cast()
    };
    Ok((0..=(seconds * RATE + 1e-3) as usize)
        .map(pose_at)
        .collect())
}

fn time_of(tick: usize) -> f64 {
    tick as f64 / RATE
}

fn record<'a>(settings: RecordSettings, poses: impl IntoIterator<Item = &'a Pose>) -> Recorder {
    let mut recorder = Recorder::new(settings);
    for (tick, pose) in poses.into_iter().enumerate() {
        recorder
            .push(time_of(tick), *pose)
            .expect("the poses were checked");
    }
    recorder
}

/// Bytes a minute of the whole file, and the worst errors in metres and degrees after loading it.
fn measure(lap: &Lap, settings: RecordSettings) -> [f64; 3] {
    let ghost = record(settings, &lap.poses)
        .finish("benchmark", &lap.name)
        .expect("the lap has ticks");
    let bytes = ghost.to_bytes();
    let ghost = Ghost::from_bytes(&bytes).expect("the file was just written");
    let mut metres = 0.0_f64;
    let mut degrees = 0.0_f64;
    for (tick, pose) in lap.poses.iter().enumerate() {
        let real = pose.cast::<f64>();
        let replayed = ghost.pose_at(time_of(tick)).cast::<f64>();
        metres = metres.max((real.translation.vector - replayed.translation.vector).norm());
        degrees = degrees.max(real.rotation.angle_to(&replayed.rotation).to_degrees());
    }
    [
        bytes.len() as f64 * 60.0 / ghost.duration(),
        metres,
        degrees,
    ]
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

fn report_sizes(laps: &[Lap]) {
    let mut each_second = RecordSettings::default();
    each_second.position_tolerance = 0.0;
    each_second.angle_tolerance = 0.0;
    let print = |name: &str, row: [f64; 7]| {
        let [bytes, metres, degrees, sparse_bytes, sparse_metres, sparse_degrees, raw] = row;
        let millimetres = metres * 1000.0;
        println!("| {name} | {bytes:.0} | {millimetres:.2} mm, {degrees:.3}° | {sparse_bytes:.0} | {sparse_metres:.1} m, {sparse_degrees:.0}° | {raw:.0} |");
    };
    println!("| Lap | Ghost, bytes a minute | Worst error | One sample a second, bytes a minute | Worst error | Raw f32, bytes a minute |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut rows = Vec::new();
    for lap in laps {
        let [a, b, c] = measure(lap, RecordSettings::default());
        let [d, e, f] = measure(lap, each_second);
        let raw =
            (RAW_BYTES_PER_TICK * lap.poses.len()) as f64 * 60.0 / time_of(lap.poses.len() - 1);
        print(&lap.name, [a, b, c, d, e, f, raw]);
        rows.push([a, b, c, d, e, f, raw]);
    }
    let column = |index: usize| rows.iter().map(move |row| row[index]);
    print(
        "**Median**",
        std::array::from_fn(|index| median(column(index))),
    );
    print(
        "**Largest**",
        std::array::from_fn(|index| column(index).fold(0.0, f64::max)),
    );
}

fn report_codes(laps: &[Lap]) {
    let characters_a_minute = |lap: &Lap| {
        let ghost = record(RecordSettings::default(), &lap.poses).finish("benchmark", &lap.name)?;
        Some(ghost.to_code().ok()?.len() as f64 * 60.0 / ghost.duration())
    };
    let rates: Vec<f64> = laps.iter().filter_map(characters_a_minute).collect();
    if let Some(largest) = rates.iter().copied().reduce(f64::max) {
        let median = median(rates);
        println!("\nShare codes, characters a minute: median {median:.0}, largest {largest:.0}");
    }
}
