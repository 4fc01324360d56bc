//! Hands the scripts to the engine.

use crate::{
    camera::{self, CameraMovement, CameraZone},
    drawing::Interpolation,
    engine, ghost,
    hud::Hud,
    inspector::Editors,
    platform, player, trigger, world, GhostMove, MovingPlatform, PlayerController, RaceGate,
    Trigger,
};
use fyrox::{
    core::{
        instant::Instant, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    event::Event,
    gui::{
        inspector::editors::PropertyEditorDefinitionContainer, message::UiMessage, UserInterface,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    script::{constructor::ScriptConstructorContainer, ScriptTrait},
};
use std::sync::Arc;

/// Registers the scripts alone, with no inspector editors and no HUD. Calling it again, or
/// beside [`MotionKit`], is harmless.
pub fn register(scripts: &ScriptConstructorContainer) {
    add_script::<CameraMovement>(scripts, "CameraMovement");
    add_script::<CameraZone>(scripts, "CameraZone");
    add_script::<GhostMove>(scripts, "GhostMove");
    add_script::<MovingPlatform>(scripts, "MovingPlatform");
    add_script::<RaceGate>(scripts, "RaceGate");
    add_script::<PlayerController>(scripts, "PlayerController");
    add_script::<Trigger>(scripts, "Trigger");
}

/// The engine's own `add` panics on a script that is already registered.
fn add_script<T>(scripts: &ScriptConstructorContainer, name: &str)
where
    T: TypeUuidProvider + ScriptTrait + Default,
{
    let known = scripts.map().contains_key(&T::type_uuid());
    if !known {
        scripts.add::<T>(name);
    }
}

/// The plugin: the scripts, their inspector editors and the HUD. Add it to both the
/// editor and the executor, beside the game's own plugin.
#[derive(Default, Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct MotionKit {
    #[visit(skip)]
    #[reflect(hidden)]
    hud: Hud,
    #[visit(skip)]
    #[reflect(hidden)]
    scene_loads: trigger::SceneLoads,
    #[visit(skip)]
    #[reflect(hidden)]
    page: engine::HiddenPage,
    #[visit(skip)]
    #[reflect(hidden)]
    interpolation: Interpolation,
    #[visit(skip)]
    #[reflect(hidden)]
    faded: camera::FadedSurfaces,
    /// Not hidden, since scripts find it by reflection.
    #[visit(skip)]
    placements: world::EarlyPlacements,
}

impl MotionKit {
    /// Draws every node where the last tick left it, for a game that interpolates by itself.
    pub fn without_interpolation(mut self) -> Self {
        self.interpolation.is_off = true;
        self
    }

    /// Undoes what was changed for the last frame. Call it first, whenever the engine calls.
    fn settle(&mut self, context: &mut PluginContext) {
        self.faded.restore(context.scenes);
        self.interpolation.settle(context);
    }
}

impl Plugin for MotionKit {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        // A hot-reloaded game may have registered its own copy of them, which a reload takes away.
        let own_assembly = self.assembly_name();
        scripts
            .map()
            .retain(|_, script| script.assembly_name != own_assembly);
        register(scripts);
        Ok(())
    }

    fn register_property_editors(&self, container: Arc<PropertyEditorDefinitionContainer>) {
        let editors = Editors(&container);
        camera::register_editors(&editors);
        ghost::register_editors(&editors);
        platform::register_editors(&editors);
        player::register_editors(&editors);
        trigger::register_editors(&editors);
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.settle(context);
        self.interpolation.begin_tick(context.dt);
        world::begin_input_tick(context.elapsed_time);
        self.scene_loads.update(context);
        self.placements
            .update(context.scenes, context.dt, platform::hold_decks);
        world::prepare_for_plugins(context);
        engine::free_abandoned_cursor(context.graphics_context);
        self.hud.update(context);
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.settle(&mut context);
        self.interpolation.draw(&mut context);
        self.faded.draw(context.scenes, context.graphics_context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        self.settle(&mut context);
        world::hear_event(event, context.input_state, context.elapsed_time);
        self.hud.on_os_event(event, &context);
        // A covered window on a desktop goes on running.
        let is_about_a_window = matches!(event, Event::WindowEvent { .. });
        if cfg!(target_arch = "wasm32") || !is_about_a_window {
            self.page.on_os_event(event, Instant::now(), context.lag);
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        self.hud.on_ui_message(context, message, ui);
        Ok(())
    }

    fn on_deinit(&mut self, context: PluginContext) -> GameResult {
        self.hud.close(context.user_interfaces);
        Ok(())
    }
}
