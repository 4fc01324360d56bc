//! An engine that is stepped by hand calls no plugin, so tests do it themselves.

use super::World;
use fyrox::{
    engine::{input::InputState, ApplicationLoopController, Engine},
    plugin::PluginContext,
};
use std::cell::Cell;

impl World {
    /// Calls `act` with what the executor would give a plugin now.
    pub fn as_plugin(
        &mut self,
        seconds: f32,
        input_state: &InputState,
        act: impl FnOnce(PluginContext),
    ) {
        let engine: &mut Engine = &mut self.engine;
        let running = Cell::new(true);
        let elapsed_time = engine.elapsed_time();
        act(PluginContext {
            scenes: &mut engine.scenes,
            resource_manager: &engine.resource_manager,
            user_interfaces: &mut engine.user_interfaces,
            graphics_context: &mut engine.graphics_context,
            dt: seconds,
            lag: &mut 0.0,
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            performance_statistics: &Default::default(),
            elapsed_time,
            script_processor: &engine.script_processor,
            loop_controller: ApplicationLoopController::Headless { running: &running },
            task_pool: &mut engine.task_pool,
            input_state,
        });
    }
}
