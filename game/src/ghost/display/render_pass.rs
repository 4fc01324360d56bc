//! Draws the mesh ghosts: first their depth, and then the colour of only the nearest surface.
//!
//! The engine's forward pass cannot do that, since it sorts whole meshes by their origins.

use super::shaders::{MESH, MESH_PASSES, MESH_SHADER_NAME, RECTANGLE, SPRITE, TRAIL};
use fyrox::{
    core::{algebra::Vector3, color::Color, sstorage::ImmutableString},
    graphics::error::FrameworkError,
    renderer::{
        bundle::{BundleRenderContext, RenderDataBundle},
        RenderPassStatistics, SceneRenderPass, SceneRenderPassContext,
    },
    scene::mesh::RenderPath,
};
use std::any::TypeId;

pub(in crate::ghost) struct GhostPass;

impl SceneRenderPass for GhostPass {
    fn on_hdr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        // Otherwise each shader would be compiled in mid-race: on first use, and after a minute out
        // of use.
        for shader in [&MESH, &RECTANGLE, &SPRITE, &TRAIL] {
            context.shader_cache.get(context.server, shader);
        }
        let mut statistics = RenderPassStatistics::default();
        if !context.bundle_storage.bundles.iter().any(is_ghost) {
            return Ok(statistics);
        }
        for name in MESH_PASSES {
            statistics += context.bundle_storage.render_to_frame_buffer(
                context.server,
                context.geometry_cache,
                context.shader_cache,
                is_ghost,
                |_| true,
                BundleRenderContext {
                    texture_cache: context.texture_cache,
                    render_pass_name: &ImmutableString::new(name),
                    frame_buffer: context.framebuffer,
                    viewport: context.observer.viewport,
                    uniform_memory_allocator: context.uniform_memory_allocator,
                    resource_manager: context.resource_manager,
                    use_pom: false,
                    light_position: &Vector3::zeros(),
                    ambient_light: Color::WHITE,
                    scene_depth: None,
                    renderer_resources: context.renderer_resources,
                },
            )?;
        }
        Ok(statistics)
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

/// Ghosts are known by their shader's name, since a saved game has a copy of the shader.
fn is_ghost(bundle: &RenderDataBundle) -> bool {
    bundle.render_path == RenderPath::Forward
        && bundle.material.state().data().is_some_and(|material| {
            let mut shader = material.shader().state();
            (shader.data()).is_some_and(|shader| shader.definition.name == MESH_SHADER_NAME)
        })
}
