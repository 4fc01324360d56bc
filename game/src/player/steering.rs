//! Where the keys and messages ask the player to go.

use super::{
    messages::PlayerCommand, move_input::MoveInput, settings::KeySettings,
    view_steering::ViewSteering,
};
use crate::world::InputAction;
use fyrox::{
    core::algebra::{Vector2, Vector3},
    gui::message::KeyCode,
    script::ScriptContext,
};

/// How far down a stick must be pushed to count as the back key.
const DOWN_TILT: f32 = 0.7;

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerInput {
    /// From the last `Steer`.
    ordered: Vector3<f32>,
    jump_ordered: bool,
    /// The latest jump came by message, and so has no key to let go of.
    was_jump_ordered: bool,
    movement: MoveInput,
    pub view: ViewSteering,
}

impl PlayerInput {
    pub fn obey(&mut self, command: &PlayerCommand) {
        match command {
            PlayerCommand::Steer(way) if way.norm().is_finite() => {
                self.ordered = Vector3::new(way.x, 0.0, way.z).cap_magnitude(1.0);
            }
            PlayerCommand::Steer(_) => self.ordered = Vector3::zeros(),
            PlayerCommand::Jump => self.jump_ordered = true,
        }
    }

    /// Whether a jump was asked for since the last call.
    pub fn take_jump(&mut self, keys: &KeySettings, context: &ScriptContext) -> bool {
        let is_ordered = std::mem::take(&mut self.jump_ordered);
        let is_asked = keys.input(context).pressed(InputAction::Jump, &keys.jump) || is_ordered;
        if is_asked {
            self.was_jump_ordered = is_ordered;
        }
        is_asked
    }

    pub fn holds_jump(&self, keys: &KeySettings, context: &ScriptContext) -> bool {
        self.was_jump_ordered || keys.input(context).held(InputAction::Jump, &keys.jump)
    }

    /// The level world direction, no longer than 1.
    pub fn direction(
        &mut self,
        keys: &KeySettings,
        context: &ScriptContext,
        is_flat: bool,
    ) -> Vector3<f32> {
        let pushed = if is_flat {
            self.movement.walk_sideways(context, keys)
        } else {
            self.movement.walk(context, keys)
        };
        let graph = &context.scene.graph;
        let mut way = self.view.direction(graph, context.handle, pushed);
        if pushed == Vector2::zeros() {
            way = self.ordered;
        }
        if is_flat {
            way.z = 0.0;
        }
        way
    }

    /// Whether the back key is held, which makes a jump on a one-way deck a drop through it.
    pub fn holds_down(keys: &KeySettings, context: &ScriptContext) -> bool {
        let input = keys.input(context);
        let arrow = keys.arrow_beside(&keys.back, KeyCode::ArrowDown);
        let is_tilted = input.is_on(&keys.back) && input.move_stick().y < -DOWN_TILT;
        is_tilted || input.is_down(&keys.back) || input.is_down(&arrow)
    }
}
