//! A minute round a circle: recorded with its parts, with the root alone, and not at all.

use crate::{
    figure::{Figure, ModelFile},
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::{
    ghost::{Ghost, GhostCommand},
    GhostMove,
};
use std::time::Instant;

const TICKS: usize = 3600;
const TICKS_PER_CLIP: usize = 216;
const RADIUS: f32 = 20.0;
const SPEED: f32 = 4.0;
/// The runs are alike, so each tick's time is its fastest of this many.
const RUNS: usize = 3;

pub struct Outcome {
    pub ghost: Ghost,
    /// Metres.
    pub error: f32,
    /// Seconds more than the same tick takes with no recording.
    pub mean_tick: f64,
    pub slow_tick: f64,
    pub start: f64,
    pub finish: f64,
    /// That of the tick which sends the ghost out.
    pub launch: f64,
}

/// Where every node of the model is, in each tick.
type Joints = Vec<(String, Vec<Vector3<f32>>)>;

/// With moving parts, and without.
pub fn measure(file: &ModelFile, plays_clips: bool) -> [Outcome; 2] {
    let modes = [None, Some(true), Some(false)];
    let mut fastest = modes.map(|_| vec![f64::INFINITY; TICKS + 2]);
    let mut last = [None, None, None];
    for _ in 0..RUNS {
        for (index, mode) in modes.into_iter().enumerate() {
            last[index] = Some(run(file, plays_clips, mode, &mut fastest[index]));
        }
    }
    [1, 2].map(|index| {
        let (mut world, figure, joints) = last[index].take().unwrap();
        let pairs = fastest[index].iter().zip(&fastest[0]);
        let mut extra: Vec<f64> = pairs.map(|(with, without)| with - without).collect();
        let [start, finish, launch] = [0, TICKS, TICKS + 1].map(|tick| extra[tick]);
        extra.truncate(TICKS);
        extra.sort_by(f64::total_cmp);
        Outcome {
            ghost: world
                .script::<GhostMove>(figure.root)
                .recording()
                .unwrap()
                .clone(),
            error: worst_error(&mut world, &figure, &joints),
            mean_tick: extra.iter().sum::<f64>() / TICKS as f64,
            slow_tick: extra[TICKS * 99 / 100],
            start,
            finish,
            launch,
        }
    })
}

fn run(
    file: &ModelFile,
    plays_clips: bool,
    parts: Option<bool>,
    fastest: &mut [f64],
) -> (World, Figure, Joints) {
    let (mut world, mut script) = (World::new(), GhostMove::default());
    *script.parts.enabled = parts == Some(true);
    let figure = Figure::add(
        &mut world,
        file,
        at("Runner", Vector3::zeros()).with_script(script),
    );
    let nodes: Vec<_> = world
        .graph()
        .traverse_handle_iter(figure.root)
        .skip(1)
        .collect();
    let name = |node: &Handle<Node>| (world.graph()[*node].name_owned(), Vec::new());
    let mut joints: Joints = nodes.iter().map(name).collect();
    let mut random = fastrand::Rng::with_seed(1);
    match plays_clips {
        true => figure.play(&mut world, 0, 1.0),
        false => figure.stop(&mut world),
    }
    world.step(TICK);
    for (tick, fastest) in fastest.iter_mut().enumerate() {
        if plays_clips && tick % TICKS_PER_CLIP == 0 {
            figure.play(&mut world, tick / TICKS_PER_CLIP, 0.9 + 0.2 * random.f32());
        }
        let angle = tick as f32 * TICK * SPEED / RADIUS;
        let root = &mut world.graph_mut()[figure.root];
        root.set_position(vec3(angle.cos(), 0.0, angle.sin()) * RADIUS);
        root.set_rotation_y(-angle);
        // Clips write after the tick's picture is fixed, so this is what the tick will draw.
        for (node, (_, places)) in nodes.iter().zip(&mut joints) {
            places.push(world.position(*node));
        }
        if parts.is_some() && tick % TICKS == 0 {
            world.send(figure.root, GhostCommand::Record);
        } else if parts.is_some() && tick > TICKS {
            world.send(figure.root, GhostCommand::Play);
        }
        let began = Instant::now();
        world.step(TICK);
        *fastest = fastest.min(began.elapsed().as_secs_f64());
    }
    (world, figure, joints)
}

/// Plays the recording as read from its bytes. Of namesakes, the nearest counts.
fn worst_error(world: &mut World, figure: &Figure, joints: &Joints) -> f32 {
    let bytes = world
        .script::<GhostMove>(figure.root)
        .recording()
        .unwrap()
        .to_bytes();
    world.send(
        figure.root,
        GhostCommand::SetRecording(Ghost::from_bytes(&bytes).unwrap()),
    );
    world.send(figure.root, GhostCommand::Play);
    world.step(TICK);
    let (_, ghost) = world
        .script::<GhostMove>(figure.root)
        .ghost_nodes()
        .next()
        .unwrap();
    let copies: Vec<_> = world.graph().traverse_handle_iter(ghost).skip(1).collect();
    let mut worst: f32 = 0.0;
    for tick in 0..=TICKS {
        for &copy in &copies {
            let name = world.graph()[copy].name().trim_start_matches("Ghost of ");
            let originals = joints.iter().filter(|(original, _)| original == name);
            let errors = originals.map(|(_, places)| (places[tick] - world.position(copy)).norm());
            worst = worst.max(errors.fold(f32::INFINITY, f32::min));
        }
        world.step(TICK);
    }
    worst
}
