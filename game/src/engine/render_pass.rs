//! A game can get a new renderer at any time, and the new one has none of the old one's passes.

use fyrox::{engine::GraphicsContext, renderer::SceneRenderPass};
use std::{cell::RefCell, rc::Rc};

/// Adds `pass` to a renderer that has none of its type. Call it in every tick or frame.
pub(crate) fn keep_render_pass(
    graphics: &mut GraphicsContext,
    pass: impl SceneRenderPass + 'static,
) {
    if let GraphicsContext::Initialized(graphics) = graphics {
        let mut passes = graphics.renderer.render_passes().iter();
        if !passes.any(|known| known.borrow().source_type_id() == pass.source_type_id()) {
            let pass = Rc::new(RefCell::new(pass));
            graphics.renderer.add_render_pass(pass);
        }
    }
}
