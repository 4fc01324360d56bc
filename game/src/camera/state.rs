//! A camera's running state, and its tick: read the scene, run the solver, write the scene.

use super::{
    debug::debug_lines,
    home::SavedHome,
    input::OrbitInput,
    messages::{CameraCommand, CameraEvent},
    obstacles::{reach, ObstacleFilter, Obstacles},
    problems::{CameraCheck, ValidSettings},
    settings::CameraSettings,
    stand_in::StandIn,
    target::CameraTarget,
};
use crate::{
    problem::ProblemLog,
    scene::{announce, is_within, set_world_pose, CameraCue, OwnLines, Subscriptions},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageContext,
};
use motionkit_core::camera::Rig;

/// Colliders join the physics engine within this many ticks of the start.
const UNSTEPPED_TICKS: u32 = 2;
/// How long the move to another target takes, unless a command says.
const DEFAULT_BLEND_SECONDS: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct CameraState {
    /// `None` until there has been a target to take the offset from.
    rig: Option<Rig>,
    /// Where it rested before it was saved or copied.
    saved_home: Option<SavedHome>,
    /// The `target` setting when it was last read.
    setting: Handle<Node>,
    /// The node that the settings led to.
    configured: Handle<Node>,
    /// The node that a command asked for instead.
    asked: Handle<Node>,
    asked_blend: Option<f32>,
    stand_in: StandIn,
    followed: Option<CameraTarget>,
    /// The target, or its body, that was followed before that one.
    left: Handle<Node>,
    is_hidden: bool,
    ticks: u32,
    problems: ProblemLog,
    pub subscriptions: Subscriptions,
    pub input: OrbitInput,
    pub lines: OwnLines,
    pub casts: u32,
}

impl CameraState {
    /// Takes the offset before any script's update has moved the target.
    pub fn start(
        settings: &CameraSettings,
        saved_home: Option<SavedHome>,
        graph: &Graph,
        node: Handle<Node>,
    ) -> Self {
        let mut state = Self {
            saved_home,
            ..Self::default()
        };
        let mut check = CameraCheck::new(graph, node);
        let checked = check.settings(settings);
        // With no target yet it stays silent: another script may be about to spawn one.
        if state.find_target(settings, &mut check, &checked).is_some() {
            state.problems.update(check.problems);
        }
        state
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
        let mut check = CameraCheck::new(graph, node);
        let checked = check.settings(settings);
        let target = self.find_target(settings, &mut check, &checked);
        self.problems.update(check.problems);
        self.ticks = self.ticks.saturating_add(1);
        let mut rig = self.rig.as_mut().filter(|_| target.is_some());
        let keys = context.input_state;
        self.input
            .apply(rig.as_deref_mut(), keys, settings.orbit, &checked, seconds);
        let (Some(rig), Some(target)) = (rig, target) else {
            self.casts = 0;
            self.lines
                .replace(&mut context.scene.drawing_context, Vec::new());
            return;
        };

        let tuning = &checked.tuning;
        let mut rules = ObstacleFilter::new(settings.obstacles, &checked, node, &target);
        if rig.is_blending() {
            // The watched point starts inside the target that is being left.
            rules.own[3] = self.left;
        }
        let mut obstacles = Obstacles::new(graph, rules);
        if self.ticks <= UNSTEPPED_TICKS {
            let focus = target.subject.focus(tuning);
            obstacles.include_unstepped(focus, reach(graph, node, focus));
        }
        let view = rig.update(&target.subject, tuning, &mut obstacles, seconds);
        self.casts = obstacles.casts();
        let lines = if settings.debug {
            let right = view.pose.rotation * -Vector3::x();
            debug_lines(&rig.survey(tuning, &mut obstacles), right)
        } else {
            Vec::new()
        };

        set_world_pose(&mut context.scene.graph, node, &view.pose);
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
        check: &mut CameraCheck,
        checked: &ValidSettings,
    ) -> Option<CameraTarget> {
        let (graph, tuning) = (check.graph, &checked.tuning);
        if std::mem::replace(&mut self.setting, settings.target) != settings.target {
            self.asked = Handle::NONE;
        }
        let asked = CameraTarget::read(graph, self.asked)
            .filter(|it| !is_within(graph, it.node, check.node));
        if asked.is_none() {
            self.asked = Handle::NONE;
        }
        let target = asked.or_else(|| {
            let configured = check.target(settings, self.configured)?;
            self.configured = configured.node;
            Some(configured)
        })?;

        let blend = self.asked_blend.take();
        let last = self.followed.replace(target);
        match (&mut self.rig, last) {
            (Some(rig), Some(last)) if last.node != target.node => {
                self.left = if last.body.is_some() {
                    last.body
                } else {
                    last.node
                };
                // A target that replaces a deleted one has respawned.
                let unasked = if graph.is_valid_handle(last.node) {
                    DEFAULT_BLEND_SECONDS
                } else {
                    0.0
                };
                rig.change_target(blend.unwrap_or(unasked));
            }
            (Some(_), _) => {}
            (None, _) => self.rig = Some(check.rig(self.saved_home, &target, tuning)),
        }
        Some(target)
    }
}
