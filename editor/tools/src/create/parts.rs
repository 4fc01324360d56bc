//! The nodes of each set-up. Each function returns their root, and the world pose that it goes to.

use super::{blocks::Blocks, spawn_place::SpawnPlace};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    scene::{
        base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, rigidbody::RigidBodyType,
    },
};
use motionkit::{GhostMove, MovingPlatform, RaceGate};
use motionkit_core::Pose;

const DECK_SIZE: Vector3<f32> = Vector3::new(3.0, 0.5, 3.0);
const DECK_COLOR: Color = Color::opaque(160, 124, 230);
const BODY_TYPE: RigidBodyType = RigidBodyType::KinematicPositionBased;

pub(super) fn platform(graph: &mut Graph, spawn_place: &SpawnPlace) -> (Handle<Node>, Pose) {
    let body = named("Moving Platform").with_script(MovingPlatform::default());
    let mut blocks = Blocks {
        graph,
        is_2d: spawn_place.is_2d,
    };
    let node = blocks.solid(body, BODY_TYPE, DECK_SIZE.into(), DECK_COLOR);
    let half = DECK_SIZE / 2.0;
    (
        node,
        (spawn_place.shore + Vector3::new(half.x, -half.y, 0.0)).into(),
    )
}

pub(super) fn recorder(
    graph: &mut Graph,
    spawn_place: &SpawnPlace,
    target: Handle<Node>,
) -> (Handle<Node>, Pose) {
    let mut script = GhostMove::default();
    *script.target = target;
    let node = PivotBuilder::new(named("Ghost Recorder").with_script(script)).build(graph);
    (node.to_base(), spawn_place.focus.into())
}

pub(super) fn gate(graph: &mut Graph, spawn_place: &SpawnPlace) -> (Handle<Node>, Pose) {
    let mut script = RaceGate::default();
    *script.kind = spawn_place.gate_kind;
    let mut pose = spawn_place.gate_pose;
    if spawn_place.is_2d {
        // In 2D, the right of the screen is -X.
        *script.direction = -Vector3::x();
        pose.rotation = UnitQuaternion::identity();
    }
    let node = PivotBuilder::new(named("Race Gate").with_script(script)).build(graph);
    (node.to_base(), pose)
}

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}
