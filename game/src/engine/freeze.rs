//! Keeps chosen activities still through one update of the engine, and for no longer.
//!
//! The engine cannot pause a node, and a field that stayed changed would be seen by the game's
//! scripts and saved with the game. So the fields are changed just before the update, and a node
//! that the update deletes, after it has passed the others, changes them back.

use super::activity::NodeActivity;
use fyrox::{
    core::{
        math::aabb::AxisAlignedBoundingBox, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        node::{Node, NodeTrait},
        pivot::Pivot,
    },
};
use std::ops::{Deref, DerefMut};

/// The activities that are to stay still.
#[derive(Debug, Default)]
pub(crate) struct Freeze {
    activities: Vec<(Handle<Node>, NodeActivity)>,
    thawer: Handle<Node>,
}

impl Freeze {
    pub(crate) fn add(&mut self, node: Handle<Node>, activity: NodeActivity) {
        self.activities.push((node, activity));
    }

    /// Call just before each update. An activity that a script has restarted is let go.
    pub(crate) fn apply(&mut self, graph: &mut Graph) {
        self.thaw(graph);
        self.activities.retain(|&(node, activity)| {
            let node = graph.try_get_node_mut(node);
            node.is_ok_and(|node| activity.freeze(node).is_some())
        });
        let Some(last) = self.activities.iter().map(|(node, _)| node.index()).max() else {
            return;
        };
        if !graph.is_valid_handle(self.thawer) {
            self.thawer = add_thawer(graph, last);
        }
        if let Some(thawer) = graph[self.thawer].cast_mut::<Thawer>() {
            thawer.frozen.clone_from(&self.activities);
        }
    }

    /// Call after an update for which it was not applied, lest that progress be taken for a restart.
    pub(crate) fn catch_up(&mut self, graph: &mut Graph) {
        self.thaw(graph);
        for (node, activity) in &mut self.activities {
            let found = graph.try_get_node_mut(*node).map(NodeActivity::all_in);
            let mut found = found.unwrap_or_default().into_iter();
            *activity = found
                .find(|now| now.is_same(*activity))
                .unwrap_or(*activity);
        }
    }

    /// Changes the fields back now. That is needed only if the engine has skipped its update.
    pub(crate) fn thaw(&mut self, graph: &mut Graph) {
        let thawer = graph.try_get_node_mut(self.thawer).ok();
        if let Some(thawer) = thawer.and_then(Node::cast_mut::<Thawer>) {
            thaw_all(std::mem::take(&mut thawer.frozen), graph);
        }
    }

    /// Lets everything go on.
    pub(crate) fn end(mut self, graph: &mut Graph) {
        self.thaw(graph);
        for (node, activity) in self.activities {
            if let Ok(node) = graph.try_get_node_mut(node) {
                activity.resume(node);
            }
        }
    }
}

/// Nodes are updated in the order of their slots, so the thawer's follows `last_frozen`.
fn add_thawer(graph: &mut Graph, last_frozen: u32) -> Handle<Node> {
    let free_slots = (graph.capacity() - graph.node_count()) as usize;
    let mut slots = graph.generate_free_handles(free_slots + 1).into_iter();
    let slot = slots
        .find(|slot| slot.index() > last_frozen)
        .expect("the last is a new slot, which follows every node");
    let base = BaseBuilder::new().with_name("motionkit pause");
    let thawer = Thawer {
        base: base.with_lifetime(0.0).build_base(),
        frozen: Vec::new(),
    };
    graph.add_node_at_handle(Node::new(thawer), slot);
    slot
}

fn thaw_all(frozen: Vec<(Handle<Node>, NodeActivity)>, graph: &mut Graph) {
    for (node, activity) in frozen {
        if let Ok(node) = graph.try_get_node_mut(node) {
            activity.thaw(node);
        }
    }
}

/// Thaws the activities as it is deleted.
#[derive(Clone, Debug, Reflect, ComponentProvider)]
#[reflect(derived_type = "Node")]
struct Thawer {
    base: Base,
    #[reflect(hidden)]
    frozen: Vec<(Handle<Node>, NodeActivity)>,
}

impl NodeTrait for Thawer {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    /// A save that caught it would load it as a pivot whose lifetime is over.
    fn id(&self) -> Uuid {
        <Pivot as TypeUuidProvider>::type_uuid()
    }

    fn is_alive(&self) -> bool {
        false
    }

    fn on_removed_from_graph(&mut self, graph: &mut Graph) {
        thaw_all(std::mem::take(&mut self.frozen), graph);
    }
}

impl Visit for Thawer {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.base.visit(name, visitor)
    }
}

impl Deref for Thawer {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Thawer {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}
