//! The worst ticks of a race: with hundreds of platforms, and with a long lap of a skeleton.

use crate::{
    add_cube,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::{GhostCommand, RacePhase},
    GhostMove, MovingPlatform, RaceGate,
};
use std::{f32::consts::TAU, path::Path, time::Instant};

/// The runs are alike, so each tick's time is its fastest of this many.
const RUNS: usize = 3;
const RADIUS: f32 = 20.0;
const PLATFORMS: usize = 300;
const BONES: usize = 60;
const LONG_LAP_TICKS: usize = 170 * 60;
/// The ticks on each side of the line that count as crossing it.
const AT_LINE: usize = 10;

pub fn report() {
    println!("\n| Worst tick, ms | With GhostMove | With none |\n|---|--:|--:|");
    let [race, bare] = [true, false].map(|is_timed| fastest(|| platform_race(is_timed)));
    let [racing, watching] = [&race[..bare.len()], &race[bare.len()..]].map(worst);
    let bare = worst(&bare);
    println!("| A race of 15 s among {PLATFORMS} platforms | {racing:.1} | {bare:.1} |");
    println!("| Its replay | {watching:.1} | |");

    let [laps, bare] = [true, false].map(|is_timed| fastest(|| long_laps(is_timed)));
    let near = |tick: usize| tick..tick + 2 * AT_LINE;
    let later_run = LONG_LAP_TICKS + 2 * AT_LINE + 600;
    for (label, ticks) in [
        (
            "The line that ends a best lap of 170 s and 60 bones, and starts the next",
            near(LONG_LAP_TICKS),
        ),
        ("The next start, after Retry", near(later_run - 300)),
        (
            "Loading that lap in a later run",
            later_run..later_run + AT_LINE / 2,
        ),
        (
            "The first start of that run",
            later_run + AT_LINE / 2..laps.len(),
        ),
    ] {
        let [with, without] = [&laps, &bare].map(|times| worst(&times[ticks.clone()]));
        println!("| {label} | {with:.1} | {without:.1} |");
    }
}

fn fastest(run: impl Fn() -> Vec<f64>) -> Vec<f64> {
    let lesser = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a.min(b)).collect();
    (0..RUNS).map(|_| run()).reduce(lesser).unwrap()
}

fn worst(milliseconds: &[f64]) -> f64 {
    milliseconds.iter().copied().fold(0.0, f64::max)
}

fn timed_step(world: &mut World) -> f64 {
    let began = Instant::now();
    world.step(TICK);
    began.elapsed().as_secs_f64() * 1e3
}

/// The line is at the origin, and the racer goes through it along +Z.
fn on_circle(turns: f32) -> Vector3<f32> {
    let (sin, cos) = (turns * TAU).sin_cos();
    vec3(RADIUS - RADIUS * cos, 0.0, RADIUS * sin)
}

fn add_circuit(world: &mut World, start: Vector3<f32>, script: Option<GhostMove>) -> Handle<Node> {
    world.add_pivot(at("Line", Vector3::zeros()).with_script(RaceGate::default()));
    let racer = add_cube(world, at("Racer", start));
    if let Some(script) = script {
        world.graph_mut()[racer].add_script(script);
    }
    racer
}

fn saving_in(folder: &Path) -> GhostMove {
    let mut script = GhostMove::default();
    *script.race.save_folder = folder.to_str().unwrap().into();
    script
}

/// Three laps of 5 s, with the finish and the saving, and then if it `is_timed` the replay.
fn platform_race(is_timed: bool) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let mut world = World::new();
    for index in 0..PLATFORMS {
        let mut platform = MovingPlatform::default();
        *platform.speed = 1.0 + index as f32 / 100.0;
        let place = vec3(
            (index % 20) as f32 * 12.0,
            -30.0,
            (index / 20) as f32 * 12.0,
        );
        let base = at("Platform", place).with_script(platform);
        world.add_box(
            base,
            RigidBodyType::KinematicPositionBased,
            vec3(2.0, 0.2, 2.0),
        );
    }
    let mut script = saving_in(folder.path());
    *script.race.laps = 3;
    let racer = add_circuit(&mut world, on_circle(-0.05), is_timed.then_some(script));
    world.run(0.5);
    let mut times = Vec::new();
    for tick in 0..930 {
        world.graph_mut()[racer].set_position(on_circle(tick as f32 / 300.0 - 0.049));
        times.push(timed_step(&mut world));
    }
    if is_timed {
        let status = world.script::<GhostMove>(racer).race_status().unwrap();
        assert_eq!(status.phase, RacePhase::Finished);
        world.send(racer, GhostCommand::WatchReplay);
        times.extend((0..900).map(|_| timed_step(&mut world)));
    }
    times
}

/// A lap whose motion never repeats, 5 s of the next, a Retry, 5 s more, and the start of a later run.
fn long_laps(is_timed: bool) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let mut times = Vec::new();
    let lap_and_more = LONG_LAP_TICKS + 2 * AT_LINE + 300;
    for tries in [&[lap_and_more, 300][..], &[60]] {
        let place =
            |tick: usize| on_circle((tick as f32 + 0.5 - AT_LINE as f32) / LONG_LAP_TICKS as f32);
        let mut world = World::new();
        let racer = add_circuit(
            &mut world,
            place(0),
            is_timed.then(|| saving_in(folder.path())),
        );
        let bones = add_skeleton(&mut world, racer);
        for (index, &ticks) in tries.iter().enumerate() {
            if is_timed && index > 0 {
                world.send(racer, GhostCommand::Retry);
            }
            for tick in 0..ticks {
                world.graph_mut()[racer].set_position(place(tick));
                pose_skeleton(&mut world, &bones, tick as f32 * TICK);
                times.push(timed_step(&mut world));
            }
        }
        assert!(!is_timed || world.script::<GhostMove>(racer).ghost_nodes().count() == 1);
    }
    times
}

/// Limbs of five bones each.
fn add_skeleton(world: &mut World, root: Handle<Node>) -> Vec<Handle<Node>> {
    let mut bones: Vec<Handle<Node>> = Vec::new();
    for index in 0..BONES {
        let bone = add_cube(world, at(&format!("Bone {index}"), vec3(0.0, 0.2, 0.0)));
        let parent = if index % 5 == 0 {
            root
        } else {
            bones[index - 1]
        };
        world.graph_mut().link_nodes(bone, parent);
        bones.push(bone);
    }
    bones
}

fn pose_skeleton(world: &mut World, bones: &[Handle<Node>], time: f32) {
    for (index, &bone) in bones.iter().enumerate() {
        let wave = |rate: f32| 0.4 * (time * (rate + 0.037 * index as f32)).sin();
        let rotation = UnitQuaternion::from_euler_angles(wave(2.0), wave(1.1), wave(3.3));
        world.graph_mut()[bone].set_rotation(rotation);
    }
}
