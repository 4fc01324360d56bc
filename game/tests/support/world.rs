//! The engine, and one scene in it.

use super::LogWatch;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    engine::{executor::Executor, ApplicationLoopController},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
    script::{ScriptMessagePayload, ScriptMessageSender, ScriptTrait},
};
use motionkit_core::Pose;
use std::cell::Cell;

/// The executor's usual tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;

pub struct World {
    pub engine: Executor,
    pub scene: Handle<Scene>,
    pub log: LogWatch,
}

impl World {
    /// An empty scene in an engine that knows the scripts but has no plugin.
    pub fn new() -> Self {
        let log = LogWatch::start();
        let engine = Executor::new(None);
        motionkit::register(&engine.serialization_context.script_constructors);
        let mut world = Self {
            engine,
            scene: Handle::NONE,
            log,
        };
        world.replace_scene(Scene::new());
        world
    }

    /// Unloads the current scene and plays `scene` instead.
    pub fn replace_scene(&mut self, scene: Scene) {
        if self.scene.is_some() {
            self.engine.scenes.remove(self.scene);
        }
        self.scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(self.scene);
    }

    pub fn graph(&self) -> &Graph {
        &self.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.engine.scenes[self.scene].graph
    }

    /// One tick of `seconds`.
    pub fn step(&mut self, seconds: f32) {
        let running = Cell::new(true);
        let controller = ApplicationLoopController::Headless { running: &running };
        self.engine
            .update(seconds, controller, &mut 0.0, Default::default());
    }

    /// Ticks of [`TICK`] for `seconds`.
    pub fn run(&mut self, seconds: f32) {
        self.run_watching(seconds, |_| {});
    }

    /// Like [`Self::run`], calling `watch` after every tick.
    pub fn run_watching(&mut self, seconds: f32, mut watch: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.step(TICK);
            watch(self);
        }
    }

    /// The node's world pose after the last physics step, from its local transforms.
    pub fn pose(&self, node: Handle<Node>) -> Pose {
        let mut pose = Pose::identity();
        let mut link = node;
        assert!(self.graph().is_valid_handle(node), "no such node");
        while let Ok(found) = self.graph().try_get_node(link) {
            let local = found.local_transform();
            let position = local.matrix() * pose.translation.vector.push(1.0);
            pose = Pose::from_parts(position.xyz().into(), **local.rotation() * pose.rotation);
            link = found.parent();
        }
        pose
    }

    pub fn position(&self, node: Handle<Node>) -> Vector3<f32> {
        self.pose(node).translation.vector
    }

    pub fn find(&self, name: &str) -> Handle<Node> {
        let found = self.graph().find_handle_by_name_from_root(name);
        assert!(found.is_some(), "no node is named {name:?}");
        found
    }

    pub fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> &T {
        self.graph()[node].try_get_script().expect("no such script")
    }

    pub fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        let node = &mut self.graph_mut()[node];
        node.try_get_script_mut().expect("no such script")
    }

    /// Delivered during the next tick, after every `on_update`.
    pub fn send(&self, node: Handle<Node>, message: impl ScriptMessagePayload) {
        self.sender().send_to_target(node, message);
    }

    pub fn sender(&self) -> &ScriptMessageSender {
        let scenes = &self.engine.script_processor.scripted_scenes;
        let current = scenes.iter().find(|scene| scene.handle == self.scene);
        &current.expect("the scene is registered").message_sender
    }
}
