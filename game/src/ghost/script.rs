//! The script's fields, what can be read from it, and its hooks into the engine.

use super::{
    context::{GhostContext, GhostSettings},
    controls::Controls,
    display::GhostPass,
    messages::{GhostCommand, GhostEvent, GhostSource},
    problems,
    rival::Rival,
    sampler::TargetSampler,
    session::{BestKind, Notice, Session, ShareNotice},
    settings::{Accuracy, Ghosts, Parts, Race, Trail, DEFAULT_CYCLE, DEFAULT_MINUTES},
    state::{GhostState, SavedRun},
};
use crate::{
    engine::{allow_unheard, keep_render_pass, subscribe, Dimension, Phase},
    race::{GateAdded, RACER_SCRIPT_ID},
    world::{
        begin_tick, CameraCue, Claim, Input, InputAction, PlatformCue, ResultsCue, RetryCue,
        SettingsWatcher, TagSearch,
    },
    Problem,
};
use fyrox::{
    core::{
        log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    event::Event,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use motionkit_core::{ghost::Ghost, playback::Playback, race::RaceStatus};
use std::fmt;

/// Records how a node moves and replays it as a ghost. With RaceGates in the scene it also times
/// laps, keeps the best one and races it against the player.
#[derive(Clone, Debug, Visit, Reflect, ComponentProvider)]
#[visit(optional)]
pub struct GhostMove {
    /// Seconds. The longest time between stored keys; more are added where the motion needs them.
    /// Must be above 0.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub record_cycle: InheritableVariable<f32>,
    /// Minutes. A recording begun by hand stops by itself after this long. Must be above 0.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub record_minutes: InheritableVariable<f32>,
    /// What to record. With none, the node that has Target Tag, or with no tag, this node.
    pub target: InheritableVariable<Handle<Node>>,
    /// With no Target, it records the node that has this tag, such as Player. Left empty, this node.
    pub target_tag: InheritableVariable<String>,
    /// The node that replays it, with its own looks. With none, a see-through copy of the target's
    /// meshes. When several ghosts run, this is the first of them.
    pub ghost: InheritableVariable<Handle<Node>>,
    /// Timed laps, and where the best one is kept.
    pub race: Race,
    /// Which ghosts run, and how they look.
    pub ghosts: Ghosts,
    /// The target's bones, child nodes, blend shapes and sprite frames.
    pub parts: Parts,
    /// The ribbon that grows along the route while recording.
    pub trail: Trail,
    /// The keys and the HUD.
    pub controls: Controls,
    /// How closely the ghost follows what was recorded.
    pub accuracy: Accuracy,
    #[reflect(hidden)]
    running: StateSlot,
}

impl TypeUuidProvider for GhostMove {
    fn type_uuid() -> Uuid {
        RACER_SCRIPT_ID
    }
}

impl Default for GhostMove {
    fn default() -> Self {
        Self {
            record_cycle: DEFAULT_CYCLE.into(),
            record_minutes: DEFAULT_MINUTES.into(),
            target: Handle::NONE.into(),
            target_tag: String::new().into(),
            ghost: Handle::NONE.into(),
            accuracy: Accuracy::default(),
            race: Race::default(),
            ghosts: Ghosts::default(),
            parts: Parts::default(),
            trail: Trail::default(),
            controls: Controls::default(),
            running: StateSlot::default(),
        }
    }
}

/// Empty until the script starts, and in a copy.
#[derive(Default)]
struct StateSlot {
    state: Option<Box<GhostState>>,
    watcher: SettingsWatcher,
    /// The node that was last found to have the target's tag.
    tagged: Handle<Node>,
    tag_search: TagSearch,
    /// From a saved game or a cloned scene, until the script starts.
    loaded: SavedRun,
}

impl StateSlot {
    fn saved(&self) -> SavedRun {
        let running = self.state.as_deref().map(SavedRun::of);
        running.unwrap_or_else(|| self.loaded.clone())
    }
}

impl Visit for StateSlot {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            return self.loaded.visit(name, visitor);
        }
        match self.saved() {
            idle if idle == SavedRun::default() => Ok(()),
            mut saved => saved.visit(name, visitor),
        }
    }
}

