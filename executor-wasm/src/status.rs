//! Tells the page how the game stands: when to take the loading screen away, and what
//! `scripts/web-check` judges.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::graph::Graph,
};
use motionkit::{GhostMove, PlayerController};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// The game, as of the last tick. Places are metres along +Z, and times are seconds.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug, Default)]
pub struct Status {
    /// How many frames have been drawn.
    pub frames: u32,
    /// Where the player is.
    pub player: Option<f32>,
    /// Where the first ghost is, if one is out.
    pub ghost: Option<f32>,
    /// The time of the lap under way.
    pub lap: Option<f64>,
    /// The time of the best lap.
    pub best: Option<f64>,
}

thread_local! {
    static LATEST: Cell<Status> = Cell::default();
}

/// How the game stands.
#[wasm_bindgen]
pub fn status() -> Status {
    LATEST.get()
}

#[derive(Clone, Debug, Visit, Reflect)]
pub struct StatusKeeper;

impl Plugin for StatusKeeper {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if let Some(scene) = context.scenes.iter().next() {
            LATEST.set(read(&scene.graph, LATEST.get().frames));
        }
        Ok(())
    }

    fn before_rendering(&mut self, _: PluginContext) -> GameResult {
        let mut status = LATEST.get();
        status.frames += 1;
        LATEST.set(status);
        Ok(())
    }
}

fn read(graph: &Graph, frames: u32) -> Status {
    let nodes = || graph.linear_iter();
    let player = nodes().find(|node| node.has_script::<PlayerController>());
    let script = nodes().find_map(|node| node.try_get_script::<GhostMove>());
    let ghost = script.and_then(|it| graph.try_get_node(it.ghost_nodes().next()?.1).ok());
    Status {
        frames,
        player: player.map(|node| node.global_position().z),
        ghost: ghost.map(|node| node.global_position().z),
        lap: script.and_then(GhostMove::recording_time),
        best: script.and_then(|it| Some(it.best()?.duration())),
    }
}
