//! A camera's running state, and its tick: read the scene, run the solver, write the scene.

use super::{
    debug::debug_lines,
    home::{HomeSources, Placement, SavedHome},
    input::OrbitInput,
    lens::{read_lens, write_lens},
    messages::{CameraCommand, CameraEvent},
    obstacles::{ObstacleCache, ObstacleFilter, Obstacles},
    overwritten::Overwritten,
    problems::{new_check, ValidSettings},
    roster::Roster,
    settings::CameraSettings,
    shots::ShotSelector,
    stand_in::StandIn,
    target::CameraTarget,
};
use crate::{
    engine::{announce, is_within, set_view_pose, world_pose, OwnLines, Subscriptions},
    problem::{ProblemLog, SettingsCheck},
    world::{CameraCue, Input},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, graph::Graph, node::Node},
    script::ScriptMessageContext,
};
use motionkit_core::camera::{Group, Rig, Tuning, Viewpoint};

/// Colliders join the physics engine within this many ticks of the start.
const UNSTEPPED_TICKS: u32 = 2;
/// How long the move to another target takes, unless a command says.
const DEFAULT_BLEND_SECONDS: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct CameraState {
    /// `None` until there has been a target to take the offset from.
    rig: Option<Rig>,
    home_sources: HomeSources,
    roster: Roster,
    asked_blend: Option<f32>,
    stand_in: StandIn,
    followed: Option<CameraTarget>,
    /// The target, or its body, that was followed before that one.
    left: Handle<Node>,
    /// Where the last tick left the camera, in world space.
    left_at: Option<Vector3<f32>>,
    shots: ShotSelector,
    /// The camera's field of view, or its orthographic size.
    lens: Overwritten<f32>,
    obstacles: ObstacleCache,
    is_hidden: bool,
    ticks: u32,
    problems: ProblemLog,
    pub subscriptions: Subscriptions,
    pub input: OrbitInput,
    pub lines: OwnLines,
    pub casts: u32,
}

