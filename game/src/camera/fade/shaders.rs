//! Copies of the engine's lit shaders that leave out some pixels, in a fixed pattern.
//!
//! Blending would need the forward pass, which is unlit. A dither stays lit and needs no sorting.

use fyrox::{
    core::algebra::Vector4,
    graphics::{
        error::FrameworkError,
        gpu_program::{ShaderProperty, ShaderResourceKind},
    },
    material::{
        shader::{Shader, ShaderResource, STANDARD, STANDARD_TWOSIDES},
        Material,
    },
    renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext},
    resource::gltf::material::GLTF_SHADER,
    scene::mesh::{surface::Surface, Mesh},
};
use std::{any::TypeId, sync::OnceLock};

/// The most cameras that can fade one mesh at once. `dither.glsl` has the same number.
pub(super) const MOST_VIEWS: usize = 4;
const VIEWS_PROPERTY: &str = "fadeViews";

/// In the order of [`dithered`]'s list. Each is made when a mesh that may need it comes near.
static DITHERED: [OnceLock<ShaderResource>; 3] = [const { OnceLock::new() }; 3];

/// A copy of the surface's material that is faded. Each of `views` is a camera's position, and
/// then the share of the pixels that it does not draw. `None` for a custom shader.
pub(super) fn faded_material(surface: &Surface, views: &[Vector4<f32>]) -> Option<Material> {
    let own = surface.material().state();
    let own = own.data_ref()?;
    let mut faded = Material::from_shader(dithered(own.shader())?.clone());
    for (name, binding) in own.bindings() {
        faded.bind(name.clone(), binding.clone());
    }
    faded.set_property(VIEWS_PROPERTY, views.to_vec());
    Some(faded)
}

/// Has the shaders that would fade `mesh` compiled in the next frame, and not as it fades.
pub(super) fn prepare_for(mesh: &Mesh) {
    for surface in mesh.surfaces() {
        if let Some(material) = surface.material().state().data_ref() {
            dithered(material.shader());
        }
    }
}

fn dithered(shader: &ShaderResource) -> Option<&'static ShaderResource> {
    let built_in = [&STANDARD, &STANDARD_TWOSIDES, &GLTF_SHADER].map(|it| &it.resource);
    let index = built_in.iter().position(|&known| known == shader)?;
    Some(DITHERED[index].get_or_init(|| add_dither(built_in[index])))
}

/// The shadow passes stay as they are, so a faded thing keeps its shadow.
fn add_dither(built_in: &ShaderResource) -> ShaderResource {
    let mut definition = built_in.data_ref().definition.clone();
    definition.name.push_str(" with dither");
    for resource in &mut definition.resources {
        if let ShaderResourceKind::PropertyGroup(group) = &mut resource.kind {
            if resource.name.as_str() == "properties" {
                group.push(ShaderProperty::new_vec4_f32_array(
                    VIEWS_PROPERTY,
                    MOST_VIEWS,
                ));
            }
        }
    }
    for pass in &mut definition.passes {
        if matches!(pass.name.as_str(), "GBuffer" | "Forward") {
            let source = pass.fragment_shader.replace("void main()", "void shade()");
            *pass.fragment_shader = source + include_str!("dither.glsl");
        }
    }
    ShaderResource::new_embedded(Shader {
        definition,
        ..Shader::default()
    })
}

/// Keeps the shaders compiled, and draws nothing. Only a pass can reach the renderer's cache of them.
pub(super) struct CompilePass;

impl SceneRenderPass for CompilePass {
    fn on_hdr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        for shader in DITHERED.iter().filter_map(OnceLock::get) {
            context.shader_cache.get(context.server, shader);
        }
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
