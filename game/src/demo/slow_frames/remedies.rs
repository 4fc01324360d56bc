//! What makes drawing on the processor cheaper.

use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    renderer::QualitySettings,
    resource::texture::{TextureKind, TextureResource, TextureResourceExtension},
    scene::{probe::ReflectionProbe, Scene},
};

const ENVIRONMENT_SIZE: usize = 16;

/// Whether Mesa draws on the processor, once there is a window. Its threads tell that before the
/// first frame, which at full quality may take many seconds. Other systems are found out by timing.
pub fn is_software_renderer() -> bool {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten();
    let mut names = threads.filter_map(|it| std::fs::read(it.ok()?.path().join("comm")).ok());
    names.any(|name| name.starts_with(b"llvmpipe"))
}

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
    let (size, texel) = (size as usize, sky.pixel_kind().size_in_bytes()?);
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

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{core::color::Color, scene::skybox::SkyBox};

    #[test]
    fn the_small_environment_map_has_the_colours_of_the_sky() {
        let mut scene = Scene::new();
        let mean_of_each_face = |map: &TextureResource| -> Vec<usize> {
            let map = map.data_ref();
            let faces = map.data().chunks(map.data().len() / 6);
            faces
                .map(|face| face.iter().map(|&byte| usize::from(byte)).sum::<usize>() / face.len())
                .collect()
        };
        for sky in [
            scene.skybox_ref().cloned().unwrap(),
            SkyBox::from_single_color(Color::RED),
        ] {
            let whole = mean_of_each_face(sky.cubemap_ref().unwrap());
            scene.set_skybox(Some(sky));
            let small = mean_of_each_face(&small_environment_map(&scene).unwrap());
            assert!(
                whole.iter().zip(&small).all(|(a, b)| a.abs_diff(*b) <= 3),
                "{whole:?} {small:?}"
            );
        }
        scene.set_skybox(None);
        assert!(small_environment_map(&scene).is_none());
    }
}
