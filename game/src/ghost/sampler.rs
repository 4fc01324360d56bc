//! Reads the target's pose once a tick, with the time that the pose belongs to.

use super::state::GhostContext;
use crate::scene::{lineage, world_pose, Physics};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{dim2, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::race::{JumpFinder, Moment};

#[derive(Default)]
pub(super) struct TargetSampler {
    previous_dt: f32,
    dt: f32,
    has_looked: bool,
    was_watching: bool,
    target: Handle<Node>,
    teleport_expected: bool,
    jumps: JumpFinder,
    /// The time of the latest pose read.
    pub clock: f64,
    /// How much later than that pose the one drawn in this tick will be.
    pub lead: f64,
    /// The latest moment that the recording and the gates have dealt with.
    pub followed: Option<Moment>,
    lost: bool,
}

impl TargetSampler {
    pub fn begin_tick(&mut self, dt: f32, watching: bool) {
        self.previous_dt = std::mem::replace(&mut self.dt, dt);
        self.was_watching = std::mem::take(&mut self.has_looked) && watching;
    }

    pub fn expect_teleport(&mut self) {
        self.teleport_expected = true;
    }

    /// Whether the target had no pose at the last look.
    pub fn is_lost(&self) -> bool {
        self.lost
    }

    /// The moment held back in the last tick, and this tick's. Nothing if called again in a tick.
    pub fn look(&mut self, tick: &GhostContext) -> [Option<Moment>; 2] {
        if std::mem::replace(&mut self.has_looked, true) {
            return [None, None];
        }
        let target = tick.target();
        let pose = world_pose(tick.graph, target);
        let is_fresh = std::mem::replace(&mut self.lost, pose.is_none()) || !self.was_watching;
        if is_fresh {
            self.jumps = JumpFinder::default();
            self.followed = None;
        }
        let Some(pose) = pose else {
            return [self.jumps.flush(), None];
        };
        // Physics runs after scripts, so a body's pose is the outcome of the tick before.
        let (step, lead) = if is_moved_by_physics(tick.graph, target) {
            (self.previous_dt, self.dt)
        } else {
            (self.dt, 0.0)
        };
        self.clock += f64::from(step);
        self.lead = f64::from(lead);
        let is_another = std::mem::replace(&mut self.target, target) != target;
        let now = Moment {
            time: self.clock,
            pose,
            teleported: std::mem::take(&mut self.teleport_expected) || is_another || is_fresh,
        };
        self.jumps.push(now, *tick.settings.accuracy.teleport)
    }

    pub fn flush(&mut self) -> Option<Moment> {
        self.jumps.flush()
    }
}

/// A kinematic body whose transform is written by a script has no velocity.
fn is_moved_by_physics(graph: &Graph, node: Handle<Node>) -> bool {
    let mut bodies = lineage(graph, node).filter_map(<dyn Physics>::of);
    bodies.any(|(_, body)| {
        let is_moving = body.velocity != Vector3::zeros() || body.spin != Vector3::zeros();
        body.kind == RigidBodyType::Dynamic || is_moving
    })
}

/// Whether the node belongs to a 2D game, which lies in the XY plane and is seen along Z.
pub(super) fn is_flat(graph: &Graph, node: Handle<Node>) -> bool {
    let mut is_flat_body = |node: &Node| node.cast::<dim2::rigidbody::RigidBody>().is_some();
    let mut is_rectangle = |node: &Node| node.cast::<dim2::rectangle::Rectangle>().is_some();
    let mut is_solid = |node: &Node| node.is_mesh() || node.is_rigid_body();
    graph.find_up(node, &mut is_flat_body).is_some()
        || (graph.find(node, &mut is_rectangle).is_some()
            && graph.find(node, &mut is_solid).is_none())
}
