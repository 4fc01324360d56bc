//! Scenes that could make a platform's tick expensive, each beside a twin that lacks the cause.

use crate::{
    shared::median,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{platform::PlatformCommand, MovingPlatform};
use std::time::Instant;

const KINEMATIC: RigidBodyType = RigidBodyType::KinematicPositionBased;
const WARM_UP_TICKS: usize = 100;
const TICKS: usize = 3_000;

pub fn print() {
    println!("\n| Case | Without, ms | With, ms | Ratio |\n|---|---:|---:|---:|");
    for (case, [without, with]) in [
        ("A new speed in every tick, on 10,000 waypoints", speeds()),
        ("One platform among 2,000 idle kinematic bodies", idle()),
    ] {
        let ratio = with / without;
        println!("| {case} | {without:.4} | {with:.4} | {ratio:.2} |");
    }
}

fn speeds() -> [f64; 2] {
    let mut script = MovingPlatform::default();
    let point = |index: usize| vec3(index as f32 * 0.2, 0.0, (index % 2) as f32).into();
    *script.waypoints = (0..10_000).map(point).collect();
    let mut worlds = [World::new(), World::new()];
    let decks = worlds
        .each_mut()
        .map(|it| add_deck(it, Some(script.clone())));
    tick_times(worlds, TICKS, |world, tick| {
        let speed = 2.0 + (tick as f32 * 0.01).sin();
        world.send(decks[1], PlatformCommand::SetSpeed(speed));
    })
}

fn idle() -> [f64; 2] {
    let worlds = [None, Some(MovingPlatform::default())].map(|script| {
        let mut world = World::new();
        add_deck(&mut world, script);
        for index in 0..2_000 {
            let place = vec3((index % 50) as f32, 0.0, (index / 50 + 20) as f32) * 3.0;
            world.add_box(at("Door", place), KINEMATIC, Vector3::repeat(1.0));
        }
        world
    });
    tick_times(worlds, TICKS, |_, _| {})
}

fn add_deck(world: &mut World, script: Option<MovingPlatform>) -> Handle<Node> {
    let mut base = at("Deck", Vector3::zeros());
    if let Some(script) = script {
        base = base.with_script(script);
    }
    world.add_box(base, KINEMATIC, vec3(4.0, 0.5, 4.0))
}

/// Each world's median tick in milliseconds. `prepare` comes before each tick of the second.
pub fn tick_times(
    mut worlds: [World; 2],
    ticks: usize,
    prepare: impl Fn(&World, usize),
) -> [f64; 2] {
    let mut samples: [Vec<f64>; 2] = Default::default();
    for tick in 0..WARM_UP_TICKS + ticks {
        prepare(&worlds[1], tick);
        for (world, samples) in worlds.iter_mut().zip(&mut samples) {
            let start = Instant::now();
            world.step(TICK);
            samples.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    samples.map(|mut samples| median(samples.split_off(WARM_UP_TICKS)))
}
