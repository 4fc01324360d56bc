//! Prints how long frames take, by the wall clock.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    plugin::{error::GameResult, Plugin, PluginContext},
};
use std::time::Instant;

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct FrameTimes {
    #[visit(skip)]
    #[reflect(hidden)]
    launch: Instant,
    /// Seconds from the launch to the last line.
    printed_at: f32,
    frames: u32,
    longest_tick: f32,
}

impl FrameTimes {
    pub fn since(launch: Instant) -> Self {
        Self {
            launch,
            printed_at: 0.0,
            frames: 0,
            longest_tick: 0.0,
        }
    }
}

impl Plugin for FrameTimes {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.longest_tick = self.longest_tick.max(context.dt);
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        self.frames += 1;
        let now = self.launch.elapsed().as_secs_f32();
        if now - self.printed_at >= 1.0 {
            let size = graphics.window.inner_size();
            println!(
                "{now:.1} s: {:.0} ms a frame at {} by {}; longest tick {:.0} ms",
                (now - self.printed_at) * 1000.0 / self.frames as f32,
                size.width,
                size.height,
                self.longest_tick * 1000.0
            );
            self.printed_at = now;
            self.frames = 0;
            self.longest_tick = 0.0;
        }
        Ok(())
    }
}