impl CameraState {
    /// Notes where the camera and its target were placed, before any script's start moves them.
    pub fn placed(settings: &CameraSettings, graph: &Graph, node: Handle<Node>) -> Self {
        let mut state = Self::default();
        let target = Roster::first_target(&mut new_check(graph, node), settings);
        state.home_sources.placed = Placement::read(graph, node, target);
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
            (self.lens, self.shots.stand) = (saved.lens, saved.stand);
        }
        let mut check = new_check(graph, node);
        let valid = ValidSettings::new(&mut check, settings);
        // With no target yet it stays silent: another script may be about to spawn one.
        match self.find_target(settings, &mut check, &valid.tuning, 0.0) {
            Some(_) => self.problems.update(check.problems),
            None => self.roster.search_anew(),
        }
    }

    /// `None` until it has had a target.
    pub fn home(&self, camera: &Node) -> Option<SavedHome> {
        let rig = self.rig.as_ref()?;
        Some(SavedHome::new(rig, camera, self.lens, self.shots.stand))
    }

    pub fn follow_race(&mut self, cue: &CameraCue, graph: &Graph) {
        let followed = self.followed.map_or(Handle::NONE, |it| it.node);
        if let Some(follow) = self
            .stand_in
            .command(cue, followed, self.roster.asked, graph)
        {
            self.obey(&follow);
            self.obey(&CameraCommand::Cut);
        }
    }

    pub fn obey(&mut self, command: &CameraCommand) {
        match (command, &mut self.rig) {
            (
                &CameraCommand::Follow {
                    target,
                    blend_seconds,
                },
                _,
            ) => {
                (self.roster.asked, self.asked_blend) = (target, Some(blend_seconds));
            }
            (
                &CameraCommand::Shot {
                    node,
                    blend_seconds,
                },
                _,
            ) => self.shots.ask(node, blend_seconds),
            (&CameraCommand::Join(node), _) => self.roster.set_member(node, true),
            (&CameraCommand::Leave(node), _) => self.roster.set_member(node, false),
            (CameraCommand::Cut, Some(rig)) => {
                self.asked_blend = self.asked_blend.map(|_| 0.0);
                rig.cut();
            }
            (CameraCommand::Shake { degrees, seconds }, Some(rig)) => {
                rig.shake(degrees.to_radians(), *seconds);
            }
            (
                CameraCommand::Orbit {
                    yaw_degrees,
                    pitch_degrees,
                    zoom,
                },
                Some(rig),
            ) => {
                rig.orbit(yaw_degrees.to_radians(), pitch_degrees.to_radians(), *zoom);
            }
            (_, None) => {}
        }
    }

    pub fn update(&mut self, settings: &CameraSettings, context: &mut ScriptMessageContext) {
        let (graph, node, seconds) = (&context.scene.graph, context.handle, context.dt);
        let mut check = new_check(graph, node);
        let mut valid = ValidSettings::new(&mut check, settings);
        let target = self.find_target(settings, &mut check, &valid.tuning, seconds);
        let root = target.map_or(Handle::NONE, |it| it.root());
        let own_shot = self.shots.own_shot(&mut check, settings, root);
        self.problems.update(check.problems);
        self.ticks = self.ticks.saturating_add(1);
        let lens = read_lens(
            context.scene,
            context.graphics_context,
            node,
            &mut self.lens,
        );
        valid.tuning.lens = lens.unwrap_or_default();
        if let Some(target) = &target {
            target.read_physics(graph, seconds, &mut valid.tuning);
        }

        let mut rig = self.rig.as_mut().filter(|_| target.is_some());
        let (orbit, keys) = (settings.orbit, Input::in_message(context));
        let is_playing = rig.is_some() && valid.tuning.time_scale > 0.0;
        (self.input).keep_cursor(orbit, is_playing, context.graphics_context);
        (self.input).apply(rig.as_deref_mut(), keys, orbit, &valid, seconds);
        let (Some(rig), Some(target)) = (rig, target) else {
            (self.casts, self.left_at) = (0, None);
            (self.lines).replace(&mut context.scene.drawing_context, Vec::new());
            return;
        };
        let (graph, tuning) = (&mut context.scene.graph, &valid.tuning);
        let leader = self.roster.members()[0].subject.pose.translation.vector;
        let centre = leader + Vector3::y() * tuning.look_offset.y;
        self.shots.show(graph, rig, own_shot, &tuning.lens, centre);
        let Some((view, lines)) = self.solve(graph, node, settings, &valid, &target, seconds)
        else {
            return;
        };

        set_view_pose(graph, node, &view.pose);
        write_lens(graph, node, view.size, &mut self.lens);
        self.shots.stand.written = **graph[node].local_transform().position();
        (self.lines).replace(&mut context.scene.drawing_context, lines);
        if self.is_hidden == view.sees_target {
            self.is_hidden = !view.sees_target;
            let (camera, target) = (node, target.node);
            let event = if self.is_hidden {
                CameraEvent::TargetHidden { camera, target }
            } else {
                CameraEvent::TargetSeen { camera, target }
            };
            announce(context.message_sender, event);
        }
    }

    /// This tick's view among the scene's colliders, and what the debug switch draws.
    fn solve(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        settings: &CameraSettings,
        valid: &ValidSettings,
        target: &CameraTarget,
        seconds: f32,
    ) -> Option<(Viewpoint, Vec<Line>)> {
        let (rig, tuning) = (self.rig.as_mut()?, &valid.tuning);
        let mut filter =
            ObstacleFilter::new(settings.obstacles, valid, node, self.roster.members());
        if rig.is_blending() {
            // The watched point starts inside the target that is being left.
            filter.own[1] = self.left;
        }
        // A camera under its target is carried by every move of it, which says nothing of the world.
        let carried = (self.left_at)
            .filter(|_| !is_within(graph, node, target.root()))
            .and_then(|left_at| Some(world_pose(graph, node)?.translation.vector - left_at));
        let shift = carried.filter(|&moved| rig.carry(&target.subject, tuning, moved));
        let focus = target.subject.focus(tuning);
        let mut obstacles = Obstacles::new(graph, filter, &mut self.obstacles, focus, shift);
        if self.ticks <= UNSTEPPED_TICKS {
            obstacles.include_unstepped(rig.home_distance());
        }
        let view = rig.update(&target.subject, tuning, &mut obstacles, seconds);
        self.casts = obstacles.searches();
        self.left_at = Some(view.pose.translation.vector);
        let lines = if settings.debug {
            let right = view.pose.rotation * -Vector3::x();
            debug_lines(&rig.survey(tuning, &mut obstacles), right)
        } else {
            Vec::new()
        };
        Some((view, lines))
    }

    /// This tick's target, or the middle of its group. Makes the rig at the first one, and tells it
    /// of any other.
    fn find_target(
        &mut self,
        settings: &CameraSettings,
        check: &mut SettingsCheck,
        tuning: &Tuning,
        seconds: f32,
    ) -> Option<CameraTarget> {
        let was_group = self.roster.is_group;
        let leader = self.roster.read(check, settings)?;
        let blend = self.asked_blend.take();
        let last = self.followed.replace(leader);
        let Some(rig) = &mut self.rig else {
            let target = self.roster.centred(&mut Group::default(), seconds)?;
            let rig = self
                .rig
                .insert(self.home_sources.rig(check, &target, tuning));
            return self.roster.centred(&mut rig.group, seconds);
        };
        // Within a group the view moves over by itself, as members join and leave.
        let stays_a_group = was_group && self.roster.is_group;
        if let Some(last) = last.filter(|it| it.node != leader.node && !stays_a_group) {
            self.left = last.root();
            // A target that replaces a deleted or disabled one has respawned.
            let was_left = check.graph.try_get_node(last.node);
            let unasked = if was_left.is_ok_and(|it| it.is_globally_enabled()) {
                DEFAULT_BLEND_SECONDS
            } else {
                0.0
            };
            rig.change_target(blend.unwrap_or(unasked));
        }
        self.roster.centred(&mut rig.group, seconds)
    }
}
