//! Character controllers of the kinds that games have, as a script that can be saved.

use crate::support::{order_step, set_velocity, vec3, velocity_of, world_position};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptTrait},
};

/// From the middle of a wall to the middle of a rider that touches it.
pub const REACH: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub enum Gait {
    #[default]
    Crate,
    Dynamic,
    KinematicVelocity,
    KinematicOrder,
    WritesTransform,
}

impl Gait {
    pub const ALL: [Self; 5] = [
        Self::Crate,
        Self::Dynamic,
        Self::KinematicVelocity,
        Self::KinematicOrder,
        Self::WritesTransform,
    ];

    pub fn body_type(self) -> RigidBodyType {
        match self {
            Self::Crate | Self::Dynamic => RigidBodyType::Dynamic,
            Self::KinematicVelocity => RigidBodyType::KinematicVelocityBased,
            _ => RigidBodyType::KinematicPositionBased,
        }
    }
}

/// Walks along X. It stops its own steps at two walls, and knows nothing of platforms.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e0d5f0a-91c4-4f57-b6a1-52f1c7d08e11")]
pub struct Walker {
    #[reflect(hidden)]
    pub gait: Gait,
    pub walls: [Handle<Node>; 2],
    pub speed: f32,
}

impl ScriptTrait for Walker {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let x = world_position(graph, node).x;
        let [left, right] = self.walls.map(|wall| world_position(graph, wall).x - x);
        let room = ((left + REACH).min(0.0), (right - REACH).max(0.0));
        let step = vec3((self.speed * context.dt).clamp(room.0, room.1), 0.0, 0.0);
        match self.gait {
            Gait::Crate => {}
            Gait::Dynamic => {
                let fall = vec3(0.0, velocity_of(graph, node).y, 0.0);
                set_velocity(graph, node, step / context.dt + fall);
            }
            Gait::KinematicVelocity => set_velocity(graph, node, step / context.dt),
            Gait::KinematicOrder => order_step(graph, node, step),
            Gait::WritesTransform => {
                graph[node].local_transform_mut().offset(step);
            }
        }
        Ok(())
    }
}
