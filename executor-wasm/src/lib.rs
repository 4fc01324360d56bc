//! Plays a scene with the motionkit demo, in a web page. `main.js` calls it.
#![cfg(target_arch = "wasm32")]

mod status;
mod warm_up;

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, js_sys::Promise, web_sys},
    engine::{executor::Executor, GraphicsContextParams},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use motionkit::MotionKit;
use motionkit_demo::{scene_loading, slow_frames, Demo};
use std::path::Path;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Loads the scene at `path`, and starts the game on a new canvas. The error is for the console.
#[wasm_bindgen]
pub async fn main(path: String, width: f32, height: f32) -> Result<(), String> {
    let event_loop = EventLoop::new().map_err(|error| error.to_string())?;
    // With no size of its own, the canvas takes the one that the style sheet gives it.
    let window = GraphicsContextParams {
        window_attributes: WindowAttributes::default().with_title("motionkit"),
        ..Default::default()
    };
    let mut executor = Executor::from_params(Some(event_loop), window);
    executor.add_plugin(MotionKit::default());
    executor.add_plugin(Demo::default());
    executor.add_plugin(status::StatusKeeper);
    load_registry(&executor.resource_manager).await;
    let mut scene = scene_loading::load(&executor, Path::new(&path), Vector2::new(width, height))
        .await
        .map_err(|cause| format!("{path} is missing or is not a scene. {cause}"))?;
    slow_frames::install(&mut executor, &mut scene, false);
    executor.add_plugin(warm_up::WarmUp { scene: Some(scene) });
    executor.run();
    Ok(())
}

/// The engine downloads it in the background, and has nothing to await.
async fn load_registry(resources: &ResourceManager) {
    resources.update_or_load_registry();
    while !resources.registry_is_loaded() {
        let timer = Promise::new(&mut |resolve, _| {
            web_sys::window().map(|window| window.set_timeout_with_callback(&resolve));
        });
        let _ = JsFuture::from(timer).await;
    }
}
