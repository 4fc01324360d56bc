//! Keeps a scene's world and systems in a script on its root, and runs them ahead of the game's code.

use super::{
    clock::GameTime,
    facts::World,
    origin::{Origin, OriginFinder},
    pause::{ClockCommand, FreezeCue},
    placement::EarlyPlacements,
    systems::{SceneSystem, SceneSystems, Stage},
};
use crate::engine::{
    omit_script_slot, put_our_plugin_first, restart_script, subscribe, Dimension, Phase,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, PluginContext},
    scene::{graph::Graph, node::Node},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use std::any::Any;

/// Call first in `on_start` and `on_update`, in a script that needs the world or a system.
pub(crate) fn begin_tick(context: &mut ScriptContext, dimension: Dimension) -> GameTime {
    let graph = &mut context.scene.graph;
    // All but the first script of a tick find everything done.
    let script = RootScript::of(graph).filter(|script| !script.needs_restart);
    let shared = script.and_then(|script| script.shared.as_deref());
    if let Some(shared) = shared.filter(|shared| shared.has_read_world()) {
        return *shared.world.clock.time(dimension);
    }
    let root = graph.get_root();
    if RootScript::of(graph).is_none() {
        graph[root].add_script(RootScript::default());
    }
    if !SceneSystems::of(graph).is_some_and(SceneSystems::has_read_world) {
        let mut shared = take_systems(graph).unwrap_or_else(|| {
            let mut new = Box::<SceneSystems>::default();
            new.world.placements =
                EarlyPlacements::take(&mut context.plugins, context.scene_handle);
            new
        });
        shared.read_world(graph, context.dt);
        put_systems_back(graph, shared);
    }
    // A script cannot restart itself, so the others do it.
    if RootScript::of(graph).is_some_and(|script| script.needs_restart) {
        restart_script(&mut graph[root], |script: &mut RootScript| RootScript {
            shared: script.shared.take(),
            needs_restart: false,
        });
    }
    game_time(graph, dimension)
}

/// Call first in the plugin's `update`, so that a game's plugins see riders as its scripts do.
pub(crate) fn prepare_for_plugins(context: &mut PluginContext) {
    for scripted in &context.script_processor.scripted_scenes {
        let scene = context.scenes.try_get_mut(scripted.handle).ok();
        let Some(scene) = scene.filter(|scene| *scene.enabled) else {
            continue;
        };
        if let Some(mut shared) = take_systems(&mut scene.graph) {
            shared.prepare_for_plugins(scene, &scripted.message_sender, context.dt);
            put_systems_back(&mut scene.graph, shared);
        }
    }
}

impl World {
    /// `None` in the editor, until a script calls [`begin_tick`], and while a system runs.
    pub(crate) fn of(graph: &Graph) -> Option<&Self> {
        Some(&SceneSystems::of(graph)?.world)
    }
}

/// This tick's time, for `on_message`. It stands at zero until a script calls [`begin_tick`].
pub(crate) fn game_time(graph: &Graph, dimension: Dimension) -> GameTime {
    World::of(graph).map_or_else(GameTime::default, |it| *it.clock.time(dimension))
}

/// The origin, as of the start of the tick or of its latest phase.
pub(crate) fn origin(graph: &Graph) -> Origin {
    World::of(graph).map(World::origin).unwrap_or_default()
}

/// For a script to offer witnesses of the origin's shifts.
pub(crate) fn with_origin_finder(graph: &mut Graph, act: impl FnOnce(&mut OriginFinder, &Graph)) {
    if let Some(mut shared) = take_systems(graph) {
        act(&mut shared.world.origin_finder, graph);
        put_systems_back(graph, shared);
    }
}

/// Tells every script that `node` was put where it is now: its ride ends, and it passed nothing.
pub(crate) fn announce_teleport(graph: &mut Graph, node: Handle<Node>) {
    if let Some(shared) = SceneSystems::of_mut(graph) {
        shared.world.teleports.announce(node);
    }
}

/// Whether this tick's "before scripts" phase is over.
pub(crate) fn are_systems_prepared(graph: &Graph) -> bool {
    SceneSystems::of(graph).is_some_and(SceneSystems::is_prepared)
}

/// The scene's system of this type, if it has one.
pub(crate) fn system<T: SceneSystem>(graph: &Graph) -> Option<&T> {
    let mut systems = SceneSystems::of(graph)?.systems.iter();
    systems.find_map(|system| (&**system as &dyn Any).downcast_ref())
}

