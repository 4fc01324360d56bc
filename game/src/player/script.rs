//! The script: its fields, and its place in the tick.

use super::{
    facing,
    messages::{PlayerCommand, PlayerEvent},
    problems,
    settings::{
        ClipSettings, KeySettings, PlayerSettings, SpriteSettings, ACCELERATION, JUMP_HEIGHT, SPEED,
    },
    state::PlayerState,
};
use crate::{
    engine::{allow_unheard, Dimension},
    problem::Problem,
    world::{begin_tick, Foothold, Input, RespawnCue, RetryCue},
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

/// Moves a 3D or 2D rigid body by keys. One with a ball collider rolls, unless its rotation is
/// locked; any other walks, climbs steps and faces the way it goes.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1e8b34-52c7-4f09-a3be-91c04d7a2e58")]
#[visit(optional)]
pub struct PlayerController {
    /// Top speed, in metres a second. At zero it cannot move.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// Metres that a jump rises while its key is held. At zero it cannot jump.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// How many more times it can jump before it lands. One is a double jump.
    pub air_jumps: InheritableVariable<u32>,
    /// How quickly it speeds up and brakes, in metres a second squared. At zero it only slides.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub acceleration: InheritableVariable<f32>,
    /// The keys that move it.
    pub keys: KeySettings,
    /// The animations that it plays.
    pub clips: ClipSettings,
    /// The sprite sheets that it plays, in 2D.
    pub sprites: SpriteSettings,
    /// A 2D character has turned to the left, which a saved game must know.
    #[reflect(hidden)]
    is_mirrored: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    state: PlayerState,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    foothold: Foothold,
}

impl Default for PlayerController {
    fn default() -> Self {
        Self {
            speed: SPEED.into(),
            jump_height: JUMP_HEIGHT.into(),
            air_jumps: 0.into(),
            acceleration: ACCELERATION.into(),
            keys: KeySettings::default(),
            clips: ClipSettings::default(),
            sprites: SpriteSettings::default(),
            is_mirrored: false,
            state: PlayerState::default(),
            foothold: Foothold::default(),
        }
    }
}

impl PlayerController {
    /// What is wrong with this script on `node`: the messages that the game would log.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        problems::check(graph, node, &self.settings()).1
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.state.motor.is_grounded()
    }

    /// A respawn turns a 3D body by itself. A 2D one faces through its gate, or as it began.
    fn face_way_on(&mut self, cue: &RespawnCue, graph: &mut Graph, node: Handle<Node>) {
        let has_direction = cue.is_at_start || cue.way_on.is_some();
        if cue.body == node && has_direction && graph[node].is_rigid_body2d() {
            self.set_mirrored(cue.way_on.is_some_and(|way| way.x > 0.0), graph, node);
        }
    }

    fn set_mirrored(&mut self, is_mirrored: bool, graph: &mut Graph, node: Handle<Node>) {
        if self.is_mirrored != is_mirrored {
            self.is_mirrored = is_mirrored;
            facing::mirror(graph, node);
        }
    }

    fn settings(&self) -> PlayerSettings<'_> {
        PlayerSettings {
            speed: *self.speed,
            jump_height: *self.jump_height,
            air_jumps: *self.air_jumps,
            acceleration: *self.acceleration,
            keys: &self.keys,
            clips: &self.clips,
            sprites: &self.sprites,
        }
    }
}

impl ScriptTrait for PlayerController {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        crate::engine::rebuild_for_hot_reload(self, context);
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        allow_unheard::<PlayerEvent>(context);
        self.state = PlayerState::default();
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.state.animator.release(&mut context.scene.graph);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let mut state = std::mem::take(&mut self.state);
        let faces_left = state.update(&self.settings(), context);
        self.state = state;
        self.foothold = self.state.foothold();
        if let Some(faces_left) = faces_left {
            self.set_mirrored(faces_left, &mut context.scene.graph, context.handle);
        }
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
        if let Some(command) = message.downcast_ref::<PlayerCommand>() {
            self.state.steering.obey(command);
        } else if let Some(RetryCue::Restore) = message.downcast_ref() {
            self.set_mirrored(false, &mut context.scene.graph, context.handle);
            self.state.forget_motion();
            self.state.steering.view.let_go();
        } else if let Some(cue) = message.downcast_ref::<RespawnCue>() {
            self.face_way_on(cue, &mut context.scene.graph, context.handle);
            if cue.body == context.handle {
                self.state.steering.view.let_go();
            }
        }
        Ok(())
    }
}
