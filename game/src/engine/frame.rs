//! The size of the picture that a camera draws. The engine works it out only after the scripts.

use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    resource::texture::TextureResource,
    scene::{camera::Camera, Scene},
};

/// In pixels: the camera's render target, or else the scene's, or else the window. `None` with
/// none of them, when the engine takes the picture to be square.
pub(crate) fn frame_size(
    camera: &Camera,
    scene: &Scene,
    graphics: &GraphicsContext,
) -> Option<Vector2<u32>> {
    let size_of = |it: &TextureResource| it.data_ref().as_loaded_ref()?.kind().rectangle_size();
    let window = || match graphics {
        GraphicsContext::Initialized(context) => {
            let size = context.window.inner_size();
            Some(Vector2::new(size.width, size.height))
        }
        GraphicsContext::Uninitialized(_) => None,
    };
    let targets = [
        camera.render_target(),
        scene.rendering_options.render_target.as_ref(),
    ];
    let size = targets.into_iter().flatten().find_map(size_of);
    size.or_else(window).filter(|size| size.min() > 0)
}
