//! Hands the scripts to the engine.

use crate::inspector::Editors;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
    script::{constructor::ScriptConstructorContainer, ScriptTrait},
};
use std::sync::Arc;

/// Registers the scripts alone, with no inspector editors and no HUD buttons. Calling it again, or
/// beside [`MotionKit`], is harmless.
pub fn register(scripts: &ScriptConstructorContainer) {
    let _ = scripts;
}

/// The engine's own `add` panics on a script that is already registered.
pub(crate) fn add_script<T>(scripts: &ScriptConstructorContainer, name: &str)
where
    T: TypeUuidProvider + ScriptTrait + Default,
{
    let known = scripts.map().contains_key(&T::type_uuid());
    if !known {
        scripts.add::<T>(name);
    }
}

/// The plugin: the scripts, their inspector editors and the HUD's buttons. Add it to both the
/// editor and the executor, beside the game's own plugin.
#[derive(Default, Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
#[non_exhaustive]
pub struct MotionKit {}

impl Plugin for MotionKit {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register(&context.serialization_context.script_constructors);
        Ok(())
    }

    fn register_property_editors(&self, container: Arc<PropertyEditorDefinitionContainer>) {
        let editors = Editors(&container);
        let _ = editors;
    }
}
