//! The script: its settings, and its place in the tick.

use super::{
    drawing::enlist,
    framing_settings::{CameraBounds, GroupSettings, LensSettings},
    home::{HomeSources, SavedHome},
    messages::{CameraCommand, CameraEvent},
    problems::{new_check, ValidSettings},
    settings::{AimSettings, CameraSettings, FollowSettings, ObstacleSettings, OrbitSettings},
    shots::ShotSelector,
    state::CameraState,
    targets::Targets,
};
use crate::{
    engine::{allow_unheard, subscribe, Dimension, Phase},
    problem::Problem,
    world::{begin_tick, CameraCue, Input, RespawnCue, ResultsCue, RetryCue, ViewTurn},
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    event::Event,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};

/// Follows a target from the offset at which it was placed. It climbs to see over obstacles, and
/// comes closer where that gives a better view. It goes on a camera, or on any other node.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c41f7e93-0b6a-4d28-95e1-a8d3f5726b0c")]
#[visit(optional)]
pub struct CameraMovement {
    /// What to follow. With none, it follows the node that has Target Tag.
    pub target: InheritableVariable<Handle<Node>>,
    /// How quickly it catches up, per second: higher is tighter. It must be above zero.
    #[reflect(min_value = 0.01, step = 0.5)]
    pub smooth: InheritableVariable<f32>,
    /// With no Target, it follows the node that has this tag.
    pub target_tag: InheritableVariable<String>,
    /// How its position follows the target.
    pub follow: FollowSettings,
    /// Where it looks.
    pub aim: AimSettings,
    /// How it answers obstacles.
    pub obstacles: ObstacleSettings,
    /// How the player turns and zooms it.
    pub orbit: OrbitSettings,
    /// What it stays inside. For a camera that slides, that is the edges of its view.
    pub bounds: InheritableVariable<CameraBounds>,
    /// Whole pixels, and a view that widens with speed.
    pub lens: LensSettings,
    /// Further targets to keep in view.
    pub group: GroupSettings,
    /// Draws the tried places in the game: green where the target is seen, red where it is hidden.
    pub debug: InheritableVariable<bool>,
    #[visit(rename = "Home")]
    #[reflect(hidden)]
    pub(super) home: Option<SavedHome>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) state: Option<Box<CameraState>>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    view_turn: ViewTurn,
}

impl Default for CameraMovement {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            smooth: 1.5.into(),
            target_tag: "Player".to_owned().into(),
            follow: FollowSettings::default(),
            aim: AimSettings::default(),
            obstacles: ObstacleSettings::default(),
            orbit: OrbitSettings::default(),
            bounds: CameraBounds::None.into(),
            lens: LensSettings::default(),
            group: GroupSettings::default(),
            debug: false.into(),
            home: None,
            state: None,
            view_turn: ViewTurn::default(),
        }
    }
}

impl CameraMovement {
    /// What is wrong with this script on `node`: the messages that the game would log.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        let mut check = new_check(graph, node);
        let settings = self.settings();
        let valid = ValidSettings::new(&mut check, &settings);
        if let Some(target) = Targets::first(&mut check, &settings) {
            HomeSources::saved(self.home).rig(&mut check, &target, &valid.rig);
        }
        ShotSelector::default().own_shot(&mut check, &settings, Handle::NONE);
        check.problems
    }

    /// How many times the camera searched the physics world in its last tick, for the benchmark.
    #[doc(hidden)]
    pub fn casts(&self) -> u32 {
        self.state.as_ref().map_or(0, |state| state.casts)
    }

    pub(super) fn settings(&self) -> CameraSettings<'_> {
        CameraSettings {
            target: *self.target,
            smooth: *self.smooth,
            target_tag: &self.target_tag,
            follow: &self.follow,
            aim: &self.aim,
            obstacles: &self.obstacles,
            orbit: &self.orbit,
            bounds: &self.bounds,
            lens: &self.lens,
            group: &self.group,
            debug: *self.debug,
        }
    }
}

impl ScriptTrait for CameraMovement {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        if crate::engine::rebuild_for_hot_reload(self, context) {
            return Ok(());
        }
        let state = CameraState::placed(&self.settings(), &context.scene.graph, context.handle);
        self.state = Some(Box::new(state));
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        allow_unheard::<CameraEvent>(context);
        // A saved game's scripts start without `on_init`.
        let mut state = self.state.take().unwrap_or_default();
        state.start(
            &self.settings(),
            self.home,
            &context.scene.graph,
            context.handle,
        );
        self.state = Some(state);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        if let Some(mut state) = self.state.take() {
            state.input.let_go_of_cursor(context.graphics_context);
            state
                .lines
                .replace(&mut context.scene.drawing_context, Vec::new());
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        Input::hear(event, context);
        if let Some(state) = &mut self.state {
            state.input.hear(event, &self.orbit);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        enlist(&mut context.scene.graph, context.handle);
        subscribe::<CameraCommand>(context);
        subscribe::<CameraCue>(context);
        subscribe::<RespawnCue>(context);
        subscribe::<ResultsCue>(context);
        subscribe::<RetryCue>(context);
        Phase::subscribe(context);
        Phase::request(context.message_sender, context.handle, context.script_index);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(mut state) = self.state.take() else {
            return Ok(());
        };
        let graph = &context.scene.graph;
        // A cue that follows this tick's update has it run again, or one frame would show the old
        // view.
        let has_updated = state.updated_at == Some(context.elapsed_time);
        let mut must_update = false;
        if let Some(command) = message.downcast_ref::<CameraCommand>() {
            if let CameraCommand::MotionEffects(scale) = command {
                *self.lens.motion_effects = scale.clamp(0.0, 1.0);
            }
            state.obey(command);
        } else if let Some(cue) = message.downcast_ref::<CameraCue>() {
            state.hear_replay(cue, graph);
        } else if let Some(cue) = message.downcast_ref::<ResultsCue>() {
            state.hear_results(*cue, graph);
        } else if let Some(cue) = message.downcast_ref::<RetryCue>() {
            must_update = state.hear_retry(*cue) && has_updated;
        } else if let Some(cue) = message.downcast_ref::<RespawnCue>() {
            must_update = state.hear_respawn(*cue, graph) && has_updated;
        } else {
            must_update = Phase::of(message, context) == Some(Phase::AfterMessages);
        }
        if must_update {
            state.update(&self.settings(), context);
            let camera = &context.scene.graph[context.handle];
            self.home = state.home(camera).or(self.home);
            self.view_turn = state.view_turn();
        }
        self.state = Some(state);
        Ok(())
    }
}
