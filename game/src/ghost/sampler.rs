//! Reads the target's pose once a tick, with the time that the pose belongs to.

use super::{context::GhostContext, session::TargetSample};
use crate::{
    engine::{lineage, world_pose, Dimension, Physics},
    race::PoseTimes,
    world::{game_time, TeleportListener, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

pub(super) struct TargetSampler {
    /// The physics world whose clock the script keeps.
    pub dimension: Dimension,
    /// Added to that clock, so that a change of world is no leap in time.
    offset: f64,
    /// The time of the picture drawn in the latest tick.
    drawn: f64,
    /// The time of the latest sample.
    sampled: f64,
    /// `Handle::NONE` unless the last tick had a sample.
    target: Handle<Node>,
    has_looked: bool,
    teleports: TeleportListener,
    teleport_expected: bool,
}

impl TargetSampler {
    pub fn new(dimension: Dimension, planned: f64) -> Self {
        Self {
            dimension,
            offset: -planned,
            drawn: 0.0,
            sampled: f64::NEG_INFINITY,
            target: Handle::NONE,
            has_looked: false,
            teleports: TeleportListener::default(),
            teleport_expected: false,
        }
    }

    /// `planned` is the clock's. Returns the game time since the last call, which is longer than a
    /// tick if the script's node was disabled meanwhile.
    pub fn begin_tick(&mut self, planned: f64) -> f64 {
        if !std::mem::take(&mut self.has_looked) {
            self.target = Handle::NONE;
        }
        let passed = planned + self.offset - self.drawn;
        if passed < 0.0 {
            // The scene's clock was replaced, as when a game clears the root's scripts.
            self.offset -= passed;
            return 0.0;
        }
        self.drawn = planned + self.offset;
        passed
    }

    /// Follows the target into another physics world.
    pub fn review(&mut self, context: &GhostContext) {
        let dimension = Dimension::of(context.graph, context.target());
        if std::mem::replace(&mut self.dimension, dimension) != dimension {
            self.offset = self.drawn - game_time(context.graph, dimension).planned;
        }
    }

    /// Whether a teleport of the target was announced since the last call. The next sample is one too.
    pub fn hears_teleport(&mut self, context: &GhostContext) -> bool {
        let Some(world) = World::of(context.graph) else {
            return false;
        };
        let is_heard = self
            .teleports
            .hears(&world.teleports, context.graph, context.target());
        self.teleport_expected |= is_heard;
        is_heard
    }

    pub fn expect_teleport(&mut self) {
        self.teleport_expected = true;
    }

    pub fn has_looked(&self) -> bool {
        self.has_looked
    }

    pub fn times(&self, graph: &Graph) -> PoseTimes {
        PoseTimes {
            stepped: game_time(graph, self.dimension).now + self.offset,
            drawn: self.drawn,
        }
    }

    /// How much later than the latest sample this tick's picture is.
    pub fn lead(&self) -> f64 {
        self.drawn - self.sampled
    }

    /// `None` if the target has no pose.
    pub fn look(&mut self, context: &GhostContext) -> Option<TargetSample> {
        self.has_looked = true;
        let target = context.target();
        let before = std::mem::take(&mut self.target);
        let pose = world_pose(context.graph, target)?;
        self.target = target;
        let time = self
            .times(context.graph)
            .of(is_moved_by_physics(context.graph, target));
        self.sampled = self.sampled.max(time);
        Some(TargetSample {
            time: self.sampled,
            lead: self.lead(),
            pose,
            teleported: std::mem::take(&mut self.teleport_expected) || before != target,
        })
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
