//! A camera's running state, and its tick: read the scene, run the solver, write the scene.

use super::{
    debug::debug_lines,
    home::{HomeSources, Placement, SavedHome},
    input::OrbitInput,
    messages::{CameraCommand, CameraEvent},
    obstacles::{ObstacleCache, ObstacleFilter, Obstacles},
    problems::{new_check, ValidSettings},
    settings::CameraSettings,
    stand_in::StandIn,
    target::CameraTarget,
};
use crate::{
    problem::{ProblemLog, SettingsCheck},
    scene::{
        announce, is_within, set_view_pose, world_pose, CameraCue, OwnLines, Subscriptions,
        TagSearch,
    },
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageContext,
};
use motionkit_core::camera::{Rig, Tuning};

/// Colliders join the physics engine within this many ticks of the start.
const UNSTEPPED_TICKS: u32 = 2;
/// How long the move to another target takes, unless a command says.
const DEFAULT_BLEND_SECONDS: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct CameraState {
    /// `None` until there has been a target to take the offset from.
    rig: Option<Rig>,
    home_sources: HomeSources,
    /// The `target` setting when it was last read.
    setting: Handle<Node>,
    tag_search: TagSearch,
    /// The node that a command asked for instead.
    asked: Handle<Node>,
    asked_blend: Option<f32>,
    stand_in: StandIn,
    followed: Option<CameraTarget>,
    /// The target, or its body, that was followed before that one.
    left: Handle<Node>,
    /// Where the last tick left the camera, in world space.
    left_at: Option<Vector3<f32>>,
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
        let check = &mut new_check(graph, node);
        let target = CameraTarget::find(check, settings, &mut TagSearch::default());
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
        let mut check = new_check(graph, node);
        let valid = ValidSettings::new(&mut check, settings);
        // With no target yet it stays silent: another script may be about to spawn one.
        if self
            .find_target(settings, &mut check, &valid.tuning)
            .is_some()
        {
            self.problems.update(check.problems);
        } else {
            self.tag_search = TagSearch::default();
        }
    }

    /// `None` until it has had a target.
    pub fn home(&self, camera: &Node) -> Option<SavedHome> {
        self.rig.as_ref().map(|rig| SavedHome::new(rig, camera))
    }

    pub fn follow_race(&mut self, cue: &CameraCue, graph: &Graph) {
        let followed = self.followed.map_or(Handle::NONE, |it| it.node);
        if let Some(follow) = self.stand_in.command(cue, followed, self.asked, graph) {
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
                (self.asked, self.asked_blend) = (target, Some(blend_seconds));
            }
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
        let valid = ValidSettings::new(&mut check, settings);
        let target = self.find_target(settings, &mut check, &valid.tuning);
        self.problems.update(check.problems);
        self.ticks = self.ticks.saturating_add(1);
        let mut rig = self.rig.as_mut().filter(|_| target.is_some());
        let keys = context.input_state;
        self.input
            .apply(rig.as_deref_mut(), keys, settings.orbit, &valid, seconds);
        let (Some(rig), Some(target)) = (rig, target) else {
            (self.casts, self.left_at) = (0, None);
            self.lines
                .replace(&mut context.scene.drawing_context, Vec::new());
            return;
        };

        let tuning = &valid.tuning;
        let mut filter = ObstacleFilter::new(settings.obstacles, &valid, node, &target);
        filter.time_scale = time_scale(graph, seconds);
        if rig.is_blending() {
            // The watched point starts inside the target that is being left.
            filter.own[3] = self.left;
        }
        // A camera under its target is carried by every move of it, which says nothing of the world.
        let carried = (self
            .left_at
            .filter(|_| !is_within(graph, node, target.root())))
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

        set_view_pose(&mut context.scene.graph, node, &view.pose);
        self.lines
            .replace(&mut context.scene.drawing_context, lines);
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

    /// This tick's target. Makes the rig at the first one, and tells it of any other.
    fn find_target(
        &mut self,
        settings: &CameraSettings,
        check: &mut SettingsCheck,
        tuning: &Tuning,
    ) -> Option<CameraTarget> {
        let graph = check.graph;
        if std::mem::replace(&mut self.setting, settings.target) != settings.target {
            self.asked = Handle::NONE;
        }
        let asked = CameraTarget::read(graph, self.asked)
            .filter(|it| !is_within(graph, it.node, check.node));
        if asked.is_none() {
            self.asked = Handle::NONE;
        }
        let target = asked.or_else(|| CameraTarget::find(check, settings, &mut self.tag_search))?;

        let blend = self.asked_blend.take();
        let last = self.followed.replace(target);
        match (&mut self.rig, last) {
            (Some(rig), Some(last)) if last.node != target.node => {
                self.left = last.root();
                // A target that replaces a deleted or disabled one has respawned.
                let was_left = graph.try_get_node(last.node);
                let unasked = if was_left.is_ok_and(|it| it.is_globally_enabled()) {
                    DEFAULT_BLEND_SECONDS
                } else {
                    0.0
                };
                rig.change_target(blend.unwrap_or(unasked));
            }
            (Some(_), _) => {}
            (None, _) => self.rig = Some(self.home_sources.rig(check, &target, tuning)),
        }
        Some(target)
    }
}

/// The share of a tick of `seconds` by which physics advances.
fn time_scale(graph: &Graph, seconds: f32) -> f32 {
    let step = graph.physics.integration_parameters.dt.unwrap_or(seconds);
    if *graph.physics.enabled && seconds > 0.0 {
        step / seconds
    } else {
        0.0
    }
}