impl Clone for StateSlot {
    fn clone(&self) -> Self {
        Self {
            loaded: self.saved(),
            ..Self::default()
        }
    }
}

impl fmt::Debug for StateSlot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.state.is_some() { "yes" } else { "no" })
    }
}

/// A macro, since a method would borrow the running state too.
macro_rules! settings_of {
    ($script:ident) => {
        GhostSettings {
            record_cycle: &$script.record_cycle,
            record_minutes: &$script.record_minutes,
            target: &$script.target,
            target_tag: &$script.target_tag,
            tagged: $script.running.tagged,
            ghost: &$script.ghost,
            accuracy: &$script.accuracy,
            race: &$script.race,
            ghosts: &$script.ghosts,
            parts: &$script.parts,
            trail: &$script.trail,
        }
    };
}

impl GhostMove {
    /// The last recording that ended. A lap that was not finished never replaces one that was.
    pub fn recording(&self) -> Option<&Ghost> {
        self.session()?.library().last.as_ref()
    }

    /// The fastest complete lap of this track.
    pub fn best(&self) -> Option<&Ghost> {
        self.session()?.library().best(BestKind::Lap)
    }

    /// The fastest whole race of this track, with a split at the end of each lap.
    pub fn best_race(&self) -> Option<&Ghost> {
        self.session()?.library().best(BestKind::Race)
    }

    /// How the race stands, or `None` until the script has started.
    pub fn race_status(&self) -> Option<&RaceStatus> {
        Some(self.session()?.race().status())
    }

    /// Seconds of the lap or the recording so far, or `None` when it is not recording.
    pub fn recording_time(&self) -> Option<f64> {
        self.session()?.recording_time()
    }

    /// Seconds behind the rival during a lap or a race; negative is ahead. After a race against a race,
    /// it is the result. `None` too while the target is well beyond a missed checkpoint.
    pub fn gap(&self) -> Option<f64> {
        self.session()?.gap()
    }

    /// Whom the gap and the splits are against. It stays after a finish, as they do.
    pub fn racing_against(&self) -> Option<&Rival> {
        self.session()?.racing_against()
    }

    /// The ghosts that can be chosen: the player's best and last, then the files and the friends from
    /// the fastest. They are whole races if `race.laps` is set, and otherwise laps.
    pub fn rivals(&self) -> Vec<Rival> {
        self.session().map(Session::rivals).unwrap_or_default()
    }

    /// The one that was chosen, or else the default: whom the next start will be against.
    pub fn rival(&self) -> Option<Rival> {
        self.session()?.rival()
    }

    /// The race that was just finished, or else the best race. With no `race.laps`, the best lap, or
    /// else the last recording.
    pub fn ghost_to_share(&self) -> Option<Ghost> {
        self.session()?.ghost_to_share()
    }

    /// The node that the cameras follow in a race's replay.
    pub fn followed_ghost(&self) -> Option<Handle<Node>> {
        self.running.state.as_ref()?.followed_ghost()
    }

    /// Where playback stands, or `None` when no ghost is out.
    pub fn playback(&self) -> Option<Playback> {
        self.session()?.playback()
    }

    /// The ghosts that are out, and the node that shows each.
    pub fn ghost_nodes(&self) -> impl Iterator<Item = (GhostSource, Handle<Node>)> + '_ {
        self.running
            .state
            .iter()
            .flat_map(|state| state.ghosts.nodes())
    }

    /// What is wrong with this script's set-up on `node`. It reads the ghost files.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        let found = TagSearch::default().find(graph, &self.target_tag);
        let tagged = found.map_or(Handle::NONE, |found| found.node);
        problems::all(
            GhostSettings {
                tagged,
                ..self.settings()
            },
            graph,
            node,
        )
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        Some(&self.running.state.as_ref()?.session)
    }

    /// What the player should be told just now.
    pub(crate) fn notice(&self) -> Option<Notice> {
        Some(self.running.state.as_ref()?.notice?.0)
    }

    /// Whether the latest best could not be saved, and so lasts only while the game runs.
    pub(crate) fn is_best_unsaved(&self) -> bool {
        let state = self.running.state.as_ref();
        state.is_some_and(|state| state.bests.is_unsaved())
    }

    /// The node that is recorded, for this script on `own`.
    pub(crate) fn target_node(&self, own: Handle<Node>) -> Handle<Node> {
        self.settings().target_or(own)
    }

    /// Returns whether the tag is on another node now.
    fn follow_tag(&mut self, graph: &Graph, own: Handle<Node>) -> bool {
        if !self.settings().seeks_tag() {
            return false;
        }
        let found = self.running.tag_search.find(graph, &self.target_tag);
        let node = found.as_ref().map_or(Handle::NONE, |it| it.node);
        if node == self.running.tagged {
            return false;
        }
        self.running.tagged = node;
        if let Some(found) = found.filter(|it| it.rivals > 0) {
            Log::warn(problems::shared_tag(graph, own, node, found.rivals).to_string());
        }
        true
    }

    fn settings(&self) -> GhostSettings<'_> {
        settings_of!(self)
    }

    /// The settings and the running state apart, so that both can be used.
    fn split(&mut self) -> Option<(GhostSettings<'_>, &Controls, &mut GhostState)> {
        Some((
            settings_of!(self),
            &self.controls,
            self.running.state.as_deref_mut()?,
        ))
    }
}

