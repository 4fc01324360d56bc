//! The script: its fields, and what the engine and the editor call.

use super::{
    deck,
    running::Running,
    snapshot::{PathSource, SettingsSnapshot},
    state::State,
    PathSettings, PlatformCommand, PlatformEvent, RiderSettings, RotationSettings, Route,
    TimingSettings, Waypoint,
};
use crate::riders::system::RiderSystem;
use crate::{scene, Problem};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload,
        ScriptMessageSender, ScriptTrait,
    },
};
use motionkit_core::Pose;

/// Moves its node along a path, and carries whatever stands on it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a700")]
#[visit(optional)]
pub struct MovingPlatform {
    /// Metres a second along the path. Must be above zero.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// The points that it visits, in order, relative to where it was placed. It starts at the first.
    pub waypoints: InheritableVariable<Vec<Waypoint>>,
    /// The last waypoint joins the first. Otherwise it goes there and back.
    pub looped: InheritableVariable<bool>,
    /// The shape of the path, and whether it is drawn.
    pub path: PathSettings,
    /// When it starts and stops.
    pub timing: TimingSettings,
    /// How it turns.
    pub rotation: RotationSettings,
    /// What rides on it, and how.
    pub riders: RiderSettings,
    #[visit(rename = "Progress")]
    #[reflect(hidden)]
    pub(crate) state: State,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    marker: scene::CarrierMarker,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        let ends = [Vector3::zeros(), Vector3::new(4.0, 0.0, 0.0)];
        Self {
            speed: 2.0.into(),
            waypoints: Vec::from(ends.map(Waypoint::from)).into(),
            looped: false.into(),
            path: Default::default(),
            timing: Default::default(),
            rotation: Default::default(),
            riders: Default::default(),
            state: Default::default(),
            marker: Default::default(),
        }
    }
}

impl MovingPlatform {
    /// The path in world space, and the pose on it as a pure function of time. `node` has this
    /// script. It needs no running game: until the script starts, the node's pose is taken for the
    /// placed one. Keep the result, since building it takes time.
    pub fn route(&self, graph: &Graph, node: Handle<Node>) -> Route {
        let source = PathSource::or_own(self, graph, node);
        let plan =
            SettingsSnapshot::new(self, source.script).plan(self, deck::is_planar(graph, node));
        let frame = source.script.placed(graph, source.node);
        Route::new(plan, frame, self.placed(graph, node))
    }

    /// The node whose waypoints this platform follows: its own, unless it borrows a path.
    pub fn path_owner(&self, graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        PathSource::or_own(self, graph, node).node
    }

    /// The time at which [`Route::pose_at`] has the platform where it is now. Send it to another
    /// platform, or to this one later, with [`PlatformCommand::Seek`]. It stands still while the
    /// platform is paused, blocked or answering a [`PlatformCommand::GoTo`].
    pub fn time(&self) -> f64 {
        self.state.run().map_or(0.0, Running::time)
    }

    /// What is wrong with the set-up, in the words that the game would log.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        super::problems::find(self, graph, node)
    }

    pub(crate) fn of(graph: &Graph, node: Handle<Node>) -> Option<&Self> {
        graph.try_get_node(node).ok()?.try_get_script()
    }

    pub(crate) fn of_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Self> {
        graph.try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    /// The world pose that its waypoints are relative to.
    pub(crate) fn placed(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        let remembered = self.state.placed().and_then(|local| {
            scene::pose_in_world(graph, graph.try_get_node(node).ok()?.parent(), &local)
        });
        remembered
            .or_else(|| scene::world_pose(graph, node))
            .unwrap_or_else(Pose::identity)
    }

    /// Calls `act` with the settings and the running state apart, so that it can use both.
    pub(crate) fn with_run(&mut self, act: impl FnOnce(&mut Running, &Self)) {
        if let Some(mut run) = self.state.take_run() {
            act(&mut run, self);
            self.state = State::Running(run);
        }
    }

    /// Puts the platform at its start, unless it has set off already.
    pub(crate) fn launch(graph: &mut Graph, node: Handle<Node>) {
        let waiting = |run: &Running, _: &Graph| !run.has_stepped;
        Self::lift_out(graph, node, waiting, |run, script, graph| {
            run.launch(script, graph);
        });
    }

    /// Takes this tick's step ahead of the script's turn, for a rider that must know it sooner.
    pub(crate) fn step_early(
        graph: &mut Graph,
        node: Handle<Node>,
        dt: f32,
        sender: &ScriptMessageSender,
    ) {
        let pending = |run: &Running, _: &Graph| !run.stepped_early;
        Self::lift_out(graph, node, pending, |run, script, graph| {
            run.step(script, graph, dt, sender);
            run.stepped_early = true;
        });
    }

    /// A parent whose script ran after this one would teleport the deck from under its riders. The
    /// next step takes the move in.
    pub(crate) fn undo_parent_move(graph: &mut Graph, node: Handle<Node>) {
        let strayed = |run: &Running, graph: &Graph| run.deck.has_strayed(graph, &run.motion.from);
        Self::lift_out(graph, node, strayed, |run, _, graph| {
            run.deck.unsettle();
            run.deck.travel(graph, &run.motion);
        });
    }

    /// Holds the script outside the graph for a moment, as the engine does, if that is `needed`.
    fn lift_out(
        graph: &mut Graph,
        node: Handle<Node>,
        needed: impl FnOnce(&Running, &Graph) -> bool,
        act: impl FnOnce(&mut Running, &Self, &mut Graph),
    ) {
        let run = Self::of(graph, node).and_then(|script| script.state.run());
        if !run.is_some_and(|run| needed(run, graph)) {
            return;
        }
        if let Some(mut script) = Self::of_mut(graph, node).map(std::mem::take) {
            script.with_run(|run, script| act(run, script, graph));
            if let Some(slot) = Self::of_mut(graph, node) {
                *slot = script;
            }
        }
    }
}

impl ScriptTrait for MovingPlatform {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        scene::begin_tick(context, scene::Dimension::Three);
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let progress = std::mem::take(&mut self.state).progress();
        self.state = State::Running(Box::new(Running::new(progress, self, graph, node)));
        context
            .message_dispatcher
            .subscribe_to::<PlatformCommand>(node);
        scene::allow_unheard::<PlatformEvent>(context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.with_run(|run, script| {
            let (graph, node) = (&mut context.scene.graph, context.handle);
            // Removing any script from a node ends all the node's subscriptions.
            run.shares_node |= graph[node].script_count() > 1;
            if run.shares_node {
                context
                    .message_dispatcher
                    .subscribe_to::<PlatformCommand>(node);
            }
            if !std::mem::take(&mut run.stepped_early) {
                run.step(script, graph, context.dt, context.message_sender);
            }
            run.redraw_path(script, graph);
        });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<PlatformCommand>() {
            Some(&PlatformCommand::SetSpeed(speed)) => *self.speed = speed,
            Some(&command) => {
                self.with_run(|run, script| run.obey(command, script, &context.scene.graph));
            }
            None => {}
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        scene::with_system(&mut context.scene.graph, |system: &mut RiderSystem, _| {
            system.lines.hide(context.node_handle);
        });
        Ok(())
    }
}
