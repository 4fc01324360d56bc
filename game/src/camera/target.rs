//! Finds what to follow.

use super::{problems::CameraCheck, settings::CameraSettings};
use crate::{
    problem::node_name,
    scene::{is_within, lineage, world_pose},
    MovingPlatform,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit_core::camera::{Mover, TargetPose};

#[derive(Clone, Copy, Debug)]
pub(super) struct CameraTarget {
    pub node: Handle<Node>,
    /// The moving body that the node is, or is part of.
    pub body: Handle<Node>,
    pub subject: TargetPose,
}

impl CameraTarget {
    /// `None` if the node is deleted, or its pose is not finite.
    pub fn read(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pose = world_pose(graph, node).filter(|it| it.translation.vector.norm() < 1e12)?;
        let body = lineage(graph, node)
            .find_map(|link| link.cast::<RigidBody>())
            .filter(|body| body.body_type() != RigidBodyType::Static);
        // A target under a platform is its passenger, and the platform's walls still count.
        let is_own = |body: &&RigidBody| !body.has_script::<MovingPlatform>();
        let mover = body.map_or(Mover::Script, |body| match body.body_type() {
            RigidBodyType::Dynamic => Mover::Dynamic(body.lin_vel()),
            _ => Mover::Kinematic,
        });
        Some(Self {
            node,
            body: body
                .filter(is_own)
                .map_or(Handle::NONE, |body| body.handle()),
            subject: TargetPose::new(pose, mover),
        })
    }
}

impl CameraCheck<'_> {
    /// The target that the settings name. `known` is the last answer, which spares a search.
    pub fn target(
        &mut self,
        settings: &CameraSettings,
        known: Handle<Node>,
    ) -> Option<CameraTarget> {
        if settings.target.is_some() {
            return self.usable("target", settings.target);
        }
        let tag = settings.target_tag;
        let still_tagged = |node: &Node| !tag.is_empty() && node.tag() == tag;
        let node = if self.graph.try_get_node(known).is_ok_and(still_tagged) {
            known
        } else {
            self.tagged(tag)?
        };
        self.usable("target_tag", node)
    }

    fn tagged(&mut self, tag: &str) -> Option<Handle<Node>> {
        let graph = self.graph;
        let has_tag = |node: &&Node| !tag.is_empty() && node.tag() == tag;
        // A disabled spare, such as a pooled player, is followed only if there is no other.
        let any_enabled = graph
            .linear_iter()
            .filter(has_tag)
            .any(|it| it.is_globally_enabled());
        let in_play = |node: &&Node| node.is_globally_enabled() || !any_enabled;
        let mut found = graph.linear_iter().filter(has_tag).filter(in_play);
        let Some(first) = found.next() else {
            let advice = format!(
                "is {tag:?}, but no node has that tag, so the camera stands still. \
                Give a node the tag, or set `target`."
            );
            self.report("target_tag", advice);
            return None;
        };
        let others = found.count();
        if others > 0 {
            let advice = format!(
                "is {tag:?}, but {} nodes have that tag, so the camera follows {}. \
                Keep the tag on one node, or set `target`.",
                others + 1,
                node_name(graph, first.handle()),
            );
            self.report("target_tag", advice);
        }
        Some(first.handle())
    }

    fn usable(&mut self, field: &'static str, node: Handle<Node>) -> Option<CameraTarget> {
        let fault = if !self.graph.is_valid_handle(node) {
            "names a node that has been deleted"
        } else if is_within(self.graph, node, self.node) {
            "names the camera itself, or a node under it"
        } else if let Some(target) = CameraTarget::read(self.graph, node) {
            return Some(target);
        } else {
            "names a node whose position is not a usable number"
        };
        self.report(
            field,
            format!("{fault}, so the camera stands still. Choose another node."),
        );
        None
    }
}
