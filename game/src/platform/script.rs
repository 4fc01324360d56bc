//! The script: its fields, and what the engine and the editor call.

use super::{
    deck,
    messages::{PlatformCommand, PlatformEvent},
    nesting::plan_parent,
    one_way::restore_groups,
    path_follower::{is_planar, PathFollower},
    path_lines::PathLines,
    path_source::{PathShape, PathSource},
    problems,
    running::Running,
    settings::{
        PathSettings, PlatformSettings, RiderSettings, RotationSettings, TimingSettings, Waypoint,
    },
    state::PlatformState,
    system::{self, with_platforms},
};
use crate::{
    engine::{self, Dimension},
    problem::Problem,
    world::{self, CarrierMarker, GameTime, PlatformCue, RetryCue},
};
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
use motionkit_core::{platform::Route, Pose};

/// Moves its node along a path, and carries whatever stands on it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a700")]
#[visit(optional)]
pub struct MovingPlatform {
    /// Metres a second along the path. Must be above zero.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// The points that the platform visits, in order, relative to where it was placed. It starts at the first.
    pub waypoints: InheritableVariable<Vec<Waypoint>>,
    /// The last waypoint joins the first. Otherwise it goes there and back.
    pub looped: InheritableVariable<bool>,
    /// The shape of the path, and whether it is drawn.
    pub path: PathSettings,
    /// When the platform starts and stops.
    pub timing: TimingSettings,
    /// How the platform turns.
    pub rotation: RotationSettings,
    /// What rides on the platform, and how.
    pub riders: RiderSettings,
    #[visit(rename = "Progress")]
    #[reflect(hidden)]
    pub(super) state: PlatformState,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    marker: CarrierMarker,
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
        let settings = self.settings();
        let source = PathSource::of(settings, graph, node);
        let path = source.map_or(settings, |source| source.settings);
        let planar = is_planar(graph, node, &path);
        let plan = PathShape::of(&path).plan(&settings, planar);
        let placed = self.placed(graph, node);
        let frame = source.and_then(|source| source.lender_frame);
        Route::new(plan, frame.unwrap_or(placed), placed)
    }

    /// The node whose waypoints this platform follows: its own, unless it borrows a path.
    #[doc(hidden)]
    pub fn path_owner(&self, graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        PathSource::of(self.settings(), graph, node).map_or(node, |source| source.node)
    }

    /// The time at which [`Route::pose_at`] has the platform where it is now. Send it to another
    /// platform, or to this one later, with [`PlatformCommand::Seek`]. It stands still while the
    /// platform is paused, blocked or answering a [`PlatformCommand::GoTo`].
    pub fn time(&self) -> f64 {
        self.state.running().map_or(0.0, Running::time)
    }

    /// What is wrong with the set-up, in the words that the game would log.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        let settings = self.settings();
        let source = PathSource::of(settings, graph, node);
        let mut problems = problems::find(&settings, source.as_ref(), graph, node);
        let all = graph
            .pair_iter()
            .filter_map(|(node, it)| Some((node, &it.try_get_script::<Self>()?.timing)));
        problems.extend(problems::with_laps(&self.timing, all, graph, node));
        problems
    }

    pub(super) fn settings(&self) -> PlatformSettings<'_> {
        PlatformSettings {
            speed: *self.speed,
            waypoints: &self.waypoints,
            looped: *self.looped,
            path: &self.path,
            timing: &self.timing,
            rotation: &self.rotation,
            riders: &self.riders,
        }
    }

    /// The settings and the running state apart, so that both can be used.
    pub(super) fn split(&mut self) -> Option<(PlatformSettings<'_>, &mut Running)> {
        let settings = PlatformSettings {
            speed: *self.speed,
            waypoints: &self.waypoints,
            looped: *self.looped,
            path: &self.path,
            timing: &self.timing,
            rotation: &self.rotation,
            riders: &self.riders,
        };
        Some((settings, self.state.running_mut()?))
    }

    pub(super) fn dimension(&self) -> Dimension {
        let running = self.state.running();
        running.map_or(Dimension::Three, Running::dimension)
    }

    /// The world pose that its waypoints are relative to.
    pub(super) fn placed(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        let remembered = graph.try_get_node(node).ok().and_then(|node| {
            engine::pose_in_world(graph, node.parent(), &self.state.placed(node)?)
        });
        remembered
            .or_else(|| engine::world_pose(graph, node))
            .unwrap_or_else(Pose::identity)
    }

    /// Plans this tick's motion, after the platforms above it. Only a tick's first call does so.
    pub(super) fn step(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        time: &GameTime,
        sender: &ScriptMessageSender,
    ) {
        let Some((settings, running)) = self.split().filter(|it| it.1.tick != time.tick) else {
            return;
        };
        running.parent = plan_parent(graph, node, |script, graph, parent| {
            script.step(graph, parent, time, sender);
        });
        running.follow_scene(&settings, graph, time);
        running.step(&settings, graph, time, sender);
    }
}

