//! Bodies that may stand on a deck and yet make no contact with it, and so must be looked under.

use super::rider_body::is_kinematic;
use crate::engine::Physics;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

/// For so many steps after it appears or moves, a body is looked under. A deck that appeared with
/// it has its colliders by then.
pub(super) const ACTIVE_STEPS: u8 = 3;

#[derive(Debug)]
struct Candidate {
    node: Handle<Node>,
    physics: &'static dyn Physics,
    /// Its local and its global position. Neither alone shows every move at once.
    seen: [Vector3<f32>; 2],
    active_steps: u8,
}

#[derive(Debug, Default)]
pub(super) struct BoardingCandidates {
    /// One that is idle boards nothing: a door stays when a ferry passes under it.
    kinematic: Vec<Candidate>,
    /// Active only when new, as it may have been placed a little too high.
    dynamic: Vec<Candidate>,
    /// How many of those are active.
    new_dynamic: usize,
    is_dynamic: FxHashMap<Handle<Node>, bool>,
    /// The lists hold bodies that have gone, or have changed their type.
    is_stale: bool,
}

impl BoardingCandidates {
    /// Takes note of a body, or of its new type.
    pub fn inspect(&mut self, node: &Node, physics: &'static dyn Physics, kind: RigidBodyType) {
        if kind == RigidBodyType::Static {
            return self.forget(node.handle());
        }
        let dynamic = !is_kinematic(kind);
        match self.is_dynamic.insert(node.handle(), dynamic) {
            Some(old) if old == dynamic => return,
            old => self.is_stale |= old.is_some(),
        }
        let candidate = Candidate {
            node: node.handle(),
            physics,
            seen: positions(node),
            active_steps: ACTIVE_STEPS,
        };
        if dynamic {
            self.dynamic.push(candidate);
            self.new_dynamic += 1;
        } else {
            self.kinematic.push(candidate);
        }
    }

    pub fn forget(&mut self, node: Handle<Node>) {
        self.is_stale |= self.is_dynamic.remove(&node).is_some();
    }

    /// For when the first tick has looked under everything.
    pub fn rest_kinematic(&mut self) {
        for candidate in &mut self.kinematic {
            candidate.active_steps = 0;
        }
    }

    /// Drops what has been forgotten. Call it before `inspect` sees a forgotten body again.
    pub fn tidy(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            let types = &self.is_dynamic;
            self.dynamic.retain(|it| types.get(&it.node) == Some(&true));
            self.kinematic
                .retain(|it| types.get(&it.node) == Some(&false));
            self.new_dynamic = self.dynamic.iter().filter(|it| it.active_steps > 0).count();
        }
    }

    /// Sees which have moved. `stepped` is whether physics has stepped since the last call.
    pub fn update(&mut self, graph: &Graph, stepped: bool) {
        let age = |candidate: &mut Candidate| {
            candidate.active_steps = candidate.active_steps.saturating_sub(stepped.into());
        };
        // The newest come last.
        let first_new = self.dynamic.len() - self.new_dynamic;
        let new = &mut self.dynamic[first_new..];
        new.iter_mut().for_each(age);
        self.new_dynamic = new.iter().filter(|it| it.active_steps > 0).count();
        for candidate in &mut self.kinematic {
            age(candidate);
            let Ok(node) = graph.try_get_node(candidate.node) else {
                continue;
            };
            let now = positions(node);
            if std::mem::replace(&mut candidate.seen, now) != now || !node.is_globally_enabled() {
                candidate.active_steps = ACTIVE_STEPS;
            }
        }
    }

    pub fn dynamic_count(&self) -> usize {
        self.dynamic.len()
    }

    /// Those to look under. With `hovering`, that is every dynamic body.
    pub fn active(
        &self,
        hovering: bool,
    ) -> impl Iterator<Item = (Handle<Node>, &'static dyn Physics)> + '_ {
        let old_dynamic = self.dynamic.len() - self.new_dynamic;
        let dynamic = &self.dynamic[if hovering { 0 } else { old_dynamic }..];
        let kinematic = self.kinematic.iter().filter(|it| it.active_steps > 0);
        kinematic.chain(dynamic).map(|it| (it.node, it.physics))
    }

    /// The kinematic ones that are not active.
    pub fn idle(&self) -> impl Iterator<Item = (Handle<Node>, &'static dyn Physics)> + '_ {
        let idle = self.kinematic.iter().filter(|it| it.active_steps == 0);
        idle.map(|it| (it.node, it.physics))
    }
}

fn positions(node: &Node) -> [Vector3<f32>; 2] {
    [**node.local_transform().position(), node.global_position()]
}
