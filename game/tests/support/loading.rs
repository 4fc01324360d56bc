//! A scene whose physics runs before its scripts start, as it does in a real game.

use super::World;
use fyrox::plugin::PluginContainer;
use motionkit::MotionKit;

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
        for index in 0..self.engine.plugins().len() {
            let stand_in = PluginContainer::Static(Box::new(MotionKit::default()));
            let mut plugin = std::mem::replace(&mut self.engine.plugins_mut()[index], stand_in);
            self.as_plugin(seconds, &Default::default(), |mut context| {
                assert!(plugin.update(&mut context).is_ok());
            });
            self.engine.plugins_mut()[index] = plugin;
        }
    }
}
