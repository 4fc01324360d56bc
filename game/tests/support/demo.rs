//! The shipped demo scene.

use super::World;
use motionkit::GhostMove;

impl World {
    pub fn demo() -> Self {
        let mut world = Self::new();
        world.reload_demo();
        world
    }

    /// The demo, once its countdown is over.
    pub fn demo_under_way() -> Self {
        let mut world = Self::demo();
        world.run(3.1);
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
