//! How both executors read their scene.

use fyrox::{
    core::{algebra::Vector2, log::Log},
    engine::Engine,
    graph::SceneGraph,
    scene::{camera::Camera, graph::GraphUpdateSwitches, Scene, SceneLoader},
};
use std::path::Path;

/// Reads a scene, and makes it ready for a first frame of this size. The resource registry must
/// have been loaded. The error is the engine's.
pub async fn load(engine: &Engine, path: &Path, frame_size: Vector2<f32>) -> Result<Scene, String> {
    let resources = &engine.resource_manager;
    let (loader, _) = SceneLoader::from_file(
        path,
        resources.resource_io().as_ref(),
        engine.serialization_context.clone(),
        engine.dyn_type_constructors.clone(),
        resources.clone(),
    )
    .await
    .map_err(|error| error.to_string())?;
    let mut scene = loader.finish().await;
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
    scene.graph.update(frame_size, 0.0, frozen);
    Ok(scene)
}
