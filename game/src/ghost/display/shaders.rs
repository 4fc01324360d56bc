//! The shaders of ghosts and trails. They share one list of properties.

use fyrox::{
    graphics::{BlendFactor, BlendFunc, BlendParameters, ColorMask, CompareFunc, DrawParameters},
    material::shader::{RenderPassDefinition, Shader, ShaderResource, ShaderSourceCode},
};
use std::sync::LazyLock;

pub(super) const MESH_SHADER_NAME: &str = "Ghost mesh";
/// A mesh ghost is drawn in these two, and not in the engine's own forward pass.
pub(super) const MESH_PASSES: [&str; 2] = ["GhostDepth", "GhostColor"];
const ENGINE_PASSES: [&str; 5] = [
    "Forward",
    "GBuffer",
    "DirectionalShadow",
    "PointShadow",
    "SpotShadow",
];

pub(super) static MESH: LazyLock<ShaderResource> = LazyLock::new(|| {
    let sources = [
        include_str!("glsl/mesh.vert"),
        include_str!("glsl/mesh.frag"),
    ];
    let [mut depth, color] = MESH_PASSES.map(|name| blended_pass(name, sources));
    depth.draw_parameters.color_write = ColorMask::all(false);
    depth.draw_parameters.depth_write = true;
    shader(MESH_SHADER_NAME, vec![depth, color])
});

pub(super) static RECTANGLE: LazyLock<ShaderResource> = LazyLock::new(|| {
    let sources = [
        include_str!("glsl/rectangle.vert"),
        include_str!("glsl/picture.frag"),
    ];
    shader("Ghost rectangle", vec![blended_pass("Forward", sources)])
});

pub(super) static SPRITE: LazyLock<ShaderResource> = LazyLock::new(|| {
    let sources = [
        include_str!("glsl/sprite.vert"),
        include_str!("glsl/picture.frag"),
    ];
    shader("Ghost sprite", vec![blended_pass("Forward", sources)])
});

pub(super) static TRAIL: LazyLock<ShaderResource> = LazyLock::new(|| {
    let sources = [
        include_str!("glsl/trail.vert"),
        include_str!("glsl/trail.frag"),
    ];
    shader("Ghost trail", vec![blended_pass("Forward", sources)])
});

/// Two-sided, and it writes no depth, so that it cuts no holes in what is drawn after it.
fn blended_pass(name: &str, [vertex, fragment]: [&str; 2]) -> RenderPassDefinition {
    RenderPassDefinition {
        name: name.to_owned(),
        draw_parameters: DrawParameters {
            cull_face: None,
            depth_write: false,
            depth_test: Some(CompareFunc::LessOrEqual),
            blend: Some(BlendParameters {
                func: BlendFunc::new(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
                ..Default::default()
            }),
            ..Default::default()
        },
        vertex_shader: ShaderSourceCode(vertex.to_owned()),
        fragment_shader: ShaderSourceCode(fragment.to_owned()),
        ..Default::default()
    }
}

fn shader(name: &str, passes: Vec<RenderPassDefinition>) -> ShaderResource {
    let mut shader = Shader::from_string(include_str!("glsl/resources.ron"))
        .expect("the list of resources is part of this crate");
    let unused = |name: &&str| passes.iter().all(|pass| pass.name != *name);
    let definition = &mut shader.definition;
    definition.disabled_passes = ENGINE_PASSES
        .into_iter()
        .filter(unused)
        .map(str::to_owned)
        .collect();
    definition.name = name.to_owned();
    definition.passes = passes;
    ShaderResource::new_embedded(shader)
}
