//! A player with legs: it runs, jumps, turns its model, and picks a clip to match.

use super::marble::key_direction;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    keyboard::KeyCode,
    plugin::error::GameResult,
    scene::{animation::AnimationPlayer, rigidbody::RigidBody},
    script::{ScriptContext, ScriptTrait},
};

/// Metres a second.
const SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 3.6;
/// How much of the way to its new heading the model turns, each second.
const TURN_RATE: f32 = 12.0;

/// The player of the robot sample, for level ground. It goes on a dynamic body that cannot rotate,
/// with a child named Model, and an animation player with the clips Idle, Run and Jump.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6c1d84-92ab-4e57-8c30-d5b71e04a9f2")]
#[visit(optional)]
#[non_exhaustive]
pub struct Runner {
    /// At the top of a jump it is as still as on the ground, but for one tick only.
    #[visit(skip)]
    #[reflect(hidden)]
    was_level: bool,
}

impl ScriptTrait for Runner {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let direction = key_direction(context.input_state, graph);
        let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(context.handle) else {
            return Ok(());
        };
        let is_level = body.lin_vel().y.abs() < 0.05;
        let is_grounded = std::mem::replace(&mut self.was_level, is_level) && is_level;
        let jumps = is_grounded && context.input_state.is_key_pressed(KeyCode::Space);
        let rise = if jumps { JUMP_SPEED } else { body.lin_vel().y };
        body.set_lin_vel(direction.unwrap_or_default() * SPEED + Vector3::y() * rise);

        let clip = match (is_grounded, direction) {
            (false, _) => "Jump",
            (true, Some(_)) => "Run",
            (true, None) => "Idle",
        };
        for child in graph[context.handle].children().to_vec() {
            let node = &mut graph[child];
            if let Some(player) = node.cast_mut::<AnimationPlayer>() {
                for animation in player.animations_mut().get_value_mut_silent().iter_mut() {
                    animation.set_enabled(animation.name() == clip);
                }
            } else if let Some(ahead) = direction.filter(|_| node.name() == "Model") {
                let wanted = UnitQuaternion::face_towards(&ahead, &Vector3::y());
                let (now, part) = (node.local_transform().rotation(), TURN_RATE * context.dt);
                let turned = now.try_slerp(&wanted, 1.0 - (-part).exp(), 1e-6);
                node.set_rotation(turned.unwrap_or(wanted));
            }
        }
        Ok(())
    }
}
