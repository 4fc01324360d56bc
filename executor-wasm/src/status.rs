//! Tells the page how the game stands: when to take the loading screen away, and what
//! `scripts/web-check` judges.

use crate::warm_up::is_warm;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::text::Text,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::graph::Graph,
};
use motionkit::{CameraMovement, GhostMove, PlayerController};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

/// The game, as of the last tick. Places are metres along +Z, and times are seconds.
#[wasm_bindgen(inspectable)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Status {
    /// Whether the game is ready to be seen.
    pub is_warm: bool,
    /// How many frames have been drawn.
    pub frames: u32,
    /// For how long the plugins have been ticked.
    pub seconds: f32,
    /// The number that the countdown shows.
    pub countdown: Option<u32>,
    /// Where the player is.
    pub player: Option<f32>,
    /// The greatest height that the player has had.
    pub highest: Option<f32>,
    /// The part of the camera's direction that is along +X.
    pub view: Option<f32>,
    /// Where the first ghost is, if one is out.
    pub ghost: Option<f32>,
    /// The time of the lap under way.
    pub lap: Option<f64>,
    /// The time of the best lap.
    pub best: Option<f64>,
}

/// A text on the screen, in the canvas's own pixels.
#[wasm_bindgen(inspectable, getter_with_clone)]
#[derive(Clone, Debug)]
pub struct ShownText {
    /// What it says.
    pub text: String,
    /// The middle of its box, from the left.
    pub x: f32,
    /// The same from the top.
    pub y: f32,
    /// The size of its font.
    pub size: f32,
}

thread_local! {
    static LATEST: Cell<Status> = Cell::default();
    /// `None` until the page first asks, so that a player's game does not gather them.
    static TEXTS: RefCell<Option<Vec<ShownText>>> = RefCell::default();
}

/// How the game stands.
#[wasm_bindgen]
pub fn status() -> Status {
    Status {
        is_warm: is_warm(),
        ..LATEST.get()
    }
}

/// The texts of the last frame. The first call gives none.
#[wasm_bindgen]
pub fn texts() -> Vec<ShownText> {
    TEXTS.with_borrow_mut(|texts| texts.get_or_insert_default().clone())
}

#[derive(Clone, Debug, Visit, Reflect)]
pub struct StatusKeeper;

impl Plugin for StatusKeeper {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let mut status = LATEST.get();
        status.seconds += context.dt;
        if let Some(scene) = context.scenes.iter().next() {
            read(&scene.graph, &mut status);
        }
        LATEST.set(status);
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let mut status = LATEST.get();
        status.frames += 1;
        LATEST.set(status);
        TEXTS.with_borrow_mut(|texts| {
            if let Some(texts) = texts {
                *texts = shown_texts(&context);
            }
        });
        Ok(())
    }
}

fn read(graph: &Graph, status: &mut Status) {
    let nodes = || graph.linear_iter();
    let player = nodes().find(|node| node.has_script::<PlayerController>());
    let player = player.map(|node| node.global_position());
    let camera = nodes().find(|node| node.has_script::<CameraMovement>());
    let script = nodes().find_map(|node| node.try_get_script::<GhostMove>());
    let ghost = script.and_then(|it| graph.try_get_node(it.ghost_nodes().next()?.1).ok());
    status.player = player.map(|place| place.z);
    status.highest = player.map(|place| place.y.max(status.highest.unwrap_or(place.y)));
    status.view = camera.map(|node| node.look_vector().x);
    status.ghost = ghost.map(|node| node.global_position().z);
    status.countdown = script.and_then(|it| Some(it.race_status()?.countdown));
    status.lap = script.and_then(GhostMove::recording_time);
    status.best = script.and_then(|it| Some(it.best()?.duration()));
}

fn shown_texts(context: &PluginContext) -> Vec<ShownText> {
    let widgets = context
        .user_interfaces
        .iter()
        .flat_map(|ui| ui.nodes().iter());
    let shown = widgets.filter(|widget| widget.is_globally_visible());
    let texts = shown
        .filter_map(|widget| widget.cast::<Text>())
        .map(|text| {
            let middle = text.screen_bounds().center();
            ShownText {
                text: text.text(),
                x: middle.x,
                y: middle.y,
                size: text.formatted_text.borrow().font_size_at(0) * text.visual_transform().m22,
            }
        });
    texts.collect()
}
