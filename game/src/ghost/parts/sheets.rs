//! A recording names a sprite sheet by its UUID, which survives a move of the file.

use fyrox::{
    asset::manager::ResourceManager,
    core::uuid::Uuid,
    fxhash::FxHashMap,
    material::MaterialResource,
    resource::texture::{Texture, TextureResource},
};

const SHEET: &str = "diffuseTexture";

#[derive(Default)]
pub(in crate::ghost) struct SpriteSheets {
    /// A sheet that was made in code can be found only here. `None` for one that is nowhere.
    known: FxHashMap<u128, Option<TextureResource>>,
}

impl SpriteSheets {
    /// The sheet that a material shows, or 0.
    pub(super) fn identify(&mut self, material: &MaterialResource) -> u128 {
        let texture = material.state().data().and_then(|data| data.texture(SHEET));
        texture.map_or(0, |texture| {
            let sheet = texture.resource_uuid().as_u128();
            self.known.insert(sheet, Some(texture));
            sheet
        })
    }

    /// Starts loading a sheet if need be.
    pub(super) fn prepare(&mut self, sheet: u128, resources: &ResourceManager) {
        self.known.entry(sheet).or_insert_with(|| {
            let path = resources.uuid_to_resource_path(Uuid::from_u128(sheet))?;
            resources.try_request::<Texture>(path)
        });
    }

    /// A material keeps its own sheet if this one is nowhere.
    pub(super) fn show(&self, sheet: u128, material: &MaterialResource) {
        let texture = self.known.get(&sheet).cloned().flatten();
        if let Some(data) = material
            .state()
            .data()
            .filter(|_| texture.is_some() || sheet == 0)
        {
            data.bind(SHEET, texture);
        }
    }
}
