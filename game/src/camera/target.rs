//! Finds what to follow.

use super::settings::CameraSettings;
use crate::{
    engine::{is_within, lineage, world_pose, Dimension, Physics},
    problem::{node_name, SettingsCheck},
    world::{is_carrier, TagSearch},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::camera::{Mover, TargetPose, Tuning};

#[derive(Clone, Copy, Debug)]
pub(super) struct CameraTarget {
    pub node: Handle<Node>,
    /// The moving body that the node is, or is part of.
    pub body: Handle<Node>,
    pub subject: TargetPose,
    /// The physics world of its body, if it is part of one.
    world: Option<Dimension>,
}

impl CameraTarget {
    /// `None` if the node is deleted, or its pose is not finite.
    pub fn read(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pose = world_pose(graph, node).filter(|it| it.translation.vector.norm() < 1e12)?;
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
            subject: TargetPose::new(pose, mover),
            world: body.and_then(|(link, _)| Dimension::of_body(link)),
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

    /// The body if it has one, and otherwise the node.
    pub fn root(&self) -> Handle<Node> {
        if self.body.is_some() {
            self.body
        } else {
            self.node
        }
    }

    /// Tells `tuning` how the target's physics world runs in a tick of `seconds`.
    pub fn read_physics(&self, graph: &Graph, seconds: f32, tuning: &mut Tuning) {
        let world = self.world.unwrap_or(Dimension::Three);
        let is_running = match world {
            Dimension::Two => *graph.physics2d.enabled,
            Dimension::Three => *graph.physics.enabled,
        };
        let physics = world.physics();
        let forced_step = physics.fixed_step(graph).filter(|step| *step > 0.0);
        let scale = forced_step.unwrap_or(seconds) / seconds;
        tuning.time_scale = if is_running && scale.is_finite() {
            scale
        } else {
            0.0
        };
        tuning.is_height_ground = world == Dimension::Two && physics.gravity(graph).norm() == 0.0;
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
