//! A platform below another. The upper one plans first, and hands its motion down.

use super::script::MovingPlatform;
use crate::engine::lineage;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// What the platform above does in this tick. The default is for a platform with none above it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ParentMotion {
    /// The move, in world space, that physics has yet to make of that platform's node.
    pub coming: Option<Pose>,
    pub has_jumped: bool,
}

impl ParentMotion {
    /// Where the coming move takes `pose`.
    pub fn carry(&self, pose: &Pose) -> Pose {
        self.coming.map_or(*pose, |coming| coming * pose)
    }

    /// The inverse of [`Self::carry`].
    pub fn carry_back(&self, pose: &Pose) -> Pose {
        self.coming.map_or(*pose, |coming| coming.inv_mul(pose))
    }
}

/// Calls `plan` on the nearest platform above `node`, and returns the motion that it then has.
pub(super) fn plan_parent(
    graph: &mut Graph,
    node: Handle<Node>,
    plan: impl FnOnce(&mut MovingPlatform, &mut Graph, Handle<Node>),
) -> ParentMotion {
    let parent = lineage(graph, graph[node].parent())
        .find(|above| above.has_script::<MovingPlatform>())
        .map(|above| above.handle());
    let mut motion = None;
    if let Some(parent) = parent {
        with_platform(graph, parent, |script, graph| {
            plan(script, graph, parent);
            motion = script.state.running().map(|it| it.motion_for_children());
        });
    }
    motion.unwrap_or_default()
}

/// Holds a platform's script outside the graph for a moment, as the engine does.
pub(super) fn with_platform(
    graph: &mut Graph,
    node: Handle<Node>,
    act: impl FnOnce(&mut MovingPlatform, &mut Graph),
) {
    if let Some(mut script) = platform_mut(graph, node).map(std::mem::take) {
        act(&mut script, graph);
        if let Some(slot) = platform_mut(graph, node) {
            *slot = script;
        }
    }
}

pub(super) fn platform_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut MovingPlatform> {
    graph.try_get_node_mut(node).ok()?.try_get_script_mut()
}
