//! Which bodies are joined into one thing, such as a car or a ragdoll.

use crate::engine::Physics;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Joint {
    bodies: [Handle<Node>; 2],
    are_both_dynamic: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Joints {
    joints: FxHashMap<Handle<Node>, Joint>,
    has_changed: bool,
    assemblies: Vec<Vec<Handle<Node>>>,
    assembly_of: FxHashMap<Handle<Node>, usize>,
}

impl Joints {
    /// The two bodies of each enabled joint.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = [Handle<Node>; 2]> + '_ {
        self.joints.values().map(|joint| joint.bodies)
    }

    /// The enabled joints that hold `body`.
    pub(crate) fn holding(&self, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
        let holding = self
            .joints
            .iter()
            .filter(move |(_, joint)| joint.bodies.contains(&body));
        holding.map(|(&node, _)| node)
    }

    /// The other bodies that are joined to `body`, directly or not. There are none unless all are
    /// dynamic: a rope that hangs from a ceiling or a deck is no loose thing.
    pub(crate) fn assembly(&self, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
        let index = self.assembly_of.get(&body);
        let members = index.into_iter().flat_map(|&index| &self.assemblies[index]);
        members.copied().filter(move |&other| other != body)
    }

    /// Takes note of `node`, if it is a joint.
    pub(super) fn inspect(&mut self, graph: &Graph, node: &Node) {
        let Some(bodies) = <dyn Physics>::joined_by(node) else {
            return;
        };
        let kind_of = |body| Some(<dyn Physics>::of(graph.try_get_node(body).ok()?)?.1.kind);
        let kinds = bodies.map(kind_of);
        if kinds.contains(&None) || !node.is_globally_enabled() {
            return self.forget(node.handle());
        }
        let joint = Joint {
            bodies,
            are_both_dynamic: kinds == [Some(RigidBodyType::Dynamic); 2],
        };
        self.has_changed |= self.joints.insert(node.handle(), joint) != Some(joint);
    }

    pub(super) fn forget(&mut self, node: Handle<Node>) {
        self.has_changed |= self.joints.remove(&node).is_some();
    }

    /// Brings [`Self::assembly`] up to date.
    pub(super) fn regroup(&mut self) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        let mut joints_of: FxHashMap<Handle<Node>, Vec<Joint>> = Default::default();
        for joint in self.joints.values() {
            for body in joint.bodies {
                joints_of.entry(body).or_default().push(*joint);
            }
        }
        self.assemblies.clear();
        self.assembly_of.clear();
        for joint in self.joints.values() {
            let mut pending = joint.bodies.to_vec();
            let mut members = Vec::new();
            let mut is_loose = true;
            while let Some(body) = pending.pop() {
                let Some(joints) = joints_of.remove(&body) else {
                    continue;
                };
                members.push(body);
                is_loose &= joints.iter().all(|joint| joint.are_both_dynamic);
                pending.extend(joints.iter().flat_map(|joint| joint.bodies));
            }
            if is_loose && !members.is_empty() {
                let index = self.assemblies.len();
                self.assembly_of
                    .extend(members.iter().map(|&body| (body, index)));
                self.assemblies.push(members);
            }
        }
    }
}
