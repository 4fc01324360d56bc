//! Finds a floating origin's shifts, in which a game puts its whole world elsewhere in one tick.
//!
//! A sample of nodes, the witnesses, is watched. The origin has shifted when most of those that
//! belong to the level make the same jump, and take one of the others along. In a scene with no
//! level, all the others must make it.

use super::{bodies::is_moving_body, carrier_marker::is_carrier};
use crate::engine::{is_within, lineage, world_position, Phase};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::hash64,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::teleport::TeleportDetector;

/// The most witnesses of the level, and the most of what moves in it.
const SAMPLE_SIZE: usize = 16;
/// Two jumps are the same within this share of their length, since a witness may move as well.
const SAME_JUMP: f32 = 0.1;

/// How far the game has moved its world since the scene began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Origin(Vector3<f64>);

impl Origin {
    /// Subtract it from a world position to get one that no shift changes.
    pub(crate) fn offset(self) -> Vector3<f32> {
        self.0.cast()
    }

    /// Becomes `now`, and returns what to add to the world positions that were kept with it.
    pub(crate) fn catch_up(&mut self, now: Self) -> Vector3<f32> {
        let shift = now.0 - self.0;
        *self = now;
        shift.cast()
    }
}

#[derive(Debug)]
struct Witness {
    node: Handle<Node>,
    is_level: bool,
    position: Vector3<f32>,
    /// One for each look of a tick, since physics and scripts move a node at different times.
    detectors: [TeleportDetector; 3],
    was_still: [bool; 3],
    /// The step and the jump that the latest look found.
    step: Vector3<f32>,
    jump: Option<Vector3<f32>>,
}

#[derive(Debug, Default)]
pub(crate) struct OriginFinder {
    origin: Origin,
    witnesses: Vec<Witness>,
}

impl OriginFinder {
    /// Offers a node that is part of the level, unless a platform or a moving body takes it along.
    pub(crate) fn add_landmark(&mut self, graph: &Graph, node: Handle<Node>) {
        let moves = lineage(graph, node).any(|link| is_carrier(link) || is_moving_body(link));
        self.offer(graph, node, !moves);
    }

    /// Offers a node that moves about the level, such as a camera or a target.
    pub(crate) fn add_mover(&mut self, graph: &Graph, node: Handle<Node>) {
        self.offer(graph, node, false);
    }

    /// Leaves out the move that one of our scripts has just made of `node`.
    pub(crate) fn ignore_move(&mut self, graph: &Graph, node: Handle<Node>) {
        if let Some(witness) = self.witnesses.iter_mut().find(|it| it.node == node) {
            witness.position = world_position(graph, node);
        }
    }

    pub(super) fn origin(&self) -> Origin {
        self.origin
    }

    /// Call as a tick begins, with no `phase`, and as each of its late phases does.
    pub(super) fn look(&mut self, graph: &Graph, phase: Option<Phase>, dt: f32) {
        let look = phase.map_or(0, |phase| phase as usize + 1);
        self.witnesses.retain(|it| is_enabled(graph, it.node));
        for witness in &mut self.witnesses {
            let position = world_position(graph, witness.node);
            witness.step = position - witness.position;
            witness.position = position;
            // A level does not set off at speed, so from rest a far shorter step is a jump.
            let is_still = witness.step == Vector3::zeros();
            let was_still = std::mem::replace(&mut witness.was_still[look], is_still);
            let seconds = if witness.is_level && was_still {
                0.0
            } else {
                dt
            };
            witness.jump = witness.detectors[look].jump_in(witness.step, Vector3::zeros(), seconds);
        }
        if let Some(shift) = self.common_jump(graph) {
            self.origin.0 += shift.cast();
        }
    }

    fn common_jump(&self, graph: &Graph) -> Option<Vector3<f32>> {
        // The jump of a witness that was standing still is exact, and the level's most likely was.
        let mut candidates: Vec<(bool, f32, Vector3<f32>)> = (self.witnesses.iter())
            .filter_map(|it| {
                it.jump
                    .map(|jump| (!it.is_level, (it.step - jump).norm(), jump))
            })
            .collect();
        candidates.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut jumps = candidates.into_iter().map(|(_, _, jump)| jump);
        jumps.find(|&jump| self.is_common(graph, jump))
    }

    fn is_common(&self, graph: &Graph, jump: Vector3<f32>) -> bool {
        let agrees = |witness: &&Witness| {
            let is_same = |own: Vector3<f32>| (own - jump).norm() <= SAME_JUMP * jump.norm();
            witness.jump.is_some_and(is_same)
        };
        let all = || self.witnesses.iter();
        let level = || all().filter(|it| it.is_level);
        let movers = || all().filter(|it| !it.is_level);
        // If the player and all else stay behind, the game has only rearranged its level.
        let goes_along = |it: &Witness| (it.step - jump).norm() < jump.norm() / 2.0;
        let takes_a_mover = movers().next().is_none() || movers().any(goes_along);
        let is_carried = match level().count() {
            0 => movers().all(|it| agrees(&it)),
            count => 2 * level().filter(agrees).count() > count && takes_a_mover,
        };
        // One thing alone was simply moved, and with it whatever is below it.
        let is_topmost = |witness: &&Witness| {
            let parent = graph[witness.node].parent();
            !all().any(|other| is_within(graph, parent, other.node))
        };
        is_carried && all().filter(agrees).filter(is_topmost).count() >= 2
    }

    /// Keeps the nodes whose handles have the lowest hashes: a fair sample that seldom changes.
    fn offer(&mut self, graph: &Graph, node: Handle<Node>, is_level: bool) {
        if let Some(known) = self.witnesses.iter_mut().find(|it| it.node == node) {
            known.is_level = is_level;
            return;
        }
        if !is_enabled(graph, node) {
            return;
        }
        self.witnesses.push(Witness {
            node,
            is_level,
            position: world_position(graph, node),
            detectors: Default::default(),
            was_still: [false; 3],
            step: Vector3::zeros(),
            jump: None,
        });
        let peers = || self.witnesses.iter().filter(|it| it.is_level == is_level);
        if peers().count() > SAMPLE_SIZE {
            let last = peers().map(|it| it.node).max_by_key(hash64);
            self.witnesses.retain(|it| Some(it.node) != last);
        }
    }
}

fn is_enabled(graph: &Graph, node: Handle<Node>) -> bool {
    let node = graph.try_get_node(node);
    node.is_ok_and(|node| node.is_globally_enabled())
}
