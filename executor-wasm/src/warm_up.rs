//! The first frames on a canvas are slow, because they compile the shaders, and the page covers
//! them. Each is given one tick, so that no countdown or lap runs behind the cover.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
};
use std::cell::Cell;

/// Frames that the page covers: what the scripts add in their first ticks has shaders too.
const COVERED_FRAMES: u32 = 3;

thread_local! {
    /// Of the newest canvas.
    static FRAMES: Cell<u32> = Cell::default();
}

/// Whether the game is ready to be seen.
pub fn is_warm() -> bool {
    FRAMES.get() >= COVERED_FRAMES
}

#[derive(Clone, Debug, Visit, Reflect)]
pub struct WarmUp;

impl Plugin for WarmUp {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // The time that the last covered frame took is in the backlog of the next.
        if FRAMES.get() <= COVERED_FRAMES {
            *context.lag = 0.0;
        }
        Ok(())
    }

    fn before_rendering(&mut self, _: PluginContext) -> GameResult {
        FRAMES.set(FRAMES.get().saturating_add(1));
        Ok(())
    }

    fn on_graphics_context_destroyed(&mut self, _: PluginContext) -> GameResult {
        FRAMES.set(0);
        Ok(())
    }
}