/// Calls `act` on the scene's system of this type, which is made if need be. `None` until a script
/// calls [`begin_tick`].
pub(crate) fn with_system<T: SceneSystem + Default, R>(
    graph: &mut Graph,
    act: impl FnOnce(&mut T, &mut Graph) -> R,
) -> Option<R> {
    // The list is held outside the graph meanwhile, so that both can be changed.
    let mut systems = std::mem::take(&mut SceneSystems::of_mut(graph)?.systems);
    let is_wanted = |system: &dyn Any| system.is::<T>();
    let index = systems.iter().position(|system| is_wanted(&**system));
    let index = index.unwrap_or_else(|| {
        systems.push(Box::new(T::default()));
        systems.len() - 1
    });
    let system: &mut dyn Any = &mut *systems[index];
    let result = system.downcast_mut().map(|system| act(system, graph));
    SceneSystems::of_mut(graph)?.systems = systems;
    result
}

impl SceneSystems {
    fn of(graph: &Graph) -> Option<&Self> {
        RootScript::of(graph)?.shared.as_deref()
    }

    fn of_mut(graph: &mut Graph) -> Option<&mut Self> {
        RootScript::of_mut(graph)?.shared.as_deref_mut()
    }
}

fn take_systems(graph: &mut Graph) -> Option<Box<SceneSystems>> {
    RootScript::of_mut(graph)?.shared.take()
}

fn put_systems_back(graph: &mut Graph, shared: Box<SceneSystems>) {
    if let Some(script) = RootScript::of_mut(graph) {
        script.shared = Some(shared);
    }
}

#[derive(Debug, Default, Reflect, ComponentProvider)]
struct RootScript {
    /// `None` in a copied scene, until one of its scripts starts.
    #[reflect(hidden)]
    shared: Option<Box<SceneSystems>>,
    #[reflect(hidden)]
    needs_restart: bool,
}

impl RootScript {
    fn of(graph: &Graph) -> Option<&Self> {
        graph.try_get_node(graph.get_root()).ok()?.try_get_script()
    }

    fn of_mut(graph: &mut Graph) -> Option<&mut Self> {
        let root = graph.get_root();
        graph.try_get_node_mut(root).ok()?.try_get_script_mut()
    }

    /// Prepares the systems and requests the late phases, once a tick.
    fn run(&mut self, context: &mut ScriptContext) {
        let has_lost_root = context.handle != context.scene.graph.get_root();
        if let Some(shared) = self.shared.take_if(|_| has_lost_root) {
            shared.retire(context.scene);
        }
        let Some(shared) = &mut self.shared else {
            return;
        };
        match shared.stage {
            Stage::ScriptsRunning(time) if time == context.elapsed_time => return,
            // The last phase of an earlier tick never came, because the root was disabled.
            Stage::ScriptsRunning(_) => shared.stage = Stage::BetweenTicks,
            _ => {}
        }
        subscribe::<ClockCommand>(context);
        subscribe::<FreezeCue>(context);
        Phase::subscribe(context);
        Phase::request(context.message_sender, context.handle, context.script_index);
        shared.prepare(context.scene, context.message_sender, context.dt);
        shared.stage = Stage::ScriptsRunning(context.elapsed_time);
        put_our_plugin_first(&mut context.plugins);
    }
}

impl ScriptTrait for RootScript {
    /// This script restarts in every tick, because `on_start` precedes every script's `on_update`.
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.needs_restart = true;
        self.run(context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.run(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(shared) = &mut self.shared else {
            return Ok(());
        };
        let sender = context.message_sender;
        if let Some(cue) = message.downcast_ref::<FreezeCue>() {
            match cue.rounds_left.checked_sub(1) {
                Some(rounds_left) => {
                    sender.send_to_target(context.handle, FreezeCue { rounds_left })
                }
                None => shared.freeze(context.scene),
            }
            return Ok(());
        }
        if let Some(command) = message.downcast_ref::<ClockCommand>() {
            shared.obey(command, context.scene);
        } else if let Some(phase) = Phase::of(message, context) {
            shared.run_phase(phase, context.scene, sender, context.dt);
        } else {
            return Ok(());
        }
        if shared.must_freeze() {
            sender.send_to_target(context.handle, FreezeCue::FIRST);
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        if let Some(shared) = self.shared.take() {
            shared.retire(context.scene);
        }
        Ok(())
    }
}

impl TypeUuidProvider for RootScript {
    /// The engine reads nothing of a script that has the nil id, so it need not be registered.
    fn type_uuid() -> Uuid {
        Uuid::nil()
    }
}

impl Visit for RootScript {
    fn visit(&mut self, _: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            return Ok(());
        }
        omit_script_slot(visitor)
    }
}

impl Clone for RootScript {
    /// A copied scene's scripts start afresh, and register again.
    fn clone(&self) -> Self {
        Self::default()
    }
}
