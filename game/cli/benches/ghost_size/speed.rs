//! Time and memory. Work is timed in short pieces, each the fastest of a few rounds, so that other
//! programs on the machine do not count.

use super::{median, record, time_of, Lap, RATE};
use motionkit_core::ghost::{GapTracker, Ghost, RecordSettings, Recorder};
use motionkit_core::Pose;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 3;
const TICKS_PER_MINUTE: usize = 60 * RATE as usize;

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    (0..5 * ROUNDS)
        .map(|_| timed(&mut work).0)
        .fold(f64::INFINITY, f64::min)
}

/// The seconds that each tick took, and finishing.
struct Timing {
    ticks: Vec<f64>,
    finish: f64,
    ghost: Ghost,
}

impl Timing {
    fn of(poses: &[Pose]) -> Self {
        let round = |_| {
            let mut recorder = Recorder::new(RecordSettings::default());
            let push =
                |(tick, pose): (usize, &Pose)| timed(|| recorder.push(time_of(tick), *pose)).0;
            let ticks = poses.iter().enumerate().map(push).collect();
            let (finish, ghost) = timed(|| recorder.finish("", "").expect("the lap has ticks"));
            Self {
                ticks,
                finish,
                ghost,
            }
        };
        let faster = |a: Self, b: Self| Self {
            ticks: a.ticks.iter().zip(b.ticks).map(|(a, b)| a.min(b)).collect(),
            finish: a.finish.min(b.finish),
            ghost: a.ghost,
        };
        (0..ROUNDS)
            .map(round)
            .reduce(faster)
            .expect("there are rounds")
    }

    fn total(&self) -> f64 {
        self.ticks.iter().sum::<f64>() + self.finish
    }

    fn slowest_tick(&self) -> f64 {
        self.ticks.iter().copied().fold(0.0, f64::max)
    }
}

pub fn report(laps: &[Lap]) {
    let timings: Vec<Timing> = laps.iter().map(|lap| Timing::of(&lap.poses)).collect();
    println!("\n| For one lap | Median | Worst |\n|---|--:|--:|");
    let speeds = || timings.iter().map(|lap| lap.ghost.duration() / lap.total());
    println!(
        "| Encoding, times faster than real time | {:.0} | {:.0} |",
        median(speeds()),
        speeds().fold(f64::INFINITY, f64::min)
    );
    let row = |label: &str, seconds: &dyn Fn(&Timing) -> f64| {
        let micros: Vec<f64> = timings.iter().map(|lap| seconds(lap) * 1e6).collect();
        let worst = micros.iter().copied().fold(0.0, f64::max);
        let decimals = if worst < 10.0 { 3 } else { 0 };
        println!(
            "| {label}, µs | {:.decimals$} | {worst:.decimals$} |",
            median(micros)
        );
    };
    row("Slowest tick", &Timing::slowest_tick);
    row("Finishing", &|lap| lap.finish);
    row("Loading from bytes", &|lap| {
        let bytes = lap.ghost.to_bytes();
        fastest(|| Ghost::from_bytes(&bytes))
    });
    row("Sampling a pose", &|lap| {
        per_tick(lap, || lap.ghost.clone(), |ghost, time| ghost.pose_at(time))
    });
    // The player is a tenth slower than the ghost, and 2 m to one side.
    row("Updating the gap", &|lap| {
        let player = |time: f64| {
            lap.ghost
                .position_at(time * 0.9)
                .add_scalar(2.0 / 3.0_f32.sqrt())
        };
        per_tick(
            lap,
            || GapTracker::new(lap.ghost.clone()),
            |tracker, time| tracker.update(time, player(time)),
        )
    });
    report_growth(&laps[0]);
}

fn per_tick<S, T>(
    lap: &Timing,
    start: impl Fn() -> S,
    mut work: impl FnMut(&mut S, f64) -> T,
) -> f64 {
    let ticks = lap.ticks.len().min(TICKS_PER_MINUTE);
    let replay = || {
        let mut state = start();
        for tick in 0..ticks {
            black_box(work(&mut state, time_of(tick)));
        }
    };
    fastest(replay) / ticks as f64
}

/// Repeats up to a minute of one lap, so that both lengths record the same motion.
fn report_growth(lap: &Lap) {
    println!("\n| Recording | Time a minute, ms | Peak memory a minute, KB | Slowest tick, µs | Finishing, µs |");
    println!("|---|--:|--:|--:|--:|");
    for minutes in [6, 60] {
        let repeated = lap.poses.iter().take(TICKS_PER_MINUTE).cycle();
        let poses: Vec<Pose> = repeated.take(minutes * TICKS_PER_MINUTE).copied().collect();
        let timing = Timing::of(&poses);
        let memory =
            allocation_counter::measure(|| drop(record(RecordSettings::default(), &poses)));
        println!(
            "| {minutes} minutes | {:.1} | {:.0} | {:.0} | {:.0} |",
            timing.total() * 1e3 / minutes as f64,
            memory.bytes_max as f64 / 1e3 / minutes as f64,
            timing.slowest_tick() * 1e6,
            timing.finish * 1e6,
        );
    }
}
