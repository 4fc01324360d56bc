//! A camera's running state, and its tick: read the scene, run the rig, write the scene.

use super::{
    debug::debug_lines,
    drawing::LastView,
    fade::{FadeView, Fades},
    home::{CameraAsPlaced, HomeSources, SavedHome},
    input::{OrbitInput, Screen},
    lens::{read_lens, write_lens},
    messages::CameraEvent,
    obstacles::{MeshCopies, NearObstacles, ObstacleFilter, Obstacles},
    orders::Orders,
    overwritten::Overwritten,
    problems::{new_check, ValidSettings},
    race::{RetryState, StandIn},
    settings::CameraSettings,
    shots::{ShotSelector, DEFAULT_BLEND_SECONDS},
    target::CameraTarget,
    targets::Targets,
};
use crate::{
    engine::{announce, set_view_pose, OwnLines},
    problem::{ProblemLog, SettingsCheck},
    world::{
        self, announce_teleport, with_origin_finder, with_system, Input, Origin, RespawnCue,
        TeleportListener, ViewTurn, World,
    },
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, graph::Graph, node::Node},
    script::ScriptMessageContext,
};
use motionkit_core::camera::{CameraOutput, Group, Rig, RigSettings};

/// Colliders join the physics engine within this many ticks of the start.
const UNSTEPPED_TICKS: u32 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct CameraState {
    /// `None` until there has been a target to take the offset from.
    pub rig: Option<Rig>,
    home_sources: HomeSources,

    pub orders: Orders,
    pub retry_state: RetryState,
    pub stand_in: StandIn,
    /// Whether a race has shown a target's results since the last update.
    pub has_heard_results: bool,
    /// A respawn of the leader that the rig has yet to be told of.
    pub respawn: Option<RespawnCue>,

    pub targets: Targets,
    /// The last leader that there was.
    pub leader: Option<CameraTarget>,
    /// The target, or its body, that was followed before that one.
    former_leader: Handle<Node>,
    origin: Origin,
    teleports: TeleportListener,

    pub input: OrbitInput,
    pub shots: ShotSelector,
    /// The camera's field of view, or its orthographic size.
    lens: Overwritten<f32>,
    obstacles: NearObstacles,
    pub lines: OwnLines,
    problems: ProblemLog,

    /// For the frames that are drawn until the next update.
    pub last_view: Option<LastView>,
    pub fades: Fades,

    is_hidden: bool,
    ticks: u32,
    /// The game's `elapsed_time` at the last update.
    pub updated_at: Option<f32>,
    /// How many times the last update searched the physics world.
    pub casts: u32,
}

/// What one update has read of the scene.
struct Reading<'a> {
    settings: &'a CameraSettings<'a>,
    valid: ValidSettings,
    /// The leader, moved to the middle of its group.
    target: CameraTarget,
    origin_shift: Vector3<f32>,
}

impl CameraState {
    /// Notes where the camera and its target were placed, before any script's start moves them.
    pub fn placed(settings: &CameraSettings, graph: &Graph, node: Handle<Node>) -> Self {
        let mut state = Self::default();
        let target = Targets::first(&mut new_check(graph, node), settings);
        state.home_sources.placed = CameraAsPlaced::read(graph, node, target);
        state
    }

    /// Takes the offset before any script's update has moved the target.
    pub fn start(
        &mut self,
        settings: &CameraSettings,
        saved: Option<SavedHome>,
        graph: &Graph,
        node: Handle<Node>,
    ) {
        self.home_sources.saved = saved;
        if let Some(saved) = saved {
            self.lens = saved.lens;
            self.shots.stand = saved.stand;
        }
        self.origin = world::origin(graph);
        let mut check = new_check(graph, node);
        let valid = ValidSettings::new(&mut check, settings);
        // With no target yet the camera stays silent: another script may be about to spawn one.
        match self.find_target(settings, &mut check, &valid.rig, 0.0) {
            Some(_) => self.problems.update(check.problems),
            None => self.targets.search_anew(),
        }
    }

    /// `None` until the camera has had a target.
    pub fn home(&self, camera: &Node) -> Option<SavedHome> {
        let rig = self.rig.as_ref()?;
        Some(SavedHome::new(rig, camera, self.lens, self.shots.stand))
    }

