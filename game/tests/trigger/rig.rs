//! Triggers, bodies to set them off, and what they announce.

use crate::support::{at, vec3, Dim, Heard, World};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    platform::{AtEnd, Start},
    trigger::{Action, Effect, TriggerEvent, When},
    MovingPlatform, Trigger,
};

pub const ORIGIN: Vector3<f32> = Vector3::new(0.0, 0.0, 0.0);
pub const NONE: Handle<Node> = Handle::NONE;

pub fn weightless() -> World {
    let mut world = World::new();
    *world.graph_mut().physics.gravity = Vector3::zeros();
    *world.graph_mut().physics2d.gravity = Default::default();
    world
}

pub fn doing(when: When, effect: Effect, node: Handle<Node>) -> Trigger {
    Trigger::new(when, [Action::new(effect, node)])
}

pub fn held() -> When {
    When::Held { on_release: vec![] }
}

/// It waits for a message, and then rises by `height`.
pub fn waiting_platform(height: f32, speed: f32) -> MovingPlatform {
    let mut platform = MovingPlatform::default();
    *platform.speed = speed;
    *platform.waypoints = vec![ORIGIN.into(), vec3(0.0, height, 0.0).into()];
    *platform.timing.start = Start::OnMessage;
    *platform.timing.at_end = AtEnd::Stop;
    platform
}

#[easy_ext::ext(TriggerScenes)]
impl World {
    pub fn add_trigger(&mut self, place: Vector3<f32>, trigger: Trigger) -> Handle<Node> {
        self.add_pivot(at("Trigger", place).with_script(trigger))
    }

    /// A 1 m box that is tagged "Player".
    pub fn add_hero(&mut self, dim: Dim, kind: RigidBodyType, place: Vector3<f32>) -> Handle<Node> {
        self.add_block(
            dim,
            at("Hero", place).with_tag("Player".into()),
            kind,
            [1.0; 2],
        )
    }

    /// It waits for a message, and then rises 4 m in a second.
    pub fn add_door(&mut self, dim: Dim, place: Vector3<f32>) -> Handle<Node> {
        let door = waiting_platform(4.0, 4.0);
        let kind = RigidBodyType::KinematicPositionBased;
        self.add_block(dim, at("Door", place).with_script(door), kind, [2.0, 0.5])
    }

    /// Moves every top node, as a game with a floating origin does.
    pub fn shift_origin(&mut self, shift: Vector3<f32>) {
        let graph = self.graph_mut();
        for node in graph[graph.get_root()].children().to_vec() {
            graph[node].local_transform_mut().offset(shift);
        }
    }

    pub fn put(&mut self, node: Handle<Node>, place: Vector3<f32>) {
        self.graph_mut()[node].set_position(place);
    }
}

pub fn words(heard: &Heard<TriggerEvent>) -> Vec<&'static str> {
    let word = |event| match event {
        TriggerEvent::Fired { .. } => "fired",
        TriggerEvent::Released { .. } => "released",
        _ => "respawned",
    };
    heard.take().into_iter().map(word).collect()
}
