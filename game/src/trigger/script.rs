//! The script: its fields, and its place in the tick.

use super::{
    actions,
    effects::{Action, Effect},
    level,
    problems::{self, SCRIPT_ID},
    progress::{TriggerHistory, TriggerProgress},
    scene_scripts::SceneScripts,
    settings::{TriggerSettings, When, DEFAULT_SIDE},
    state::{RunningTrigger, TriggerState},
};
use crate::{
    engine::Dimension,
    platform::Start,
    problem::Problem,
    race::LevelHook,
    world::{begin_tick, Input},
    MovingPlatform,
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    event::Event,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// When something happens, does something to a node: opens a door, calls a lift, respawns the
/// player. It goes on any node, and needs no collider.
#[derive(Clone, Debug, Visit, Reflect, ComponentProvider)]
#[visit(optional)]
pub struct Trigger {
    /// What sets it off.
    pub when: InheritableVariable<When>,
    /// What it does, in order.
    pub actions: InheritableVariable<Vec<Action>>,
    /// The box, in metres, centred on this node and not scaled with it. Every side must be above 0.
    #[reflect(min_value = 0.0, step = 0.5, precision = 1)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// Only bodies with this tag count. If it is empty, any dynamic or kinematic body does.
    pub tag: InheritableVariable<String>,
    /// Fires only the first time. A race's Retry gives it back.
    pub once: InheritableVariable<bool>,
    /// Seconds between being set off and acting. At zero it acts at once.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(super) progress: TriggerProgress,
    #[reflect(hidden)]
    pub(super) history: TriggerHistory,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) state: TriggerState,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    level_hook: LevelHook,
}

/// Unlike a method, it borrows only the fields that it names.
macro_rules! settings_of {
    ($script:ident) => {
        TriggerSettings {
            when: &$script.when,
            size: *$script.size,
            tag: &$script.tag,
            once: *$script.once,
            delay: *$script.delay,
            actions: &$script.actions,
        }
    };
}

impl TypeUuidProvider for Trigger {
    fn type_uuid() -> Uuid {
        SCRIPT_ID
    }
}

impl Default for Trigger {
    fn default() -> Self {
        Self::new(When::default(), [])
    }
}

impl Trigger {
    /// One that has the usual box, and is for bodies that are tagged "Player".
    pub fn new(when: When, actions: impl Into<Vec<Action>>) -> Self {
        Self {
            when: when.into(),
            actions: actions.into().into(),
            size: Vector3::repeat(DEFAULT_SIDE).into(),
            tag: "Player".to_owned().into(),
            once: false.into(),
            delay: 0.0.into(),
            progress: TriggerProgress::default(),
            history: TriggerHistory::default(),
            state: TriggerState::default(),
            level_hook: LevelHook(level::on_cue),
        }
    }

    /// What is wrong with this script on `node`: the messages that the game would log.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        let settings = self.settings();
        let scripts = problems::needs_other_scripts(&settings).then(|| SceneScripts::search(graph));
        problems::check(graph, node, &settings, &scripts.unwrap_or_default())
    }

    /// The size of the box in use: `size`, with the default for a side that is not above 0.
    #[doc(hidden)]
    pub fn usable_size(&self) -> Vector3<f32> {
        self.settings().usable_size()
    }

    /// Its actions, then those for a release.
    #[doc(hidden)]
    pub fn every_action(&self) -> impl Iterator<Item = &Action> {
        self.settings().every_action()
    }

    /// The platforms that wait for a message which no trigger sends. The game does not log these,
    /// since its own code may send it.
    #[doc(hidden)]
    pub fn unstarted_platforms(graph: &Graph) -> Vec<Problem> {
        let triggers = graph
            .linear_iter()
            .flat_map(|node| node.try_get_scripts::<Self>());
        let starts = |action: &&Action| {
            matches!(
                action.effect,
                Effect::PlatformStart | Effect::PlatformGoTo { .. }
            )
        };
        let actions = triggers.flat_map(Self::every_action);
        let started: Vec<_> = actions.filter(starts).map(|action| action.node).collect();
        let waits = |(handle, node): &(Handle<Node>, &Node)| {
            let platform = node.try_get_script::<MovingPlatform>();
            platform.is_some_and(|platform| *platform.timing.start == Start::OnMessage)
                && !started
                    .iter()
                    .any(|target| target.is_none() || target == handle)
        };
        let advice = "is OnMessage, but no Trigger starts it, so it stands still unless your own \
            code does. Give a Trigger a PlatformStart or PlatformGoTo action for it.";
        let waiting = graph.pair_iter().filter(waits);
        waiting
            .map(|(node, _)| Problem::new(graph, node, "MovingPlatform", "timing.start", advice))
            .collect()
    }

    fn settings(&self) -> TriggerSettings<'_> {
        settings_of!(self)
    }

    /// A copy of a trigger that has run is on another node, and begins afresh.
    pub(super) fn claim(&mut self, node: Handle<Node>) {
        if self.history.owner.is_some() && self.history.owner != node {
            self.progress = TriggerProgress::default();
            self.history = TriggerHistory::default();
        }
        self.history.owner = node;
    }

    fn running(&mut self) -> RunningTrigger<'_> {
        RunningTrigger {
            settings: settings_of!(self),
            progress: &mut self.progress,
            history: &mut self.history,
            state: &mut self.state,
        }
    }
}

impl ScriptTrait for Trigger {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        crate::engine::rebuild_for_hot_reload(self, context);
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        actions::allow_unheard_commands(context);
        self.claim(context.handle);
        self.state = TriggerState::default();
        // A hot-reloaded game may have made this script, with a function that a reload takes away.
        self.level_hook = LevelHook(level::on_cue);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        let graph = &mut context.scene.graph;
        level::load_once(graph, Some(self));
        let has_changed = self.state.watcher.has_changed(&[
            &*self.when,
            &*self.actions,
            &*self.size,
            &*self.tag,
            &*self.delay,
        ]);
        if has_changed {
            self.running().review_settings(graph, context.handle);
        }
        self.running().update(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        Input::hear(event, context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        self.running().hear(message, &mut context.scene.graph);
        Ok(())
    }
}
