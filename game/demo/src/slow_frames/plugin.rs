//! Keeps the game playable when frames are slow, as they are with no graphics driver.

use super::{
    monitor::{FrameMonitor, QualityStep},
    remedies::{disable_sky_anisotropy, lowest_quality, small_environment_map},
};
use fyrox::{
    core::{algebra::Vector2, log::Log, reflect::prelude::*, visitor::prelude::*},
    dpi::LogicalSize,
    engine::{executor::Executor, GraphicsContext},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{camera::Camera, EnvironmentLightingSource, Scene},
    window::Window,
};

/// The most seconds that are caught up between two frames. Beyond that the game slows down.
const LONGEST_BACKLOG: f32 = 0.25;

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct SlowFrames {
    #[visit(skip)]
    #[reflect(hidden)]
    monitor: Option<FrameMonitor>,
}

/// Call once, with the scene that will be played.
pub fn install(executor: &mut Executor, scene: &mut Scene, keep_quality: bool) {
    // Otherwise every fifth slow frame is one physics step, as long as the whole backlog.
    executor.set_throttle_frame_interval(usize::MAX);
    let monitor = (!keep_quality).then(FrameMonitor::default);
    executor.add_plugin(SlowFrames { monitor });
    // Such a scene never shows its environment map, so the picture is the same.
    let lighting = &scene.rendering_options.environment_lighting_source;
    if matches!(lighting, EnvironmentLightingSource::AmbientColor) {
        shrink_environment_maps(scene);
    }
}

impl Plugin for SlowFrames {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(LONGEST_BACKLOG);
        Ok(())
    }

    /// A new renderer begins at the full quality again.
    fn on_graphics_context_destroyed(&mut self, _: PluginContext) -> GameResult {
        if let Some(monitor) = &mut self.monitor {
            *monitor = FrameMonitor::default();
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        let (Some(monitor), GraphicsContext::Initialized(graphics)) =
            (&mut self.monitor, &*context.graphics_context)
        else {
            return Ok(());
        };
        let window = &graphics.window;
        let size: LogicalSize<f32> = window.inner_size().to_logical(window.scale_factor());
        let times = graphics.renderer.get_statistics();
        let (seconds, size) = if cfg!(target_arch = "wasm32") {
            // A browser draws in another process, and the page decides the size.
            (times.capped_frame_time, None)
        } else {
            // Without the wait for the display, which is long for a hidden window even on a GPU.
            (
                times.pure_frame_time,
                Some(Vector2::new(size.width, size.height)),
            )
        };
        let Some((remedy, seconds)) = monitor.observe(seconds, size) else {
            return Ok(());
        };
        let milliseconds = (seconds * 1000.0).round();
        match remedy {
            QualityStep::LowerQuality => {
                lower_quality(&mut context, milliseconds);
            }
            QualityStep::ShrinkWindow(size) => {
                let remedy = if shrink_window(window, size) {
                    format!(
                        "the window is shrinking to {} by {}. If you resize it, it keeps your size",
                        size.x, size.y
                    )
                } else {
                    "make the window smaller".into()
                };
                Log::warn(format!(
                    "A frame still takes {milliseconds} ms, so {remedy}."
                ));
            }
        }
        Ok(())
    }
}

fn lower_quality(context: &mut PluginContext, milliseconds: f32) {
    let GraphicsContext::Initialized(graphics) = context.graphics_context else {
        return;
    };
    Log::warn(format!(
        "A frame takes {milliseconds} ms, so the graphics quality is now low. A graphics \
         driver is probably missing."
    ));
    graphics
        .window
        .set_title("motionkit (low quality: frames are slow)");
    Log::verify(graphics.renderer.set_quality_settings(&lowest_quality()));
    for scene in context.scenes.iter_mut() {
        disable_sky_anisotropy(scene);
        shrink_environment_maps(scene);
    }
}

/// Returns whether the size could be asked for. On Wayland the size changes at once, with no event, and a plugin
/// has no other way to tell the renderer.
fn shrink_window(window: &Window, size: Vector2<f32>) -> bool {
    let before = window.inner_size();
    let changed_at_once = window
        .request_inner_size(LogicalSize::new(size.x, size.y))
        .is_some();
    if changed_at_once {
        let _ = window.request_inner_size(before);
    }
    !changed_at_once
}

fn shrink_environment_maps(scene: &mut Scene) {
    let map = small_environment_map(scene);
    let cameras = scene
        .graph
        .linear_iter_mut()
        .filter_map(|node| node.cast_mut::<Camera>());
    for camera in cameras.filter(|camera| camera.environment_ref().is_none()) {
        camera.set_environment(map.clone());
    }
}
