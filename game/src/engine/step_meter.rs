//! Measures the steps that a physics world takes.
//!
//! A game's own loop can skip or freeze physics through switches that no script can read. So two
//! bodies with no collider are put in the physics world, though not in the scene, and are watched.

use super::dimension::Dimension;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::{
        base::BaseBuilder,
        dim2,
        graph::{Graph, NodePool},
        node::{Node, SyncContext, UpdateContext},
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

#[derive(Debug)]
pub(crate) struct StepMeter {
    dimension: Dimension,
    /// Goes at 1 m/s, so the metres that it covers are the seconds that pass.
    timer: Node,
    /// Is ordered to another position each tick, and gets there even in a step of no length.
    marker: Node,
    /// An empty pool, in which the engine looks for the bodies' parents.
    no_nodes: NodePool,
}

impl StepMeter {
    pub fn new(graph: &mut Graph, dimension: Dimension) -> Self {
        let meter = Self {
            dimension,
            timer: body(dimension, RigidBodyType::KinematicVelocityBased),
            marker: body(dimension, RigidBodyType::KinematicPositionBased),
            no_nodes: NodePool::new(),
        };
        meter.sync_to_physics(graph);
        meter
    }

    /// The seconds that physics has advanced by since the last call. `None` if it took no step.
    pub fn measure(&mut self, graph: &mut Graph) -> Option<f32> {
        let before = self.positions();
        with_physics_on(graph, self.dimension, |graph| {
            let mut context = UpdateContext {
                frame_size: Vector2::zeros(),
                dt: 0.0,
                nodes: &mut self.no_nodes,
                physics: &mut graph.physics,
                physics2d: &mut graph.physics2d,
                sound_context: &mut graph.sound_context,
            };
            self.timer.update(&mut context);
            self.marker.update(&mut context);
        });
        let after = self.positions();
        (after != before).then(|| (after[0] - before[0]).abs())
    }

    pub fn remove(mut self, graph: &mut Graph) {
        self.timer.on_removed_from_graph(graph);
        self.marker.on_removed_from_graph(graph);
    }

    /// The timer's and the marker's, along X.
    fn positions(&self) -> [f32; 2] {
        [&self.timer, &self.marker].map(|node| node.local_transform().position().x)
    }

    /// Call just before the step. Both bodies head for the origin, where positions are precise.
    pub fn start(&mut self, graph: &mut Graph) {
        let [velocity, goal] = self
            .positions()
            .map(|x| Vector3::x() * if x > 0.0 { -1.0 } else { 1.0 });
        let physics = self.dimension.physics();
        physics.set_velocity(&mut self.timer, velocity);
        physics.move_to(&mut self.marker, goal);
        self.sync_to_physics(graph);
    }

    fn sync_to_physics(&self, graph: &mut Graph) {
        let mut context = SyncContext {
            nodes: &self.no_nodes,
            physics: &mut graph.physics,
            physics2d: &mut graph.physics2d,
            sound_context: &mut graph.sound_context,
            switches: None,
        };
        self.timer.sync_native(Handle::NONE, &mut context);
        self.marker.sync_native(Handle::NONE, &mut context);
    }
}

fn body(dimension: Dimension, kind: RigidBodyType) -> Node {
    let base = BaseBuilder::new().with_name("motionkit clock");
    match dimension {
        Dimension::Two => dim2::rigidbody::RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .with_can_sleep(false)
            .build_node(),
        Dimension::Three => RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .with_can_sleep(false)
            .build_node(),
    }
}

/// A world that is switched off does not tell where its bodies are.
fn with_physics_on(graph: &mut Graph, dimension: Dimension, act: impl FnOnce(&mut Graph)) {
    let was_on = dimension.switch_mut(graph).set_value_silent(true);
    act(graph);
    dimension.switch_mut(graph).set_value_silent(was_on);
}
