//! The script: its fields, and what the engine and the editor call.

use super::{
    messages::{PlatformCommand, PlatformEvent},
    path_follower::{is_planar, PathFollower},
    path_lines::PathLines,
    problems,
    running::Running,
    settings::{
        PathSettings, PlatformSettings, RiderSettings, RotationSettings, Start, TimingSettings,
        Waypoint,
    },
    snapshot::{PathSource, SettingsSnapshot},
    state::PlatformState,
    system::{self, with_platforms, Arrival},
};
use crate::{
    engine::{self, Dimension},
    problem::Problem,
    world::{GameTime, PlatformCue},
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

/// A longer chain of borrowed paths is taken for a circle.
const MOST_LENDERS: usize = 32;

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
    pub(super) state: PlatformState,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    marker: crate::world::CarrierMarker,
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
        let source = path_source(settings, graph, node);
        let path = source.map_or(settings, |source| source.settings);
        let planar = is_planar(graph, node, &path);
        let plan = SettingsSnapshot::new(&settings, &path).plan(&settings, planar);
        let placed = self.placed(graph, node);
        let frame = source.and_then(|source| source.lender_frame);
        Route::new(plan, frame.unwrap_or(placed), placed)
    }

    /// The node whose waypoints this platform follows: its own, unless it borrows a path.
    pub fn path_owner(&self, graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        path_source(self.settings(), graph, node).map_or(node, |source| source.node)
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
        let source = path_source(settings, graph, node);
        let mut problems = problems::find(&settings, source.as_ref(), graph, node);
        let all = graph
            .pair_iter()
            .filter_map(|(node, it)| Some((node, &it.try_get_script::<Self>()?.timing)));
        problems.extend(problems::with_laps(&self.timing, all, graph, node));
        problems
    }

    fn settings(&self) -> PlatformSettings<'_> {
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
    fn placed(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        let remembered = self.state.placed().and_then(|local| {
            engine::pose_in_world(graph, graph.try_get_node(node).ok()?.parent(), &local)
        });
        remembered
            .or_else(|| engine::world_pose(graph, node))
            .unwrap_or_else(Pose::identity)
    }

    /// Does nothing if a rider has had this tick's step taken already.
    pub(super) fn step(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        time: &GameTime,
        sender: &ScriptMessageSender,
    ) {
        if let Some((settings, running)) = self.split().filter(|it| it.1.tick != time.tick) {
            follow_scene(running, &settings, graph, node, time);
            running.step(&settings, graph, time, sender);
        }
    }

    fn follow_race(&mut self, cue: PlatformCue, graph: &mut Graph, node: Handle<Node>) {
        match cue {
            PlatformCue::Restart(age) if *self.timing.restart_with_lap => {
                self.obey(PlatformCommand::Restart, graph, node);
                if *self.timing.start == Start::AtOnce {
                    self.obey(PlatformCommand::Seek(age), graph, node);
                }
            }
            PlatformCue::Restart(_) | PlatformCue::SkipRestart => {}
            PlatformCue::Show(pose) => {
                if let Some((settings, running)) = self.split() {
                    running.show_at(&settings, graph, pose);
                }
            }
        }
    }

    fn obey(&mut self, command: PlatformCommand, graph: &mut Graph, node: Handle<Node>) {
        let Some(running) = self.state.running_mut() else {
            return;
        };
        match command {
            PlatformCommand::EndRide(rider) => {
                return with_platforms(graph, |system| system.riders.end_ride(rider))
            }
            PlatformCommand::SetSpeed(speed) => {
                running.first_speed.get_or_insert(*self.speed);
                *self.speed = speed;
                return;
            }
            PlatformCommand::Restart => {
                if let Some(speed) = running.first_speed.take() {
                    *self.speed = speed;
                }
            }
            _ => {}
        }
        let time = crate::world::game_time(graph, self.dimension());
        if let Some((settings, running)) = self.split() {
            let source = path_source(settings, graph, node);
            running.follow_settings(&settings, source.as_ref(), graph, &time);
            running.obey(command, &settings, graph);
        }
    }
}

