//! The worst tick of scenes with many triggers, beside the same scenes with none of our scripts.
//!
//! `scripts/bench trigger`

#[path = "../shared/mod.rs"]
mod shared;

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    trigger::{Action, Effect, TriggerEvent, When},
    Trigger,
};
use motionkit_test_support::{at, set_velocity, vec3, World, TICK};
use shared::median;
use std::time::Instant;

const ROUNDS: usize = 7;
/// Long enough for every body and collider to be created.
const WARM_UP_TICKS: usize = 10;
const TIMED_TICKS: usize = 30;

/// Builds a scene with or without its triggers, and returns its worst tick in milliseconds.
type Case = fn(bool) -> f64;

fn main() {
    let cases: [(&str, Case); 5] = [
        ("100 triggers start among 50,000 nodes", |ours| {
            start(100, ours)
        }),
        ("1,000 triggers start among 50,000 nodes", |ours| {
            start(1000, ours)
        }),
        (
            "1,000 triggers and 1,000 bodies, one of them tagged",
            |ours| watch("Player", ours),
        ),
        ("The same, with triggers that take any body", |ours| {
            watch("", ours)
        }),
        ("100 crates respawn at once among 5,000 nodes", respawn),
    ];
    println!("| Scene | Worst tick, ms | With no triggers, ms | Ratio |");
    println!("|---|---:|---:|---:|");
    for (name, case) in cases {
        // They take turns, to share the machine's moods.
        let (with, without) = (0..ROUNDS).map(|_| (case(true), case(false))).unzip();
        let with = median(with);
        let without = median(without);
        println!(
            "| {name} | {with:.2} | {without:.2} | {:.2} |",
            with / without
        );
    }
}

/// The triggers are added to a running scene that has none of our scripts yet.
fn start(count: usize, has_triggers: bool) -> f64 {
    let mut world = scenery(50_000);
    add_crate(&mut world, vec3(0.0, 20.0, 0.0), "Player");
    warm_up(&mut world);
    for index in 0..count {
        let effect = [Effect::Disable, Effect::Respawn][index % 2].clone();
        let trigger = has_triggers.then(|| doing(effect, "Player"));
        add_trigger(&mut world, grid(index), trigger);
    }
    worst_tick(&mut world)
}

/// The bodies drift through the boxes.
fn watch(tag: &str, has_triggers: bool) -> f64 {
    let mut world = scenery(0);
    for index in 0..1000 {
        let own_tag = if index == 0 { "Player" } else { "" };
        let body = add_crate(&mut world, grid(index) + vec3(2.5, 0.0, 0.0), own_tag);
        set_velocity(world.graph_mut(), body, vec3(3.0, 0.0, 0.0));
        let trigger = has_triggers.then(|| doing(Effect::Enable, tag));
        add_trigger(&mut world, grid(index), trigger);
    }
    let events = world.listen::<TriggerEvent>();
    warm_up(&mut world);
    let worst = worst_tick(&mut world);
    assert_eq!(events.take().is_empty(), !has_triggers);
    worst
}

fn respawn(has_triggers: bool) -> f64 {
    let mut world = scenery(5_000);
    for index in 0..100 {
        let body = add_crate(&mut world, grid(index), "");
        set_velocity(world.graph_mut(), body, vec3(0.0, -10.0, 0.0));
    }
    let mut zone = doing(Effect::Respawn, "");
    *zone.size = vec3(1000.0, 2.0, 1000.0);
    add_trigger(
        &mut world,
        vec3(0.0, -5.0, 0.0),
        has_triggers.then_some(zone),
    );
    let events = world.listen::<TriggerEvent>();
    warm_up(&mut world);
    let worst = worst_tick(&mut world);
    let is_respawn = |event: &&TriggerEvent| matches!(event, TriggerEvent::Respawned { .. });
    let respawns = events.take().iter().filter(is_respawn).count();
    assert_eq!(respawns, if has_triggers { 100 } else { 0 });
    worst
}

/// A weightless scene of plain nodes.
fn scenery(count: usize) -> World {
    let mut world = World::new();
    *world.graph_mut().physics.gravity = Vector3::zeros();
    for index in 0..count {
        world.add_pivot(at("Scenery", grid(index)));
    }
    world
}

/// Rows of 32, 5 m apart.
fn grid(index: usize) -> Vector3<f32> {
    vec3((index % 32) as f32, 0.0, (index / 32) as f32) * 5.0
}

fn add_crate(world: &mut World, place: Vector3<f32>, tag: &str) -> Handle<Node> {
    let base = at("Crate", place).with_tag(tag.to_owned());
    world.add_box(base, RigidBodyType::Dynamic, Vector3::repeat(1.0))
}

fn doing(effect: Effect, tag: &str) -> Trigger {
    let mut trigger = Trigger::new(When::BodyEnters, [Action::new(effect, Handle::NONE)]);
    *trigger.tag = tag.to_owned();
    trigger
}

/// With no trigger, the node is still there.
fn add_trigger(world: &mut World, place: Vector3<f32>, trigger: Option<Trigger>) {
    let node = world.add_pivot(at("Trigger", place));
    if let Some(trigger) = trigger {
        world.graph_mut()[node].add_script(trigger);
    }
}

fn warm_up(world: &mut World) {
    for _ in 0..WARM_UP_TICKS {
        world.step(TICK);
    }
    world.log.forget();
}

fn worst_tick(world: &mut World) -> f64 {
    let times = (0..TIMED_TICKS).map(|_| {
        let start = Instant::now();
        world.step(TICK);
        start.elapsed().as_secs_f64() * 1e3
    });
    times.fold(0.0, f64::max)
}
