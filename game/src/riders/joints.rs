//! Which bodies are joined into one thing, such as a car or a ragdoll.

use crate::engine::Physics;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

#[derive(Debug, Default)]
pub(super) struct Joints {
    /// Each joint's bodies, and whether both are dynamic.
    joints: FxHashMap<Handle<Node>, ([Handle<Node>; 2], bool)>,
    changed: bool,
    /// Only those that are free to ride: a rope that hangs from a ceiling or from a deck is not.
    assemblies: Vec<Vec<Handle<Node>>>,
    assembly_of: FxHashMap<Handle<Node>, usize>,
}

impl Joints {
    /// Takes note of `node`, if it is a joint.
    pub fn inspect(&mut self, graph: &Graph, node: &Node) {
        let Some(ends) = <dyn Physics>::joined_by(node) else {
            return;
        };
        let kinds = ends.map(|end| Some(<dyn Physics>::of(graph.try_get_node(end).ok()?)?.1.kind));
        if kinds.contains(&None) || !node.is_globally_enabled() {
            return self.forget(node.handle());
        }
        let joint = (ends, kinds == [Some(RigidBodyType::Dynamic); 2]);
        self.changed |= self.joints.insert(node.handle(), joint) != Some(joint);
    }

    pub fn forget(&mut self, node: Handle<Node>) {
        self.changed |= self.joints.remove(&node).is_some();
    }

    /// The bodies that make one thing with `body`, itself included. Empty for most.
    pub fn assembly(&self, body: Handle<Node>) -> &[Handle<Node>] {
        let index = self.assembly_of.get(&body);
        index.map_or(&[], |&index| &self.assemblies[index])
    }

    /// Brings [`Self::assembly`] up to date.
    pub fn regroup(&mut self) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        let mut partners: FxHashMap<Handle<Node>, Vec<(Handle<Node>, bool)>> = Default::default();
        for &([one, other], free) in self.joints.values() {
            partners.entry(one).or_default().push((other, free));
            partners.entry(other).or_default().push((one, free));
        }
        self.assemblies.clear();
        self.assembly_of.clear();
        for &([first, _], _) in self.joints.values() {
            let (mut pending, mut members, mut all_free) = (vec![first], Vec::new(), true);
            while let Some(body) = pending.pop() {
                let Some(links) = partners.remove(&body) else {
                    continue;
                };
                members.push(body);
                all_free &= links.iter().all(|&(_, free)| free);
                pending.extend(links.iter().map(|&(partner, _)| partner));
            }
            if all_free && !members.is_empty() {
                let index = self.assemblies.len();
                self.assembly_of
                    .extend(members.iter().map(|&body| (body, index)));
                self.assemblies.push(members);
            }
        }
    }
}
