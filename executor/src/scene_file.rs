//! Reads the scene before the window opens, so that a fault is a message and not a black window.

use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on, log::Log},
    engine::Engine,
    graph::SceneGraph,
    scene::{camera::Camera, graph::GraphUpdateSwitches, Scene, SceneLoader},
};
use std::{
    panic::{self, AssertUnwindSafe},
    path::Path,
};

/// Call before the engine starts: it would create an empty `data` folder.
pub fn check_exists(path: &Path) -> Result<(), String> {
    if !Path::new("data").is_dir() {
        let here = std::env::current_dir().unwrap_or_default();
        return Err(format!(
            "there is no `data` folder in {}. Run this from the project's top folder.",
            here.display()
        ));
    }
    if !path.is_file() {
        return Err(format!(
            "there is no scene at {}. Give --override-scene the path of a .rgs file.",
            path.display()
        ));
    }
    Ok(())
}

pub fn load(engine: &Engine, path: &Path, window_size: Vector2<f32>) -> Result<Scene, String> {
    engine.resource_manager.update_or_load_registry();
    let mut scene = without_panic(|| block_on(read(engine, path))).map_err(|cause| {
        format!(
            "{} is not a scene that Fyrox 1.0 can read. Save it again from the editor, or \
             restore it from a backup.\nCause: {cause}",
            path.display()
        )
    })?;
    let graph = &scene.graph;
    if graph.find_component::<Camera>(graph.get_root()).is_none() {
        Log::warn(format!(
            "{} has no camera, so the window stays empty. Add one in the editor.",
            path.display()
        ));
    }
    // The window draws once before the first tick, and a camera has no view until it is updated.
    let frozen = GraphUpdateSwitches {
        physics: false,
        physics2d: false,
        delete_dead_nodes: false,
        ..Default::default()
    };
    scene.graph.update(window_size, 0.0, frozen);
    Ok(scene)
}

async fn read(engine: &Engine, path: &Path) -> Result<Scene, String> {
    let (loader, _) = SceneLoader::from_file(
        path,
        engine.resource_manager.resource_io().as_ref(),
        engine.serialization_context.clone(),
        engine.dyn_type_constructors.clone(),
        engine.resource_manager.clone(),
    )
    .await
    .map_err(|error| error.to_string())?;
    Ok(loader.finish().await)
}

/// The engine's reader panics on some damaged files.
fn without_panic(read: impl FnOnce() -> Result<Scene, String>) -> Result<Scene, String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    panic::set_hook(usual_hook);
    outcome.unwrap_or_else(|_| Err("the file is damaged".into()))
}
