//! Runs what a whole scene shares: its [`World`], and systems such as the one that carries riders.

use super::{facts::World, pause::ClockCommand};
use crate::engine::Phase;
use fyrox::{
    scene::{graph::Graph, Scene},
    script::ScriptMessageSender,
};
use std::{any::Any, fmt::Debug};

/// Something that a scene has one of. Each phase reaches it before any script.
pub(crate) trait SceneSystem: Any + Debug + Send {
    /// Whether `before_scripts` should come before the game's plugins too, in the next tick.
    fn must_precede_plugins(&self) -> bool {
        false
    }
    /// The later phases do not follow it if the engine then holds the scripts for a resource.
    fn before_scripts(&mut self, _: &mut SystemContext) {}
    fn after_scripts(&mut self, _: &mut SystemContext) {}
    fn after_messages(&mut self, _: &mut SystemContext) {}
}

/// What a system may read and change. While it runs, [`World::of`] finds nothing.
pub(crate) struct SystemContext<'a> {
    pub scene: &'a mut Scene,
    pub sender: &'a ScriptMessageSender,
    pub world: &'a mut World,
    /// The length of the coming physics step has been changed since the tick began.
    pub step_changed: bool,
}

/// How far a tick has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    BetweenTicks,
    /// The world is up to date.
    WorldRead,
    /// The systems' `before_scripts` is done.
    Prepared,
    /// The scripts did not follow that, and physics has gone on without them.
    ScriptsHeld,
    /// The late phases are requested, in the tick that has this `elapsed_time`.
    ScriptsRunning(f32),
}

#[derive(Debug, Default)]
pub(super) struct SceneSystems {
    pub world: World,
    pub systems: Vec<Box<dyn SceneSystem>>,
    pub stage: Stage,
    step_changed: bool,
}

impl SceneSystems {
    pub fn has_read_world(&self) -> bool {
        matches!(
            self.stage,
            Stage::WorldRead | Stage::Prepared | Stage::ScriptsRunning(_)
        )
    }

    pub fn is_prepared(&self) -> bool {
        matches!(self.stage, Stage::Prepared | Stage::ScriptsRunning(_))
    }

    /// Does nothing after the first call in a tick.
    pub fn read_world(&mut self, graph: &mut Graph, dt: f32) {
        if !self.has_read_world() {
            self.world.begin_tick(graph, dt);
            self.stage = Stage::WorldRead;
            self.step_changed = false;
        }
    }

    /// Does nothing after the first call in a tick.
    pub fn prepare(&mut self, scene: &mut Scene, sender: &ScriptMessageSender, dt: f32) {
        if !self.is_prepared() {
            self.read_world(&mut scene.graph, dt);
            self.world.read_events(&mut scene.graph);
            self.run(scene, sender, |system, context| {
                system.before_scripts(context)
            });
            self.stage = Stage::Prepared;
        }
    }

    pub fn prepare_for_plugins(
        &mut self,
        scene: &mut Scene,
        sender: &ScriptMessageSender,
        dt: f32,
    ) {
        let is_wanted = self.systems.iter().any(|it| it.must_precede_plugins());
        match self.stage {
            Stage::BetweenTicks if is_wanted => self.prepare(scene, sender, dt),
            Stage::Prepared => self.stage = Stage::ScriptsHeld,
            _ => {}
        }
        if let Some(pause) = self.world.clock.pause_mut() {
            pause.freeze_if_scripts_are_held(&mut scene.graph);
        }
    }

    pub fn run_phase(
        &mut self,
        phase: Phase,
        scene: &mut Scene,
        sender: &ScriptMessageSender,
        dt: f32,
    ) {
        self.step_changed |= self.world.clock.revise_step(&scene.graph, dt);
        self.world.begin_phase(&mut scene.graph, phase, dt);
        self.run(scene, sender, |system, context| match phase {
            Phase::AfterScripts => system.after_scripts(context),
            Phase::AfterMessages => system.after_messages(context),
        });
        if phase == Phase::AfterMessages {
            self.world.clock.end_tick(&mut scene.graph);
            self.stage = Stage::BetweenTicks;
        }
    }

    pub fn obey(&mut self, command: &ClockCommand, scene: &mut Scene) {
        self.world.clock.obey(command, &mut scene.graph);
    }

    /// Whether the tick's phases are over, and a pause is in force.
    pub fn must_freeze(&mut self) -> bool {
        self.stage == Stage::BetweenTicks && self.world.clock.pause_mut().is_some()
    }

    /// Holds what a pause holds through the engine's coming update.
    pub fn freeze(&mut self, scene: &mut Scene) {
        self.world.read_events(&mut scene.graph);
        // The engine does not update a disabled scene.
        if let Some(pause) = self.world.clock.pause_mut().filter(|_| *scene.enabled) {
            pause.freeze(&mut scene.graph, self.world.bodies.new_nodes());
        }
    }

    /// Takes out of the scene whatever was put there.
    pub fn retire(mut self, scene: &mut Scene) {
        self.world.clock.retire(&mut scene.graph);
    }

    fn run(
        &mut self,
        scene: &mut Scene,
        sender: &ScriptMessageSender,
        act: impl Fn(&mut dyn SceneSystem, &mut SystemContext),
    ) {
        let mut context = SystemContext {
            scene,
            sender,
            world: &mut self.world,
            step_changed: self.step_changed,
        };
        for system in &mut self.systems {
            act(&mut **system, &mut context);
        }
    }
}
