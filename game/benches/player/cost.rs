//! The time that one player adds to an engine tick, over the same body with no script.

use crate::{
    rig::{Game, Kind},
    support::{at, set_velocity, vec3, velocity_of, TICK},
    yard::build_yard,
};
use fyrox::core::algebra::Vector3;
use motionkit::{player::PlayerCommand, Trigger};
use std::time::Instant;

const RUNS: usize = 5;

pub fn print() {
    println!("| Body, in a yard | µs a tick |\n|---|--:|");
    for kind in [Kind::Capsule, Kind::Ball, Kind::FlatCapsule, Kind::FlatBox] {
        let micros = measure(kind, |game| build_yard(game, 1).starts);
        println!("| {kind:?} | {micros:.1} |");
    }
}

/// `build` adds a level and returns places in it. The result is the mean over all ticks, each taken
/// from the fastest of several identical runs.
pub fn measure(kind: Kind, build: impl Fn(&mut Game) -> Vec<Vector3<f32>>) -> f64 {
    let mut fastest = time_ticks(kind, &build);
    for _ in 1..RUNS {
        for (best, times) in fastest.iter_mut().zip(time_ticks(kind, &build)) {
            *best = [best[0].min(times[0]), best[1].min(times[1])];
        }
    }
    let extra: f64 = fastest.iter().map(|[played, plain]| played - plain).sum();
    extra / fastest.len() as f64 * 1e6
}

/// The player runs and jumps from one place after another. The body with no script is given the
/// same velocity in every tick. Returns the seconds that each tick took in the two scenes.
fn time_ticks(kind: Kind, build: impl Fn(&mut Game) -> Vec<Vector3<f32>>) -> Vec<[f64; 2]> {
    let mut played = Game::bare(kind, Vector3::zeros());
    let mut plain = Game::bare(kind, Vector3::zeros());
    let starts = build(&mut played);
    build(&mut plain);
    for game in [&mut played, &mut plain] {
        // What a scene's scripts share is not the player's cost, so both scenes have it.
        let trigger = at("Trigger", vec3(0.0, -500.0, 0.0)).with_script(Trigger::default());
        game.world.add_pivot(trigger);
        game.world.run(0.1);
    }
    plain.world.graph_mut()[plain.player].remove_all_scripts();
    let mut times = Vec::new();
    for round in 0..30 {
        played.place(starts[round * 7 % starts.len()]);
        let (x, z) = (round as f32).sin_cos();
        (played.world).send(played.player, PlayerCommand::Steer(vec3(x, 0.0, z)));
        played.world.run(0.8);
        plain.place(played.feet());

        for tick in 0..120 {
            if tick == 90 {
                played.jump();
            }
            let with_script = time_tick(&mut played);
            let velocity = velocity_of(played.world.graph(), played.player);
            set_velocity(plain.world.graph_mut(), plain.player, velocity);
            times.push([with_script, time_tick(&mut plain)]);
        }
    }
    times
}

fn time_tick(game: &mut Game) -> f64 {
    let start = Instant::now();
    game.world.step(TICK);
    start.elapsed().as_secs_f64()
}
