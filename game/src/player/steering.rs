//! Where the keys and messages ask the player to go.

use super::{messages::PlayerCommand, move_input::MoveInput, settings::KeySettings};
use crate::{engine::world_pose, world::InputAction};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    gui::message::KeyCode,
    scene::{camera::Camera, graph::Graph, node::Node},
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
    camera: Handle<Node>,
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
        let ahead = pushed.y;
        let leftward = -pushed.x;
        let mut way = self.ordered;
        if (ahead, leftward) != (0.0, 0.0) {
            let side = self.screen_left(&context.scene.graph);
            way = (side.cross(&Vector3::y()) * ahead + side * leftward).cap_magnitude(1.0);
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

    /// From the camera's side, which stays level even when it looks straight down.
    fn screen_left(&mut self, graph: &Graph) -> Vector3<f32> {
        let is_seen = |node: &Node| {
            let shows = |it: &Camera| it.is_enabled() && it.render_target().is_none();
            node.is_globally_enabled() && node.cast().is_some_and(shows)
        };
        if !graph.try_get_node(self.camera).is_ok_and(is_seen) {
            let found = graph.pair_iter().find(|(_, node)| is_seen(node));
            self.camera = found.map_or(Handle::NONE, |(handle, _)| handle);
        }
        let side = world_pose(graph, self.camera).map(|pose| pose.rotation * Vector3::x());
        side.and_then(|side| Vector3::new(side.x, 0.0, side.z).try_normalize(1e-3))
            .unwrap_or_else(Vector3::x)
    }
}