impl ScriptTrait for GhostMove {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        crate::engine::rebuild_for_hot_reload(self, context);
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        allow_unheard::<GhostEvent>(context);
        allow_unheard::<CameraCue>(context);
        allow_unheard::<ResultsCue>(context);
        allow_unheard::<PlatformCue>(context);
        allow_unheard::<RetryCue>(context);
        self.follow_tag(&context.scene.graph, context.handle);
        let dimension = Dimension::of(&context.scene.graph, self.target_node(context.handle));
        let sampler = TargetSampler::new(dimension, begin_tick(context, dimension).planned);
        let saved = std::mem::take(&mut self.running.loaded);
        let context = &mut GhostContext::in_update(self.settings(), context);
        let state = GhostState::start(sampler, saved, context);
        // The start has just reviewed the settings.
        let watched = settings_of!(self).watched();
        self.running.watcher.needs_review(&watched);
        self.running.state = Some(Box::new(state));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Phase::subscribe(context);
        subscribe::<GhostCommand>(context);
        subscribe::<GateAdded>(context);
        subscribe::<ShareNotice>(context);
        keep_render_pass(context.graphics_context, GhostPass);
        let watched = settings_of!(self).watched();
        let needs_review = self.running.watcher.needs_review(&watched);
        if needs_review {
            self.follow_tag(&context.scene.graph, context.handle);
        }
        let racer = self.target_node(context.handle);
        if let Some((settings, controls, state)) = self.split() {
            let time = begin_tick(context, state.sampler.dimension);
            let input = Input::of(context).for_player(&context.scene.graph, racer);
            // The other HUDs have a Retry button of their own, or are the game's affair.
            if *controls.hud == super::HudMode::Player {
                input.offer_key(InputAction::Retry, &controls.record_key, Claim::Usual);
            }
            let keys = [
                (InputAction::Retry, &*controls.record_key),
                (InputAction::Replay, &*controls.play_key),
            ];
            for key in input.named_presses(&keys) {
                let commands = controls.key_commands(&state.session);
                state.commands.extend(commands[key].clone());
            }
            let rival_key = [(InputAction::NextRival, &*controls.rival_key)];
            if controls.has_panel() && !input.named_presses(&rival_key).is_empty() {
                state.commands.extend(state.session.pick_next());
            }
            let context = &mut GhostContext::in_update(settings, context);
            state.update(time.planned, needs_review, context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        Input::hear(event, context);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        if let Some(state) = &mut self.running.state {
            state.director.end_replay(context.message_sender);
            if state.session.playback().is_some() {
                state.ghosts.hide_own(&mut context.scene.graph);
            }
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let phase = Phase::of(message, context);
        // Any script may have replaced the player.
        let has_new_target = phase == Some(Phase::AfterMessages)
            && self.follow_tag(&context.scene.graph, context.handle);
        if let Some((settings, _, state)) = self.split() {
            let context = &mut GhostContext::in_message(settings, context);
            match phase {
                Some(Phase::AfterMessages) => state.after_messages(has_new_target, context),
                Some(Phase::AfterScripts) => {}
                None => state.receive(message, context),
            }
        }
        Ok(())
    }
}
