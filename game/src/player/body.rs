//! The player's body, and the collider that it stands on.

use crate::engine::{collider_pose, Body, Dimension, Physics, Primitive, Solid};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerBody {
    pub node: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub state: Body,
    /// The collider that reaches lowest, with its shape and its world pose.
    pub solid: Solid,
    pub shape: Primitive,
    pub pose: Pose,
}

impl PlayerBody {
    /// `None` unless the node is a rigid body with a collider that can be swept.
    pub fn read(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let (physics, state) = <dyn Physics>::of(graph.try_get_node(node).ok()?)?;
        let choices = physics.solids(graph, node).filter_map(|solid| {
            Some(Self {
                node,
                physics,
                state,
                solid,
                shape: solid.shape?,
                pose: collider_pose(graph, solid.collider)?,
            })
        });
        let usable = choices.filter(|it| it.reach(&Vector3::y()).is_normal());
        usable.min_by(|a, b| a.feet().y.total_cmp(&b.feet().y))
    }

    pub fn is_flat(&self) -> bool {
        self.physics.dimension() == Dimension::Two
    }

    pub fn rolls(&self) -> bool {
        !self.state.upright
            && matches!(self.shape, Primitive::Capsule { ends, .. } if ends[0] == ends[1])
    }

    /// How far it extends from its centre along a unit direction.
    pub fn reach(&self, direction: &Vector3<f32>) -> f32 {
        self.shape
            .reach(&(self.pose.rotation.inverse() * direction))
    }

    pub fn feet(&self) -> Vector3<f32> {
        let centre = self.pose.translation.vector + self.pose.rotation * self.shape.centre();
        centre - Vector3::y() * self.reach(&Vector3::y())
    }
}

/// The lowest and the highest point of the collider that a player stands on, in the world.
pub fn standing_room(graph: &Graph, node: Handle<Node>) -> Option<[Vector3<f32>; 2]> {
    let body = PlayerBody::read(graph, node)?;
    let height = 2.0 * body.reach(&Vector3::y());
    Some([body.feet(), body.feet() + Vector3::y() * height])
}
