//! The host's whole game: it loads the scene and prints where the nodes are. It knows nothing of
//! motionkit.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    dpi::LogicalSize,
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
};

#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {
    next_report: f32,
}

impl Plugin for Game {
    fn init(&mut self, scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        context.load_scene_or_ui::<Self>(scene_path.unwrap_or("data/scene.rgs"));
        Ok(())
    }

    /// With no graphics driver, the frames of a large window are too slow to play by.
    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        let window = &context.graphics_context.as_initialized_ref().window;
        let _ = window.request_inner_size(LogicalSize::new(240, 135));
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if context.elapsed_time >= self.next_report {
            self.next_report = context.elapsed_time + 0.1;
            for scene in context.scenes.iter() {
                for (_, node) in scene.graph.pair_iter() {
                    println!("witness {:.3} {}", node.global_position().x, node.name());
                }
            }
        }
        Ok(())
    }
}
