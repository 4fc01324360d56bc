//! Reads the scene before the window opens, so that a fault is a message and not a black window.

use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on},
    engine::Engine,
    scene::Scene,
};
use motionkit_demo::scene_loading;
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
    without_panic(|| block_on(scene_loading::load(engine, path, window_size))).map_err(|cause| {
        format!(
            "{} is not a scene that Fyrox 1.0 can read. Save it again from the editor, or \
             restore it from a backup.\nCause: {cause}",
            path.display()
        )
    })
}

/// The engine's reader panics on some damaged files.
fn without_panic(read: impl FnOnce() -> Result<Scene, String>) -> Result<Scene, String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    panic::set_hook(usual_hook);
    outcome.unwrap_or_else(|_| Err("the file is damaged".into()))
}
