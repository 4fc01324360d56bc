//! Remembers where a body was, and puts it back there.

use super::{bodies::is_dynamic_body, facts::World, root_script::announce_teleport};
use crate::engine::{
    pose_in_world, pose_under, readable, set_world_pose, wake, world_pose, world_position, Physics,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// A pose that moves with a parent node, and with a floating origin. Each call takes the origin's
/// offset, which the owner must count from the same zero after loading a saved game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct AnchoredPose {
    parent: Handle<Node>,
    /// In the parent's space.
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    /// Where the parent and the origin were at the time.
    parent_position: Vector3<f32>,
    origin: Vector3<f32>,
}

impl AnchoredPose {
    /// `pose` is in world space. `None` if it cannot be expressed under `parent`.
    pub(crate) fn new(
        graph: &Graph,
        parent: Handle<Node>,
        pose: &Pose,
        origin: Vector3<f32>,
    ) -> Option<Self> {
        let local = pose_under(graph, parent, pose)?;
        Some(Self {
            parent,
            position: local.translation.vector,
            rotation: local.rotation,
            parent_position: world_position(graph, parent),
            origin,
        })
    }

    /// Its world pose now. With the parent deleted, it is taken to have stayed where it was.
    pub(crate) fn pose(&self, graph: &Graph, origin: Vector3<f32>) -> Pose {
        let shift = origin - self.origin;
        let local = Pose::from_parts(self.position.into(), self.rotation);
        let Some(mut pose) = pose_in_world(graph, self.parent, &local) else {
            return Pose::from(self.parent_position + shift) * local;
        };
        let parent_move = world_position(graph, self.parent) - self.parent_position;
        let parent_was_shifted = (parent_move - shift).norm() < parent_move.norm();
        if !parent_was_shifted {
            pose.translation.vector += shift;
        }
        pose
    }
}

/// Puts a node at `pose`, whatever order its own script has given it for the coming step.
pub(crate) fn pin_body(graph: &mut Graph, body: Handle<Node>, pose: &Pose) {
    if !set_world_pose(graph, body, pose) {
        return;
    }
    let found = <dyn Physics>::of(&graph[body]);
    let takes_orders = found.filter(|(_, it)| it.kind == RigidBodyType::KinematicPositionBased);
    if let Some((physics, _)) = takes_orders {
        physics.move_to(&mut graph[body], pose.translation.vector);
        physics.turn_to(&mut graph[body], pose.rotation);
    }
}

/// Puts a node at `pose`, stops and wakes its bodies, and announces the teleport.
pub(crate) fn teleport_to_rest(graph: &mut Graph, body: Handle<Node>, pose: &Pose) {
    if !graph.is_valid_handle(body) {
        return;
    }
    pin_body(graph, body, pose);
    for part in graph.traverse_handle_iter(body).collect::<Vec<_>>() {
        if let Some((physics, _)) = <dyn Physics>::of(&graph[part]) {
            physics.set_velocity(&mut graph[part], Vector3::zeros());
            physics.set_spin(&mut graph[part], Vector3::zeros());
            wake(&mut graph[part]);
        }
    }
    announce_teleport(graph, body);
}

/// `body`, and the dynamic bodies that joints tie to it, such as a car's wheels.
pub(crate) fn with_joined_bodies(graph: &Graph, body: Handle<Node>) -> Vec<Handle<Node>> {
    let mut found = vec![body];
    let Some(world) = World::of(graph) else {
        return found;
    };
    let is_dynamic = |node: Handle<Node>| graph.try_get_node(node).is_ok_and(is_dynamic_body);
    let mut next = 0;
    while let Some(&known) = found.get(next) {
        let pairs = world.bodies.joints.pairs();
        for other in pairs.filter(|pair| pair.contains(&known)).flatten() {
            if !found.contains(&other) && is_dynamic(other) {
                found.push(other);
            }
        }
        next += 1;
    }
    found
}

/// Teleports `body` to rest at `pose`, and the bodies that are joined to it by the same move.
/// Returns each with its new pose.
pub(crate) fn teleport_joined(
    graph: &mut Graph,
    body: Handle<Node>,
    pose: &Pose,
) -> Vec<(Handle<Node>, Pose)> {
    let Some(before) = world_pose(graph, body) else {
        return Vec::new();
    };
    let mut moves = vec![(body, *pose)];
    for part in with_joined_bodies(graph, body).into_iter().skip(1) {
        if let Some(own) = world_pose(graph, part) {
            let mut moved = pose * before.inv_mul(&own);
            moved.rotation = readable(moved.rotation);
            moves.push((part, moved));
        }
    }
    for (part, pose) in &moves {
        teleport_to_rest(graph, *part, pose);
    }
    moves
}
