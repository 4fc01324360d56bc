//! Times whole engine ticks with many platforms, and one path evaluation with many waypoints.
//!
//! `scripts/bench platform [COUNT...]`

#[path = "../shared/mod.rs"]
mod shared;

mod contenders;
mod crush_check;
mod hard_cases;

use contenders::{Contender, Field};
use motionkit::MovingPlatform;
use motionkit_test_support as support;
use shared::median;
use std::{hint::black_box, time::Instant};
use support::{at, vec3, World, TICK};

const CONTENDERS: [Contender; 3] = [Contender::Floor, Contender::Platform, Contender::Animation];
/// Long enough for everything to be created and for the crates to settle.
const WARM_UP_TICKS: usize = 20;
const ROUNDS: usize = 24;
const TICKS_A_ROUND: usize = 5;

fn main() {
    let mut counts: Vec<usize> = std::env::args().filter_map(|a| a.parse().ok()).collect();
    counts.retain(|&count| count > 0);
    let everything = counts.is_empty();
    if everything {
        counts = vec![100, 1_000, 10_000];
    }
    println!("| Platforms | Riders | Floor, ms | MovingPlatform, ms | AnimationPlayer, ms | To floor | To AnimationPlayer |");
    println!("|---:|---|---:|---:|---:|---:|---:|");
    for ridden in [false, true] {
        for &count in &counts {
            let [floor, platform, animation] = tick_times(count, ridden);
            println!(
                "| {count} | {} | {floor:.3} | {platform:.3} | {animation:.3} | {:.2} | {:.2} |",
                if ridden { "one each" } else { "none" },
                platform / floor,
                platform / animation,
            );
        }
    }
    crush_check::print();
    hard_cases::print();
    if !everything {
        return;
    }
    println!("\n| Waypoints | `pose_at`, ns |\n|---:|---:|");
    for waypoints in [4, 64, 1_024, 16_384] {
        println!("| {waypoints} | {:.0} |", evaluation_time(waypoints));
    }
}

/// Each contender's tick in milliseconds. They take turns, so that a change in the machine's speed affects them alike.
fn tick_times(count: usize, ridden: bool) -> [f64; 3] {
    let mut fields = CONTENDERS.map(|contender| Field::new(contender, count, ridden));
    for field in &mut fields {
        (0..WARM_UP_TICKS).for_each(|_| field.world.step(TICK));
        field.world.log.forget();
    }
    let mut samples: [Vec<f64>; 3] = Default::default();
    for _ in 0..ROUNDS * (1_000 / count).max(1) {
        for (field, samples) in fields.iter_mut().zip(&mut samples) {
            for _ in 0..TICKS_A_ROUND {
                let start = Instant::now();
                field.world.step(TICK);
                samples.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
        let decks = fields.each_ref().map(Field::last_deck);
        let together = decks.iter().all(|deck| (deck - decks[0]).norm() < 0.05);
        assert!(together, "the contenders move differently: {decks:?}");
    }
    assert!(fields.iter().all(Field::riders_are_aboard));
    samples.map(median)
}

/// The nanoseconds for one pose on a smooth, eased path, at scattered times.
fn evaluation_time(waypoints: usize) -> f64 {
    const CALLS: u32 = 10_000;
    let mut random = fastrand::Rng::with_seed(1);
    let mut script = MovingPlatform::default();
    let point = |index: usize| vec3(index as f32 * 3.0, random.f32(), random.f32() * 4.0).into();
    *script.waypoints = (0..waypoints).map(point).collect();
    *script.path.smooth = true;
    *script.timing.ease = 1.0;
    let mut world = World::new();
    let node = world.add_pivot(at("Platform", vec3(0.0, 0.0, 0.0)));
    let route = script.route(world.graph(), node);
    let round = |_| {
        let start = Instant::now();
        for _ in 0..CALLS {
            black_box(route.pose_at(random.f64() * route.period()));
        }
        start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
    };
    median((0..ROUNDS).map(round).collect())
}
