//! CameraMovement beside two baselines: `scripts/bench camera [MINUTES [FIRST_SEED]]`.
//! docs/benchmarks/camera.md has the method.

mod baselines;
mod level;
mod run;
mod score;
#[path = "../../tests/support/mod.rs"]
mod support;

use level::{Gait, Level};
use run::{Sample, Stage, CAMERAS};
use score::Score;
use std::process::ExitCode;

/// Each level is played this many times, and each tick's least time is kept.
const REPEATS: usize = 2;

fn main() -> ExitCode {
    let arguments = std::env::args().skip(1).filter(|it| it != "--bench");
    let numbers: Result<Vec<u64>, _> = arguments.map(|it| it.parse()).collect();
    let (minutes, first_seed) = match numbers.as_deref() {
        Ok([]) => (40, 1000),
        Ok(&[minutes]) if minutes >= 2 => (minutes, 1000),
        Ok(&[minutes, seed]) if minutes >= 2 => (minutes, seed),
        _ => {
            eprintln!("usage: scripts/bench camera [MINUTES [FIRST_SEED]], with 2 minutes or more");
            return ExitCode::from(2);
        }
    };
    let [ours, five_rays, spring_arm] = compare(minutes, first_seed);
    let open_casts = most_casts_in_the_open();
    let [small, large] = microseconds_by_size(first_seed);
    println!("\nMost casts in a tick in the open: {open_casts}");
    println!("A tick among 1,000 colliders: {small:.1} µs; among 10,000: {large:.1} µs\n");
    let goals = [
        ("never inside geometry", ours.inside == 0),
        ("hidden under 0.5%", ours.percent(ours.hidden) < 0.5),
        (
            "hidden at most a tenth as often as five rays",
            10 * ours.hidden <= five_rays.hidden,
        ),
        (
            "too close at most a fifth as often as the spring arm",
            5 * ours.needlessly_close <= spring_arm.needlessly_close,
        ),
        (
            "smoother than the spring arm",
            ours.acceleration_p99() < spring_arm.acceleration_p99(),
        ),
        ("at most 4 casts in the open", open_casts <= 4),
        (
            "10,000 colliders cost at most twice 1,000",
            large <= 2.0 * small,
        ),
    ];
    for (goal, met) in goals {
        println!("{} {goal}", if met { "met:   " } else { "MISSED:" });
    }
    ExitCode::from(u8::from(goals.iter().any(|(_, met)| !met)))
}

/// Plays a level for each minute, prints the tables, and returns the totals.
fn compare(minutes: u64, first_seed: u64) -> [Score; 3] {
    let [mut all, mut walking, mut driving] = <[[Score; 3]; 3]>::default();
    for minute in 0..minutes {
        let (gait, scores) = match minute % 2 {
            0 => (Gait::Walking, &mut walking),
            _ => (Gait::Driving, &mut driving),
        };
        let level = Level::generate(first_seed.wrapping_add(minute), gait, 60.0);
        let (stage, runs) = play(&level);
        for (index, samples) in runs.iter().enumerate() {
            scores[index].add(stage.world.graph(), &level, samples);
            all[index].add(stage.world.graph(), &level, samples);
        }
    }
    print_table(&format!("All {minutes} minutes"), &all);
    print_table("Walking", &walking);
    print_table("Driving", &driving);
    all
}

fn play(level: &Level) -> (Stage, [Vec<Sample>; 3]) {
    let mut stages: Vec<Stage> = (0..REPEATS).map(|_| Stage::new(level)).collect();
    let mut runs = <[Vec<Sample>; 3]>::default();
    for &target in &level.route {
        for (run, sample) in runs.iter_mut().zip(quickest(&mut stages, target)) {
            run.push(sample);
        }
    }
    (stages.swap_remove(0), runs)
}

/// Steps copies of one stage, and keeps each camera's least time.
fn quickest(stages: &mut [Stage], target: fyrox::core::algebra::Vector3<f32>) -> [Sample; 3] {
    let ticks = stages.iter_mut().map(|stage| stage.step(target));
    let quicker = |a: Sample, b: Sample| if a.time <= b.time { a } else { b };
    ticks
        .reduce(|a, b| [0, 1, 2].map(|camera| quicker(a[camera], b[camera])))
        .unwrap()
}

fn most_casts_in_the_open() -> u32 {
    let most = |gait| {
        let mut level = Level::generate(0, gait, 30.0);
        level.blocks.truncate(1);
        play(&level).1[0]
            .iter()
            .map(|sample| sample.casts)
            .max()
            .unwrap()
    };
    most(Gait::Walking).max(most(Gait::Driving))
}

/// The same walk in a small level and in a large one, tick about.
fn microseconds_by_size(seed: u64) -> [f64; 2] {
    let level = || Level::generate(seed, Gait::Walking, 15.0);
    let mut stages = [1_000, 10_000].map(|colliders| {
        let mut padded = level();
        padded.pad(colliders);
        [(); REPEATS].map(|()| Stage::new(&padded))
    });
    // The first ticks read the whole graph once, and are left out.
    let route = level().route;
    let mut seconds = [0.0; 2];
    for (tick, &target) in route.iter().enumerate() {
        for (copies, total) in stages.iter_mut().zip(&mut seconds) {
            let time = quickest(copies, target)[0].time;
            *total += if tick < 2 { 0.0 } else { time.as_secs_f64() };
        }
    }
    seconds.map(|total| 1e6 * total / (route.len() - 2) as f64)
}

fn print_table(title: &str, scores: &[Score; 3]) {
    println!("\n{title}\n");
    println!(
        "| Camera | Inside | Hidden | Too close | Too close, with an angle clear \
        | Acceleration, p99 | Jumps a minute | Casts a tick | Time a tick |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (name, score) in CAMERAS.iter().zip(scores) {
        let ticks = f64::from(score.ticks);
        println!(
            "| {name} | {:.2}% | {:.2}% | {:.1}% | {:.2}% | {:.0} m/s² | {:.1} | {:.1} | {:.1} µs |",
            score.percent(score.inside),
            score.percent(score.hidden),
            score.percent(score.close),
            score.percent(score.needlessly_close),
            score.acceleration_p99(),
            f64::from(score.jumps) * 3600.0 / ticks,
            score.casts as f64 / ticks,
            1e6 * score.seconds / ticks,
        );
    }
}
