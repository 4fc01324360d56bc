//! A thousand ghosts against a bare script that writes a thousand transforms.

use crate::{
    add_cube, median, route,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{
        algebra::{Quaternion, Unit},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{camera::CameraBuilder, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use motionkit::{
    ghost::{Ghost, GhostCommand, GhostFile},
    GhostMove,
};
use motionkit_core::ghost::{save, RecordSettings, Recorder};
use std::{path::Path, time::Instant};

const GHOSTS: u32 = 1000;
const DRIVERS: u32 = 40;
const ROUNDS: usize = 150;
const TICKS_PER_ROUND: u32 = 15;

/// Writes a new position and rotation to each of its nodes, and works nothing out.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a4e2c71-6b38-4d5f-8e02-c7f1a5d93b46")]
struct Bare {
    nodes: Vec<Handle<Node>>,
}

impl ScriptTrait for Bare {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let time = context.elapsed_time;
        let turn = Quaternion::new(1.0, 0.0, time * 1e-5, 0.0);
        for node in &self.nodes {
            context.scene.graph[*node]
                .local_transform_mut()
                .set_position(vec3(time, 0.0, 0.0))
                .set_rotation(Unit::new_unchecked(turn));
        }
        Ok(())
    }
}

/// How the thousand ghosts are shared out.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// One script, whose files are shown as see-through copies.
    OneScript,
    /// A script each, showing a see-through copy.
    Copies,
    /// A script each, moving a `ghost` node of the user's.
    OwnNodes,
}

pub fn report() {
    let files: Vec<Vec<u8>> = (0..DRIVERS).map(|driver| lap(driver).to_bytes()).collect();
    // Each is decoded by itself, so that no two ghosts share their keys' memory.
    let files = files.iter().cycle().take(GHOSTS as usize);
    let laps: Vec<Ghost> = files
        .map(|bytes| Ghost::from_bytes(bytes).unwrap())
        .collect();
    let folder = tempfile::tempdir().unwrap();
    println!("| {GHOSTS} ghosts | Bare, ms a tick | Ghosts, ms a tick | Ratio | Median ratio |");
    println!("|---|---|---|---|---|");
    for (layout, name) in [
        (Layout::OneScript, "One script, see-through copies"),
        (Layout::Copies, "A script each, see-through copies"),
        (Layout::OwnNodes, "A script each, `ghost` nodes"),
    ] {
        let mut worlds = [bare(layout), ghosts(layout, &laps, folder.path())];
        let rounds: Vec<[f64; 2]> = (0..ROUNDS)
            .map(|_| worlds.each_mut().map(tick_millis))
            .collect();
        assert_eq!(count_running(&worlds[1]), GHOSTS as usize);
        let fastest = |side: usize| rounds.iter().map(|r| r[side]).fold(f64::MAX, f64::min);
        let (bare, ghosts) = (fastest(0), fastest(1));
        let usual = median(rounds.iter().map(|[bare, ghosts]| ghosts / bare).collect());
        let ratio = ghosts / bare;
        println!("| {name} | {bare:.3} | {ghosts:.3} | {ratio:.2} | {usual:.2} |");
    }
    println!();
}

fn lap(driver: u32) -> Ghost {
    let mut recorder = Recorder::new(RecordSettings::default());
    for time in (0..=3600).map(|tick| f64::from(tick) / 60.0) {
        recorder.push(time, route(time, driver)).unwrap();
    }
    recorder.finish("", "").unwrap()
}

fn stage() -> World {
    let mut world = World::new();
    CameraBuilder::new(at("Camera", vec3(0.0, 50.0, 0.0))).build(world.graph_mut());
    world
}

fn cube(world: &mut World) -> Handle<Node> {
    add_cube(world, at("Cube", vec3(0.0, 0.0, 0.0)))
}

/// The same nodes and the same number of scripts as [`ghosts`].
fn bare(layout: Layout) -> World {
    let mut world = stage();
    cube(&mut world);
    let scripts = if layout == Layout::OneScript {
        1
    } else {
        GHOSTS
    };
    for _ in 0..scripts {
        let nodes = (0..GHOSTS / scripts).map(|_| cube(&mut world)).collect();
        world.add_pivot(at("Script", vec3(0.0, 0.0, 0.0)).with_script(Bare { nodes }));
    }
    world.run(0.5);
    world
}

fn ghosts(layout: Layout, laps: &[Ghost], folder: &Path) -> World {
    let mut world = stage();
    let mut script = GhostMove::default();
    *script.target = cube(&mut world);
    for (index, lap) in laps.iter().enumerate() {
        if layout == Layout::OneScript {
            let path = folder.join(format!("{index}.ghost"));
            save(&path, lap).unwrap();
            script.ghosts.files.push(GhostFile::new(path));
            continue;
        }
        if layout == Layout::OwnNodes {
            *script.ghost = cube(&mut world);
        }
        let node = world.add_pivot(at("Script", vec3(0.0, 0.0, 0.0)).with_script(script.clone()));
        world.send(node, GhostCommand::SetRecording(lap.clone()));
    }
    if layout == Layout::OneScript {
        world.add_pivot(at("Script", vec3(0.0, 0.0, 0.0)).with_script(script));
    }
    world.sender().send_global(GhostCommand::Play);
    world.run(0.5);
    world
}

fn count_running(world: &World) -> usize {
    let nodes = world.graph().linear_iter();
    nodes
        .filter_map(|node| node.try_get_script::<GhostMove>())
        .filter(|script| script.playback().is_some_and(|now| !now.finished))
        .map(|script| script.ghost_nodes().count())
        .sum()
}

fn tick_millis(world: &mut World) -> f64 {
    // The other world has just had the caches.
    world.step(TICK);
    let start = Instant::now();
    (0..TICKS_PER_ROUND).for_each(|_| world.step(TICK));
    start.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS_PER_ROUND)
}