    pub fn view_turn(&self) -> ViewTurn {
        ViewTurn {
            target: self.leader.map_or(Handle::NONE, |leader| leader.root()),
            by_hand: self.rig.as_ref().map_or(0.0, Rig::hand_yaw),
        }
    }

    pub fn update(&mut self, settings: &CameraSettings, context: &mut ScriptMessageContext) {
        self.updated_at = Some(context.elapsed_time);
        self.ticks = self.ticks.saturating_add(1);
        let Some(reading) = self.read(settings, context) else {
            self.casts = 0;
            self.last_view = None;
            self.fades.clear();
            self.lines
                .replace(&mut context.scene.drawing_context, Vec::new());
            return;
        };
        let node = context.handle;
        let dt = context.dt;
        let view = with_system(&mut context.scene.graph, |meshes, graph| {
            self.run_rig(&reading, graph, meshes, node, dt)
        });
        if let Some((output, lines)) = view.flatten() {
            self.write(&output, lines, reading.target.node, context);
        }
    }

    /// Reads the scene, and tells the rig what has changed in it. `None` if there is no target.
    fn read<'a>(
        &mut self,
        settings: &'a CameraSettings<'a>,
        context: &mut ScriptMessageContext,
    ) -> Option<Reading<'a>> {
        let graph = &context.scene.graph;
        let node = context.handle;
        let origin_shift = self.origin.catch_up(world::origin(graph));
        if let Some(rig) = &mut self.rig {
            rig.shift_origin(origin_shift);
        }

        let mut check = new_check(graph, node);
        let mut valid = ValidSettings::new(&mut check, settings);
        let target = self.find_target(settings, &mut check, &valid.rig, context.dt);
        let root = target.map_or(Handle::NONE, |target| target.root());
        let own_shot = self.shots.own_shot(&mut check, settings, root);
        self.problems.update(check.problems);

        let graphics = &*context.graphics_context;
        let lens = read_lens(context.scene, graphics, node, &mut self.lens);
        valid.rig.lens = lens.unwrap_or_default();
        if let Some(target) = &target {
            target.read_physics(graph, context.dt, &mut valid.rig);
        }

        let mut rig = self.rig.as_mut().filter(|_| target.is_some());
        let is_playing = rig.is_some() && valid.rig.time_scale > 0.0;
        let followed = target.map_or(Handle::NONE, |target| target.node);
        let keys = Input::in_message(context).for_player(graph, followed);
        let has_results = std::mem::take(&mut self.has_heard_results);
        self.input.screen = match (self.stand_in.racer(), has_results) {
            (Some(_), _) if !valid.rig.lens.is_orthographic => Screen::Replay,
            (None, false) => Screen::Game,
            _ => Screen::Results,
        };
        self.input.keep_cursor(settings.orbit, is_playing, graphics);
        self.input
            .apply(rig.as_deref_mut(), keys, settings.orbit, &valid, context.dt);

        let leader = *self.targets.members().first()?;
        let centre = leader.pose.centre(&valid.rig);
        let graph = &mut context.scene.graph;
        let order = &mut self.orders.shot;
        self.shots
            .show(graph, rig?, order, own_shot, &valid.rig, centre);
        if std::mem::take(&mut self.input.is_recentre_asked) {
            let rig = self.rig.as_mut()?;
            rig.recentre(leader.facing(graph), &valid.rig);
        }
        self.hear_teleports(graph, &leader, &valid.rig);
        Some(Reading {
            settings,
            valid,
            target: target?,
            origin_shift,
        })
    }

    /// This tick's target, or the middle of its group. Makes the rig at the first one, and tells it
    /// of any other.
    fn find_target(
        &mut self,
        settings: &CameraSettings,
        check: &mut SettingsCheck,
        rig_settings: &RigSettings,
        dt: f32,
    ) -> Option<CameraTarget> {
        let was_group = self.targets.is_group();
        let leader = self.targets.read(check, settings, &mut self.orders)?;
        let asked_blend = self.orders.follow.blend.take();
        let last = self.leader.replace(leader);
        let Some(rig) = &mut self.rig else {
            let target = self.targets.centred(&mut Group::default(), dt)?;
            let rig = self.home_sources.rig(check, &target, rig_settings);
            return self.targets.centred(self.rig.insert(rig).group_mut(), dt);
        };
        // Within a group the view moves over by itself, as members join and leave.
        let stays_a_group = was_group && self.targets.is_group();
        if let Some(last) = last.filter(|last| last.node != leader.node && !stays_a_group) {
            self.former_leader = last.root();
            // A target that replaces a deleted or disabled one has respawned, and that is a cut.
            let former = check.graph.try_get_node(last.node);
            let usual_blend = if former.is_ok_and(|node| node.is_globally_enabled()) {
                DEFAULT_BLEND_SECONDS
            } else {
                0.0
            };
            rig.change_target(asked_blend.unwrap_or(usual_blend));
        }
        self.targets.centred(rig.group_mut(), dt)
    }

    /// Cuts for a teleport that was announced, however short. The rig detects the others.
    fn hear_teleports(&mut self, graph: &Graph, leader: &CameraTarget, settings: &RigSettings) {
        let (Some(rig), Some(world)) = (&mut self.rig, World::of(graph)) else {
            return;
        };
        let has_teleported = self.teleports.hears(&world.teleports, graph, leader.node);
        if let Some(respawn) = self.respawn.take() {
            let heading = leader.pose.heading().filter(|_| !respawn.is_at_start);
            rig.respawn(heading, settings);
        } else if has_teleported && settings.cut_distance > 0.0 {
            rig.cut_for_teleport();
        }
    }

    /// This tick's view among the scene's colliders, and what the debug switch draws.
    fn run_rig(
        &mut self,
        reading: &Reading,
        graph: &Graph,
        meshes: &mut MeshCopies,
        node: Handle<Node>,
        dt: f32,
    ) -> Option<(CameraOutput, Vec<Line>)> {
        let rig = self.rig.as_mut()?;
        let Reading {
            settings,
            valid,
            target,
            origin_shift,
        } = reading;
        let mut filter =
            ObstacleFilter::new(settings.obstacles, valid, node, self.targets.members());
        if rig.is_blending() {
            // The focus starts inside the target that is being left.
            filter.former_target = self.former_leader;
        } else if let Some(hidden_racer) = self.stand_in.racer() {
            filter.former_target = hidden_racer;
        }
        let focus = target.pose.focus(&valid.rig);
        let near = &mut self.obstacles;
        let mut obstacles = Obstacles::new(graph, filter, meshes, near, focus, *origin_shift);
        if self.ticks <= UNSTEPPED_TICKS {
            obstacles.include_unstepped(rig.home_distance());
        }
        let output = rig.update(&target.pose, &valid.rig, &mut obstacles, dt);
        self.casts = obstacles.searches();
        self.last_view = Some(LastView::new(&output, &valid.rig));
        if *settings.obstacles.fade {
            let view = FadeView {
                graph,
                camera: node,
                output: &output,
                settings: &valid.rig,
                targets: self.targets.members(),
                placed_distance: rig.placed_depth(),
                thin_size: valid.thin_size,
                dt,
            };
            self.fades.update(&view, &mut obstacles);
        } else {
            self.fades.clear();
        }

        let lines = if settings.debug {
            let right = output.pose.rotation * -Vector3::x();
            debug_lines(&rig.preview_arc(&valid.rig, &mut obstacles), right)
        } else {
            Vec::new()
        };
        Some((output, lines))
    }

    fn write(
        &mut self,
        output: &CameraOutput,
        lines: Vec<Line>,
        target: Handle<Node>,
        context: &mut ScriptMessageContext,
    ) {
        let camera = context.handle;
        let graph = &mut context.scene.graph;
        set_view_pose(graph, camera, &output.pose);
        if output.is_cut {
            announce_teleport(graph, camera);
        }
        write_lens(graph, camera, output.size, &mut self.lens);
        self.shots.stand.written = **graph[camera].local_transform().position();
        with_origin_finder(graph, |finder, graph| {
            finder.add_mover(graph, camera);
            finder.add_mover(graph, target);
            finder.ignore_move(graph, camera);
        });
        self.lines
            .replace(&mut context.scene.drawing_context, lines);

        let was_hidden = std::mem::replace(&mut self.is_hidden, !output.sees_target);
        if self.is_hidden != was_hidden {
            let event = if self.is_hidden {
                CameraEvent::TargetHidden { camera, target }
            } else {
                CameraEvent::TargetSeen { camera, target }
            };
            announce(context.message_sender, event);
        }
    }
}
