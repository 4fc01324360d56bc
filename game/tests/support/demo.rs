//! The shipped demo scene.

use super::World;
use motionkit::GhostMove;

impl World {
    pub fn demo() -> Self {
        let mut world = Self::new();
        motionkit::demo::register(&world.engine.serialization_context.script_constructors);
        world.reload_demo();
        world
    }

    /// Plays a fresh copy of the scene, which leaves the user's best lap alone.
    pub fn reload_demo(&mut self) {
        let scene = self.read_scene("data/scene.rgs");
        self.replace_scene(scene);
        let ghost = self.find("Ghost");
        *self.script_mut::<GhostMove>(ghost).race.save_best = false;
    }
}
