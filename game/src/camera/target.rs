//! Finds what to follow.

use super::settings::CameraSettings;
use crate::{
    engine::{is_within, lineage, world_pose, Dimension, Physics},
    problem::{node_name, SettingsCheck},
    world::{game_time, has_controller, is_carrier, TagSearch},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit_core::{
    camera::{Mover, RigSettings, TargetPose},
    Pose,
};

/// Metres from the world's origin beyond which the rig's sums could overflow.
const FARTHEST: f32 = 1e12;

/// The world pose of a node to follow or to watch from. `None` if the rig cannot use it.
pub(super) fn usable_pose(graph: &Graph, node: Handle<Node>) -> Option<Pose> {
    world_pose(graph, node).filter(|pose| pose.translation.vector.norm() < FARTHEST)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CameraTarget {
    pub node: Handle<Node>,
    /// The moving body that the node is, or is part of.
    pub body: Handle<Node>,
    pub pose: TargetPose,
    /// The physics world of the node's body, if it is part of one.
    dimension: Option<Dimension>,
}

impl CameraTarget {
    /// `None` if the node is deleted, or its pose is not finite.
    pub fn read(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pose = usable_pose(graph, node)?;
        let body = lineage(graph, node)
            .find_map(|link| Some((link, <dyn Physics>::of(link)?.1)))
            .filter(|(_, body)| body.kind != RigidBodyType::Static);
        let mover = body.map_or(Mover::Script, |(_, body)| match body.kind {
            RigidBodyType::Dynamic => Mover::Dynamic(body.velocity),
            _ => Mover::Kinematic,
        });
        // A target under a platform is its passenger, and the platform's walls still count.
        let own = body.filter(|(link, _)| !is_carrier(link));
        Some(Self {
            node,
            body: own.map_or(Handle::NONE, |(link, _)| link.handle()),
            pose: TargetPose { pose, mover },
            dimension: body.and_then(|(link, _)| Dimension::of_body(link)),
        })
    }

    /// The target that the settings name.
    pub fn find(
        check: &mut SettingsCheck,
        settings: &CameraSettings,
        search: &mut TagSearch,
    ) -> Option<Self> {
        if settings.target.is_some() {
            return Self::usable(check, "target", settings.target);
        }
        let tag = settings.target_tag;
        let Some(found) = search.find(check.graph, tag) else {
            let advice = format!(
                "is {tag:?}, but no node has that tag, so the camera stands still. \
                Give a node the tag, or set `target`."
            );
            check.report("target_tag", advice);
            return None;
        };
        if found.rivals > 0 {
            let advice = format!(
                "is {tag:?}, but {} nodes have that tag, so the camera follows {}. \
                Keep the tag on one node, or set `target`.",
                found.rivals + 1,
                node_name(check.graph, found.node),
            );
            check.report("target_tag", advice);
        }
        Self::usable(check, "target_tag", found.node)
    }

    /// The body if there is one, and otherwise the node.
    pub fn root(&self) -> Handle<Node> {
        if self.body.is_some() {
            self.body
        } else {
            self.node
        }
    }

    /// Tells `settings` how the target's physics world runs in a tick of `dt`.
    pub fn read_physics(&self, graph: &Graph, dt: f32, settings: &mut RigSettings) {
        let dimension = self.dimension.unwrap_or(Dimension::Three);
        let scale = game_time(graph, dimension).step / dt;
        settings.time_scale = if scale.is_finite() { scale } else { 0.0 };
        let gravity = dimension.physics().gravity(graph);
        settings.is_height_ground = dimension == Dimension::Two && gravity.norm() == 0.0;
        settings.is_steered_by_view = graph.try_get_node(self.body).is_ok_and(has_controller);
    }

    /// The yaw that the target faces. A ball that rolls faces no way.
    pub fn facing(&self, graph: &Graph) -> Option<f32> {
        let is_ball = |child: &Handle<Node>| {
            let collider = graph.try_get_of_type::<Collider>(*child);
            collider.is_ok_and(|it| matches!(it.shape(), ColliderShape::Ball(_)))
        };
        let rolls =
            |body: &RigidBody| !body.is_x_rotation_locked() && body.children().iter().any(is_ball);
        let is_rolling = graph
            .try_get_of_type::<RigidBody>(self.body)
            .is_ok_and(rolls);
        self.pose.heading().filter(|_| !is_rolling)
    }

    fn usable(check: &mut SettingsCheck, field: &'static str, node: Handle<Node>) -> Option<Self> {
        let fault = if !check.graph.is_valid_handle(node) {
            "names a node that has been deleted"
        } else if is_within(check.graph, node, check.node) {
            "names the camera itself, or a node under it"
        } else if let Some(target) = Self::read(check.graph, node) {
            return Some(target);
        } else {
            "names a node whose position is not a usable number"
        };
        check.report(
            field,
            format!("{fault}, so the camera stands still. Choose another node."),
        );
        None
    }
}
