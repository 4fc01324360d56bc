//! What each physics world must offer, and the values that it gives.

use super::primitive::Primitive;
use crate::engine::dimension::Dimension;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::InteractionGroups, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;
use std::fmt::Debug;

/// A contact point further apart than this, in metres, is a near miss.
const TOUCHING: f32 = 0.01;

/// A rigid body's state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub kind: RigidBodyType,
    pub velocity: Vector3<f32>,
    pub spin: Vector3<f32>,
    /// Linear and angular.
    pub damping: [f32; 2],
    /// Its rotation is locked against tilting.
    pub upright: bool,
}

/// A collider that is not a sensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solid {
    pub collider: Handle<Node>,
    /// `None` for meshes, height fields and the like.
    pub shape: Option<Primitive>,
    pub groups: InteractionGroups,
    pub solver_groups: InteractionGroups,
    pub density: f32,
}

/// Where a collider touched another as the last step began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The other collider's body.
    pub body: Handle<Node>,
    /// Out of the other collider.
    pub normal: Vector3<f32>,
    /// The middle of the touching points, in the first collider's space.
    pub point: Vector3<f32>,
    /// Either collider has friction.
    pub has_friction: bool,
}

/// A shape to sweep through the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub shape: Primitive,
    pub start: Pose,
    pub travel: Vector3<f32>,
    /// The collider that it stands for, whose groups decide what it can hit.
    pub solid: Solid,
}

/// The first body in the way of a [`Sweep`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub collider: Handle<Node>,
    pub body: Handle<Node>,
    pub distance: f32,
    /// Out of the body. May be zero if the sweep began inside it.
    pub normal: Vector3<f32>,
}

/// The 3D or the 2D physics world. A node of the other world, or of neither, is ignored.
pub(crate) trait Physics: Debug + Sync {
    fn dimension(&self) -> Dimension;
    fn gravity(&self, graph: &Graph) -> Vector3<f32>;
    /// The step that the scene's settings force on physics, whatever the tick.
    fn fixed_step(&self, graph: &Graph) -> Option<f32>;

    fn body(&self, node: &Node) -> Option<Body>;
    fn make_kinematic(&self, node: &mut Node);
    fn set_velocity(&self, node: &mut Node, velocity: Vector3<f32>);
    fn set_spin(&self, node: &mut Node, spin: Vector3<f32>);
    /// Has a kinematic body travel there during the next step.
    fn move_to(&self, node: &mut Node, position: Vector3<f32>);
    fn turn_to(&self, node: &mut Node, rotation: UnitQuaternion<f32>);
    /// Updates the cached global transforms of a body and its descendants without the teleport that
    /// the engine otherwise makes of every change.
    fn refresh_quietly(&self, graph: &mut Graph, node: Handle<Node>);

    fn solid(&self, graph: &Graph, collider: Handle<Node>) -> Option<Solid>;
    fn contacts(&self, graph: &Graph, collider: Handle<Node>, found: &mut dyn FnMut(Contact));
    /// Hits only solid colliders whose body `accepts`.
    fn sweep(
        &self,
        graph: &Graph,
        sweep: &Sweep,
        accepts: &dyn Fn(Handle<Node>) -> bool,
    ) -> Option<Touch>;
}

impl dyn Physics {
    /// Against gravity, or +Y if there is none.
    pub(crate) fn up(&self, graph: &Graph) -> Vector3<f32> {
        (-self.gravity(graph))
            .try_normalize(1e-6)
            .unwrap_or_else(Vector3::y)
    }

    pub(crate) fn solids<'a>(
        &'a self,
        graph: &'a Graph,
        body: Handle<Node>,
    ) -> impl Iterator<Item = Solid> + 'a {
        let children = graph.try_get_node(body).map(|node| node.children());
        let children = children.unwrap_or_default().iter();
        children.filter_map(move |&child| self.solid(graph, child))
    }
}

/// Physics reports contacts even where solver groups let two colliders through each other.
pub(in crate::engine) fn interact(one: InteractionGroups, other: InteractionGroups) -> bool {
    one.memberships.0 & other.filter.0 != 0 && other.memberships.0 & one.filter.0 != 0
}

/// The mean of the contact points that touch, given each one's gap and position.
pub(super) fn middle(points: impl Iterator<Item = (f32, Vector3<f32>)>) -> Option<Vector3<f32>> {
    let (count, sum) = points
        .filter(|(gap, _)| *gap <= TOUCHING)
        .fold((0.0, Vector3::zeros()), |(count, sum), (_, point)| {
            (count + 1.0, sum + point)
        });
    (count > 0.0).then(|| sum / count)
}