/// Whether the settings that decide who may ride have changed since the last call.
fn has_new_rider_rules(running: &mut Running, riders: &RiderSettings) -> bool {
    let watcher = &mut running.rider_rules;
    watcher.has_changed(&[&*riders.groups, &*riders.hover])
}

impl ScriptTrait for MovingPlatform {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        crate::engine::rebuild_for_hot_reload(self, context);
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        world::begin_tick(context, Dimension::Three);
        engine::allow_unheard::<PlatformEvent>(context);
        let graph = &mut context.scene.graph;
        let node = context.handle;
        deck::make_kinematic(graph, node);
        let settings = self.settings();
        let progress = (self.state.progress()).map(|saved| saved.moved_with(&graph[node]));
        let source = PathSource::of(settings, graph, node);
        let (follower, motion) =
            PathFollower::new(&settings, source.as_ref(), graph, node, progress.as_ref());
        let mut running = Running::new(follower, progress.zip(motion), graph, node);
        has_new_rider_rules(&mut running, settings.riders);
        let arrival = system::register(graph, node, running.deck.bodies());
        running.arrive(&settings, graph, arrival, motion.is_some());
        self.state = PlatformState::Running(Box::new(running));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let time = world::begin_tick(context, self.dimension());
        engine::subscribe::<PlatformCommand>(context);
        engine::subscribe::<PlatformCue>(context);
        engine::subscribe::<RetryCue>(context);
        let graph = &mut context.scene.graph;
        let node = context.handle;
        let Some((settings, running)) = self.split() else {
            return Ok(());
        };
        let has_other_bodies = running.deck.has_other_bodies(graph);
        if has_other_bodies {
            running.find_parts(graph);
        }
        // The clock starts again if the game removes the root's scripts, and the riders with it.
        let is_forgotten = time.tick < running.tick;
        if is_forgotten {
            running.start_rule.riders = 0;
            restore_groups(graph, &running.altered_groups);
        }
        if has_new_rider_rules(running, settings.riders) || has_other_bodies || is_forgotten {
            system::register(graph, node, running.deck.bodies());
        }
        self.step(graph, node, &time, context.message_sender);
        if let Some((settings, running)) = self.split() {
            running.redraw_path(&settings, graph);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(&command) = message.downcast_ref::<PlatformCommand>() {
            self.obey(command, &mut context.scene.graph, context.handle);
        } else if let Some(&cue) = message.downcast_ref::<PlatformCue>() {
            self.follow_race(cue, &mut context.scene.graph, context.handle);
        } else if let Some(&cue) = message.downcast_ref::<RetryCue>() {
            let sender = context.message_sender;
            self.follow_retry(cue, &mut context.scene.graph, context.handle, sender);
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let node = context.node_handle;
        // A script that replaces this one has registered by now.
        if !graph.try_get_node(node).is_ok_and(world::is_carrier) {
            with_platforms(graph, |system| system.riders.remove_carrier(node));
            world::with_system(graph, |lines: &mut PathLines, _| lines.hide(node));
        }
        Ok(())
    }
}
