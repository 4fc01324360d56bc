//! The first frames on a canvas are slow, because they compile the shaders, and the page covers
//! them. Each is given one tick, so that no countdown or lap runs behind the cover.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// Frames that the page covers: what the scripts add in their first ticks has shaders too.
const COVERED_FRAMES: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Covered {
        frames: u32,
    },
    /// The time that the last covered frame took is still in the backlog.
    Uncovered,
    Playing,
}

thread_local! {
    static STAGE: Cell<Stage> = const { Cell::new(Stage::Covered { frames: 0 }) };
}

/// Whether the game is ready to be seen.
pub fn is_warm() -> bool {
    !matches!(STAGE.get(), Stage::Covered { frames } if frames < COVERED_FRAMES)
}

/// The page calls this as it takes the cover away.
#[wasm_bindgen]
pub fn begin() {
    STAGE.set(Stage::Uncovered);
}

/// It holds the scene back too. The executor downloads the registry again before it starts its
/// plugins, and would tick the scene meanwhile.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct WarmUp {
    #[visit(skip)]
    #[reflect(hidden)]
    pub scene: Option<Scene>,
}

impl Plugin for WarmUp {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        if let Some(scene) = self.scene.take() {
            context.scenes.add(scene);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if STAGE.get() != Stage::Playing {
            *context.lag = 0.0;
        }
        Ok(())
    }

    fn before_rendering(&mut self, _: PluginContext) -> GameResult {
        STAGE.set(match STAGE.get() {
            Stage::Covered { frames } => Stage::Covered { frames: frames + 1 },
            Stage::Uncovered | Stage::Playing => Stage::Playing,
        });
        Ok(())
    }

    fn on_graphics_context_destroyed(&mut self, _: PluginContext) -> GameResult {
        STAGE.set(Stage::Covered { frames: 0 });
        Ok(())
    }
}
