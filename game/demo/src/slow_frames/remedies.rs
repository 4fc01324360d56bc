//! What makes drawing on the processor cheaper.

use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    renderer::QualitySettings,
    resource::texture::{TextureKind, TextureResource, TextureResourceExtension},
    scene::{probe::ReflectionProbe, Scene},
};

const ENVIRONMENT_SIZE: usize = 16;

/// The engine's lowest preset, less the sun's shadows.
pub fn lowest_quality() -> QualitySettings {
    let mut settings = QualitySettings::low();
    settings.csm_settings.enabled = false;
    settings
}

/// The sky has 16 times anisotropy, which takes more than half of a frame.
pub fn disable_sky_anisotropy(scene: &Scene) {
    if let Some(cube_map) = scene.skybox_ref().and_then(|sky| sky.cubemap_ref()) {
        let mut texture = cube_map.data_ref();
        if texture.anisotropy_level() > 1.0 {
            texture.set_anisotropy_level(1.0);
        }
    }
}

/// A small copy of the sky, for a camera's environment. The engine blurs every texel of that on
/// the first frame and after each resize, for seconds, even in a scene that is not lit by it.
/// `None` if there is no sky, or a reflection probe stands in for it.
pub fn small_environment_map(scene: &Scene) -> Option<TextureResource> {
    let mut nodes = scene.graph.linear_iter();
    if nodes.any(|node| node.cast::<ReflectionProbe>().is_some()) {
        return None;
    }
    let sky = scene.skybox_ref()?.cubemap_ref()?.data_ref();
    let TextureKind::Cube { size } = sky.kind() else {
        return None;
    };
    let size = size as usize;
    let texel = sky.pixel_kind().size_in_bytes()?;
    let picked = || (0..ENVIRONMENT_SIZE).map(|at| (2 * at + 1) * size / (2 * ENVIRONMENT_SIZE));
    let mut bytes = Vec::new();
    for row in (0..6).flat_map(|face| picked().map(move |row| face * size + row)) {
        for column in picked() {
            let start = (row * size + column) * texel;
            bytes.extend_from_slice(sky.data().get(start..start + texel)?);
        }
    }
    let kind = TextureKind::Cube {
        size: ENVIRONMENT_SIZE as u32,
    };
    TextureResource::from_bytes(
        Uuid::new_v4(),
        kind,
        sky.pixel_kind(),
        bytes,
        ResourceKind::Embedded,
    )
}