/// Catches up with the settings, and with whatever has moved the path.
#[inline]
pub(super) fn follow_scene(
    running: &mut Running,
    settings: &PlatformSettings,
    graph: &mut Graph,
    node: Handle<Node>,
    time: &GameTime,
) {
    running.follow_outside_moves(settings, graph, time);
    let source = path_source(*settings, graph, node);
    running.follow_settings(settings, source.as_ref(), graph, time);
}

/// `None` if the path is borrowed from something that has none to lend.
#[inline]
fn path_source<'a>(
    settings: PlatformSettings<'a>,
    graph: &'a Graph,
    node: Handle<Node>,
) -> Option<PathSource<'a>> {
    match *settings.path.borrow_from {
        lender if lender.is_some() => borrowed_path(lender, graph, node),
        _ => Some(PathSource {
            node,
            settings,
            lender_frame: None,
        }),
    }
}

fn borrowed_path(
    mut lender: Handle<Node>,
    graph: &Graph,
    node: Handle<Node>,
) -> Option<PathSource<'_>> {
    for _ in 0..MOST_LENDERS {
        let found = graph.try_get_node(lender).ok().filter(|_| lender != node)?;
        let script = found.try_get_script::<MovingPlatform>()?;
        if script.path.borrow_from.is_none() {
            return Some(PathSource {
                node: lender,
                settings: script.settings(),
                lender_frame: Some(script.placed(graph, lender)),
            });
        }
        lender = *script.path.borrow_from;
    }
    None
}

/// Tells the rider system of the platform's bodies and rules as they are now.
fn register(
    running: &mut Running,
    settings: &PlatformSettings,
    graph: &mut Graph,
    node: Handle<Node>,
) -> Arrival {
    let (decks, hover) = (
        running.deck.bodies(),
        problems::usable_hover(settings.riders),
    );
    running.registered = (settings.riders.groups.0, hover);
    system::register(graph, node, decks)
}

impl ScriptTrait for MovingPlatform {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        crate::world::begin_tick(context, Dimension::Three);
        engine::allow_unheard::<PlatformEvent>(context);
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let (settings, progress) = (self.settings(), self.state.progress());
        let source = path_source(settings, graph, node);
        let (follower, motion) =
            PathFollower::new(&settings, source.as_ref(), graph, node, progress.as_ref());
        let mut running = Running::new(follower, progress.zip(motion), graph, node);
        let arrival = register(&mut running, &settings, graph, node);
        running.arrive(&settings, graph, arrival, motion.is_some());
        self.state = PlatformState::Running(running);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (time, node) = (
            crate::world::begin_tick(context, self.dimension()),
            context.handle,
        );
        let Some((settings, running)) = self.split() else {
            return Ok(());
        };
        running.subscriptions.keep(context, |context| {
            engine::subscribe::<PlatformCommand>(context);
            engine::subscribe::<PlatformCue>(context);
        });
        let graph = &mut context.scene.graph;
        let has_other_bodies = running.deck.has_other_bodies(graph);
        if has_other_bodies {
            running.find_parts(graph);
        }
        // The clock starts again if the game removes the root's scripts, and the riders' with them.
        let is_forgotten = time.tick < running.tick;
        if is_forgotten {
            running.start_rule.riders = 0;
        }
        let rules = (
            settings.riders.groups.0,
            problems::usable_hover(settings.riders),
        );
        if has_other_bodies || is_forgotten || rules != running.registered {
            register(running, &settings, graph, node);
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
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let (graph, node) = (&mut context.scene.graph, context.node_handle);
        // A script that replaces this one has registered by now.
        if !graph.try_get_node(node).is_ok_and(crate::world::is_carrier) {
            with_platforms(graph, |system| system.riders.remove_carrier(node));
            crate::world::with_system(graph, |lines: &mut PathLines, _| lines.hide(node));
        }
        Ok(())
    }
}
