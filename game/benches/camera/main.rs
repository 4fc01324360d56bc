//! CameraMovement beside two baselines: `scripts/bench camera [FOLDER | MINUTES [FIRST_SEED]]`,
//! `scripts/bench camera orbiting [FOLDER]` and `scripts/bench camera stall`.
//! docs/benchmarks/camera.md has the method.

mod baselines;
mod boxes;
mod course;
mod folder;
#[path = "../shared/glb.rs"]
mod glb;
mod goals;
mod meshes;
mod orbiting;
mod play;
mod scaling;
mod score;
#[path = "../shared/mod.rs"]
mod shared;
mod stall;

use boxes::{Gait, Level};
use course::{Course, RouteKind};
use goals::Goal;
use motionkit_test_support as support;
use play::{Contender, Frame};
use score::{Judge, Measure, Score};
use std::{path::Path, process::ExitCode};

const CONTENDERS: [Contender; 3] = [
    Contender::CameraMovement,
    Contender::SpringArm,
    Contender::FiveRays,
];

/// The scores of the [`CONTENDERS`] on each kind of route.
#[derive(Default)]
struct Table(Vec<(RouteKind, [Score; 3])>);

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|it| it != "--bench")
        .collect();
    let numbers: Result<Vec<u64>, _> = arguments.iter().map(|it| it.parse()).collect();
    let goals = match (numbers.as_deref(), &arguments[..]) {
        (Ok([]), _) => Ok(in_generated_levels(40, 1000)),
        (Ok(&[minutes]), _) if minutes >= 2 => Ok(in_generated_levels(minutes, 1000)),
        (Ok(&[minutes, seed]), _) if minutes >= 2 => Ok(in_generated_levels(minutes, seed)),
        (_, [mode]) if mode == "stall" => Ok(stall::report()),
        (_, [mode]) if mode == "orbiting" => Ok(while_orbiting(
            (1000..1004).flat_map(|seed| meshes::house(seed, 60.0)),
        )),
        (_, [mode, folder]) if mode == "orbiting" => folder::read(Path::new(folder))
            .map(|levels| while_orbiting(levels.into_iter().flat_map(|level| level.1)))
            .map_err(|error| format!("cannot play {folder}: {error}")),
        (Err(_), [folder]) => in_folder(Path::new(folder)),
        _ => Err(
            "usage: scripts/bench camera [FOLDER | MINUTES [FIRST_SEED] | orbiting [FOLDER] \
            | stall], with 2 minutes or more"
                .into(),
        ),
    };
    match goals {
        Ok(goals) => {
            println!();
            goals.iter().for_each(|goal| println!("{goal}"));
            ExitCode::from(u8::from(!goals.iter().all(Goal::is_met)))
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}

fn while_orbiting(courses: impl Iterator<Item = Course>) -> Vec<Goal> {
    let jogs: Vec<_> = courses
        .filter(|it| it.kind == RouteKind::JogWorld)
        .collect();
    orbiting::report(&jogs)
}

fn in_folder(folder: &Path) -> Result<Vec<Goal>, String> {
    let levels = folder::read(folder)
        .map_err(|error| format!("cannot play {}: {error}", folder.display()))?;
    let mut all = Table::default();
    for (name, courses) in levels {
        let mut table = Table::default();
        for course in courses {
            let scores = compare(&course);
            table.add(course.kind, &scores);
            all.add(course.kind, &scores);
        }
        table.print(&name);
    }
    all.print("All levels");
    Ok(all.goals())
}

/// Boxes for `minutes`, and a tenth as long on each kind of route through a mesh.
fn in_generated_levels(minutes: u64, first_seed: u64) -> Vec<Goal> {
    let seeds = |count: u64| (0..count).map(move |index| first_seed.wrapping_add(index));
    let meshes = seeds(minutes.div_ceil(10))
        .flat_map(|seed| [meshes::track(seed, 60.0), meshes::house(seed, 60.0)]);
    let gaits = [Gait::Walking, Gait::Driving].into_iter().cycle();
    let boxes = (seeds(minutes).zip(gaits))
        .map(|(seed, gait)| Level::generate(seed, gait, 60.0).into_course());
    let mut table = Table::default();
    for course in meshes.flatten().chain(boxes) {
        table.add(course.kind, &compare(&course));
    }
    table.print("Generated levels");
    let [small, large] = scaling::microseconds_by_size(first_seed);
    let mut goals = table.goals();
    goals.extend([
        Goal::new(
            "Casts a tick in the open",
            scaling::most_casts_in_the_open().into(),
            4.0,
        ),
        Goal::new(
            "Cost among 10,000 colliders, in those among 1,000",
            large / small,
            2.0,
        ),
        Goal::new(
            "Tick with no target among 100,000 nodes, in bare ticks",
            scaling::cost_of_waiting(),
            1.1,
        ),
    ]);
    goals
}

/// Each camera plays twice, in turn, and each tick's lesser time is kept.
fn compare(course: &Course) -> [Score; 3] {
    let mut world = play::build(&course.scenery);
    let judge = Judge::new(course);
    let [first, second] = [(); 2].map(|()| CONTENDERS.map(|it| play::play(&mut world, course, it)));
    std::array::from_fn(|index| {
        let quicker = |(a, b): (&Frame, &Frame)| Frame {
            time: a.time.min(b.time),
            ..*a
        };
        let frames: Vec<_> = first[index]
            .iter()
            .zip(&second[index])
            .map(quicker)
            .collect();
        judge.score(world.graph(), &frames)
    })
}

impl Table {
    fn add(&mut self, kind: RouteKind, scores: &[Score; 3]) {
        match self.0.iter_mut().find(|row| row.0 == kind) {
            Some((_, totals)) => totals
                .iter_mut()
                .zip(scores)
                .for_each(|(total, it)| total.add(it)),
            None => self.0.push((kind, scores.clone())),
        }
    }

    fn goals(&self) -> Vec<Goal> {
        let mut all = Vec::new();
        for (kind, [ours, arm, rays]) in &self.0 {
            all.extend(goals::of_view(*kind, ours, arm));
            let cost = ours.tick_microseconds();
            let arm_cost = arm.tick_microseconds();
            let more = match kind {
                RouteKind::Boxes => [
                    (
                        "Hidden, against five rays",
                        ours.rate(Measure::Hidden),
                        rays.rate(Measure::Hidden) / 10.0,
                    ),
                    (
                        "Acceleration",
                        ours.acceleration_p99(),
                        arm.acceleration_p99(),
                    ),
                ],
                _ => [
                    ("Mean tick, in the arm's", cost[0] / arm_cost[0], 10.0),
                    ("p99 tick, in the arm's", cost[1] / arm_cost[1], 50.0),
                ],
            };
            all.extend(
                more.map(|(name, it, most)| {
                    Goal::new(format!("{}: {name}", kind.label()), it, most)
                }),
            );
        }
        all
    }

    fn print(&self, title: &str) {
        use Measure::*;
        println!("\n{title}\n");
        println!(
            "| Route | Camera | Inside | Hidden | Close | Pulled in | High | Steep | Blind | Jumps \
            | Snaps | Bobs | Tilting | Turning | Acceleration | Tick |\n|---|---|{}",
            "--:|".repeat(14)
        );
        for (kind, scores) in &self.0 {
            for (contender, score) in CONTENDERS.iter().zip(scores) {
                print!("| {} | {} |", kind.label(), contender.label());
                for measure in [
                    Inside, Hidden, Close, PulledIn, High, Steep, Blind, Jumps, Snaps, Bobs,
                ] {
                    match score.rate(measure) {
                        0.0 => print!(" 0 |"),
                        rate if rate < 1.0 => print!(" {rate:.2} |"),
                        rate => print!(" {rate:.1} |"),
                    }
                }
                let [mean, p99] = score.tick_microseconds();
                let turning = score.degrees_a_second();
                let usual = score.acceleration_p99();
                let rms = score.acceleration_rms();
                print!(" {:.0} |", score.tilt_degrees_a_minute());
                println!(" {turning:.1} | {rms:.0}, {usual:.0} | {mean:.0}, {p99:.0} |");
            }
        }
    }
}
