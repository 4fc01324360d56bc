//! What a whole scene shares: its clock, and systems such as the one that carries riders.
//!
//! They must run before the game's scripts. The engine runs scripts in the order of their nodes, so
//! they live in a script that is put on the scene's root, and left out of saved games.

use super::clock::{Clock, ClockCommand, GameTime};
use crate::engine::{omit_script_slot, subscribe, Dimension, Phase, Subscriptions};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, Scene},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload,
        ScriptMessageSender, ScriptTrait,
    },
};
use std::{any::Any, fmt::Debug};

/// Something that a scene has one of. Each phase reaches it before any script.
pub(crate) trait SceneSystem: Any + Debug + Send {
    fn before_scripts(&mut self, _: &mut SystemContext) {}
    fn after_scripts(&mut self, _: &mut SystemContext) {}
    fn after_messages(&mut self, _: &mut SystemContext) {}
}

/// What a system may read and change. While it runs, the functions of this file find nothing.
pub(crate) struct SystemContext<'a> {
    pub scene: &'a mut Scene,
    pub sender: &'a ScriptMessageSender,
    pub clock: &'a Clock,
    /// The length of the coming physics step has been changed since the phase before.
    pub step_changed: bool,
}

/// How far a tick has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum TickStage {
    #[default]
    BetweenTicks,
    ClockRead,
    /// The systems were prepared from `on_start`, and this script's `on_update` is still to come.
    Started,
    Updated,
}

#[derive(Debug, Default, Reflect, ComponentProvider)]
struct SceneScript {
    #[reflect(hidden)]
    clock: Clock,
    #[reflect(hidden)]
    systems: Vec<Box<dyn SceneSystem>>,
    #[reflect(hidden)]
    stage: TickStage,
    #[reflect(hidden)]
    subscriptions: Subscriptions,
}

/// Call first in `on_start` and `on_update`, in a script that needs the clock or a system.
pub(crate) fn begin_tick(context: &mut ScriptContext, dimension: Dimension) -> GameTime {
    let graph = &mut context.scene.graph;
    match SceneScript::of(graph) {
        Some(script) if script.stage != TickStage::BetweenTicks => *script.clock.time(dimension),
        _ => begin_tick_early(graph, context.dt, dimension),
    }
}

/// For the first script of a game, and for one that runs ahead of ours on the root.
#[cold]
fn begin_tick_early(graph: &mut Graph, dt: f32, dimension: Dimension) -> GameTime {
    let existing = SceneScript::of_mut(graph).map(std::mem::take);
    let mut script = existing.unwrap_or_default();
    script.read_clock(graph, dt);
    let (time, root) = (*script.clock.time(dimension), graph.get_root());
    match SceneScript::of_mut(graph) {
        Some(slot) => *slot = script,
        None => graph[root].add_script(script),
    }
    time
}

/// This tick's time, for `on_message`. It stands at zero until a script calls [`begin_tick`].
pub(crate) fn game_time(graph: &Graph, dimension: Dimension) -> GameTime {
    SceneScript::of(graph).map_or_else(GameTime::default, |it| *it.clock.time(dimension))
}

/// Whether this tick's "before scripts" phase is over.
pub(crate) fn are_systems_prepared(graph: &Graph) -> bool {
    SceneScript::of(graph)
        .is_some_and(|it| matches!(it.stage, TickStage::Started | TickStage::Updated))
}

/// Calls `act` on the scene's system of this type, which is made if need be. `None` until a script
/// calls [`begin_tick`].
pub(crate) fn with_system<T: SceneSystem + Default, R>(
    graph: &mut Graph,
    act: impl FnOnce(&mut T, &mut Graph) -> R,
) -> Option<R> {
    // Held outside the graph meanwhile, so that both can be changed.
    let mut systems = std::mem::take(&mut SceneScript::of_mut(graph)?.systems);
    let is_wanted = |system: &dyn Any| system.is::<T>();
    let index = systems.iter().position(|system| is_wanted(&**system));
    let index = index.unwrap_or_else(|| {
        systems.push(Box::new(T::default()));
        systems.len() - 1
    });
    let system: &mut dyn Any = &mut *systems[index];
    let result = system.downcast_mut().map(|system| act(system, graph));
    SceneScript::of_mut(graph)?.systems = systems;
    result
}

impl SceneScript {
    fn of(graph: &Graph) -> Option<&Self> {
        graph.try_get_node(graph.get_root()).ok()?.try_get_script()
    }

    fn of_mut(graph: &mut Graph) -> Option<&mut Self> {
        let root = graph.get_root();
        graph.try_get_node_mut(root).ok()?.try_get_script_mut()
    }

    fn read_clock(&mut self, graph: &mut Graph, dt: f32) {
        self.clock.begin_tick(graph, dt);
        self.stage = TickStage::ClockRead;
    }

    fn before_scripts(&mut self, context: &mut ScriptContext) {
        if self.stage != TickStage::ClockRead {
            self.read_clock(&mut context.scene.graph, context.dt);
        }
        self.subscriptions.keep(context, subscribe::<ClockCommand>);
        Phase::request(context.message_sender, context.handle, context.script_index);
        let mut context = SystemContext {
            scene: context.scene,
            sender: context.message_sender,
            clock: &self.clock,
            step_changed: false,
        };
        for system in &mut self.systems {
            system.before_scripts(&mut context);
        }
    }

    fn late_phase(&mut self, phase: Phase, context: &mut ScriptMessageContext) {
        let mut shared = SystemContext {
            step_changed: self.clock.revise_step(&context.scene.graph, context.dt),
            scene: context.scene,
            sender: context.message_sender,
            clock: &self.clock,
        };
        for system in &mut self.systems {
            match phase {
                Phase::AfterScripts => system.after_scripts(&mut shared),
                Phase::AfterMessages => system.after_messages(&mut shared),
            }
        }
        if phase == Phase::AfterMessages {
            self.clock.end_tick(&mut context.scene.graph);
            self.stage = TickStage::BetweenTicks;
        }
    }
}

impl ScriptTrait for SceneScript {
    /// In its first tick its `on_update` comes last, but this still precedes every `on_update`.
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // In a copied scene it starts before the scripts that it serves.
        if self.stage != TickStage::BetweenTicks {
            self.before_scripts(context);
            self.stage = TickStage::Started;
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if self.stage != TickStage::Started {
            self.before_scripts(context);
        }
        self.stage = TickStage::Updated;
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(command) = message.downcast_ref::<ClockCommand>() {
            self.clock.obey(command, &mut context.scene.graph);
        } else if let Some(phase) = Phase::of(message, context) {
            self.late_phase(phase, context);
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.clock.remove_meters(&mut context.scene.graph);
        Ok(())
    }
}

impl TypeUuidProvider for SceneScript {
    /// The engine reads nothing of a script that has the nil id, so it need not be registered.
    fn type_uuid() -> Uuid {
        Uuid::nil()
    }
}

impl Visit for SceneScript {
    fn visit(&mut self, _: &str, visitor: &mut Visitor) -> VisitResult {
        match visitor.is_reading() {
            true => Ok(()),
            false => omit_script_slot(visitor),
        }
    }
}

impl Clone for SceneScript {
    /// A copied scene's scripts start afresh, and register again.
    fn clone(&self) -> Self {
        Self::default()
    }
}
