//! Where the keys and messages ask the player to go.

use super::{messages::PlayerCommand, settings::KeySettings};
use crate::{
    engine::world_pose,
    world::{HeldControl, Input},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    gui::{key::KeyBinding, message::KeyCode},
    scene::{camera::Camera, graph::Graph, node::Node},
    script::ScriptContext,
};

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerInput {
    /// From the last `Steer`.
    ordered: Vector3<f32>,
    jump_ordered: bool,
    /// The latest jump came by message, and so has no key to let go of.
    was_jump_ordered: bool,
    /// Forward, back, left and right.
    controls: [HeldControl; 4],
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
        let is_asked = is_ordered || Input::of(context).was_pressed(&keys.jump);
        if is_asked {
            self.was_jump_ordered = is_ordered;
        }
        is_asked
    }

    pub fn holds_jump(&self, keys: &KeySettings, context: &ScriptContext) -> bool {
        self.was_jump_ordered || Input::of(context).is_down(&keys.jump)
    }

    /// The level world direction, for a tick of `seconds`.
    pub fn direction(
        &mut self,
        keys: &KeySettings,
        context: &ScriptContext,
        is_flat: bool,
        seconds: f32,
    ) -> Vector3<f32> {
        let [forward, back, left, right] = self.read_keys(keys, Input::of(context), seconds);
        let ahead = if is_flat { 0.0 } else { forward - back };
        let leftward = left - right;
        let mut way = self.ordered;
        if (ahead, leftward) != (0.0, 0.0) {
            let side = self.screen_left(&context.scene.graph);
            way = (side.cross(&Vector3::y()) * ahead + side * leftward).normalize();
        }
        if is_flat {
            way.z = 0.0;
        }
        way
    }

    /// Whether the back key is held, which makes a jump on a one-way deck a drop through it.
    pub fn holds_down(keys: &KeySettings, context: &ScriptContext) -> bool {
        let input = Input::of(context);
        let has_arrow = *keys.arrows && *keys.back != KeyBinding::NotSet;
        let arrow = KeyBinding::Some(KeyCode::ArrowDown);
        input.is_down(&keys.back) || (has_arrow && input.is_down(&arrow))
    }

    fn read_keys(&mut self, keys: &KeySettings, input: Input, seconds: f32) -> [f32; 4] {
        let pairs = [
            (&*keys.forward, KeyCode::ArrowUp),
            (&*keys.back, KeyCode::ArrowDown),
            (&*keys.left, KeyCode::ArrowLeft),
            (&*keys.right, KeyCode::ArrowRight),
        ];
        std::array::from_fn(|index| {
            let (own, arrow) = pairs[index];
            let arrow = if *keys.arrows && *own != KeyBinding::NotSet {
                KeyBinding::Some(arrow)
            } else {
                KeyBinding::NotSet
            };
            self.controls[index].read(input, &[own, &arrow], seconds)
        })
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
