//! A scene whose physics runs before its scripts start, as it does in a real game.

use super::World;
use fyrox::{
    engine::{ApplicationLoopController, Engine},
    plugin::{PluginContainer, PluginContext},
};
use motionkit::MotionKit;
use std::cell::Cell;

impl World {
    /// Call before the first tick. It adds the plugin, and takes ticks in which no script runs.
    pub fn load_slowly(&mut self, ticks: usize, seconds: f32) {
        if self.engine.plugins().is_empty() {
            self.engine.add_plugin(MotionKit::default());
            self.update_plugins(seconds);
        }
        for _ in 0..ticks {
            self.step_without_scripts(seconds);
            self.update_plugins(seconds);
        }
    }

    /// Call before the first tick. The executor takes one such tick when it has added a scene.
    pub fn step_without_scripts(&mut self, seconds: f32) {
        self.engine.script_processor.scripted_scenes.clear();
        self.step(seconds);
        self.engine.register_scripted_scene(self.scene);
    }

    /// An engine that is stepped by hand calls no plugin, so this does, as the executor would.
    pub fn update_plugins(&mut self, seconds: f32) {
        let engine: &mut Engine = &mut self.engine;
        let running = Cell::new(true);
        let elapsed_time = engine.elapsed_time();
        for index in 0..engine.plugins().len() {
            let stand_in = PluginContainer::Static(Box::new(MotionKit::default()));
            let mut plugin = std::mem::replace(&mut engine.plugins_mut()[index], stand_in);
            let mut context = PluginContext {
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
                input_state: &Default::default(),
            };
            assert!(plugin.update(&mut context).is_ok());
            engine.plugins_mut()[index] = plugin;
        }
    }
}
