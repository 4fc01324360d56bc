//! On which side of a one-way deck a body is.

use crate::{
    engine::{collider_pose, ColliderBounds, Dimension, Physics, Primitive, Solid},
    world::is_free_body,
};
use fyrox::{
    core::{
        algebra::{Translation3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{platform::DeckMotion, Pose};

/// Metres by which feet may be below a deck's top, and still land on it.
const SINK: f32 = 0.02;
/// Metres round a deck within which a body counts as near, beyond what it travels in two steps. A
/// character looks about half as far ahead.
const NEAR: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    /// The deck is solid for the body.
    Above,
    /// The same, and the body is low enough to ride.
    Standing,
    /// The body is below the deck's top, or drops through it.
    Passing,
}

/// A body that may meet a one-way deck.
pub(super) struct BodyShape {
    pub node: Handle<Node>,
    pub is_dynamic: bool,
    dimension: Dimension,
    speed: f32,
    colliders: Vec<(Pose, Primitive)>,
}

impl BodyShape {
    /// `None` for a body that is disabled, or that is part of a platform or of another body.
    pub fn of(graph: &Graph, handle: Handle<Node>) -> Option<Self> {
        let node = graph.try_get_node(handle).ok()?;
        if !node.is_globally_enabled() || !is_free_body(graph, node) {
            return None;
        }
        let (physics, state) = <dyn Physics>::of(node)?;
        let collider = |solid: Solid| {
            let bounds = || {
                let ColliderBounds { centre, half, .. } = ColliderBounds::of(graph, &solid)?;
                Some(Primitive::Block { centre, half })
            };
            let shape = solid.shape.or_else(bounds).unwrap_or(Primitive::ball(0.0));
            Some((collider_pose(graph, solid.collider)?, shape))
        };
        Some(Self {
            node: handle,
            is_dynamic: state.kind == RigidBodyType::Dynamic,
            dimension: physics.dimension(),
            speed: state.velocity.norm(),
            colliders: physics.solids(graph, handle).filter_map(collider).collect(),
        })
    }

    /// Its lowest and highest extent along a unit direction, from `origin`.
    fn span(&self, origin: &Vector3<f32>, direction: &Vector3<f32>) -> (f32, f32) {
        let mut low = f32::INFINITY;
        let mut high = f32::NEG_INFINITY;
        for (pose, shape) in &self.colliders {
            let centre = pose.translation.vector + pose.rotation * shape.centre();
            let middle = (centre - origin).dot(direction);
            let reach = shape.reach(&(pose.rotation.inverse() * direction));
            low = low.min(middle - reach);
            high = high.max(middle + reach);
        }
        (low, high)
    }
}

/// The box round one collider of a one-way deck.
pub(super) struct DeckShape {
    pub platform: Handle<Node>,
    pub collider: Handle<Node>,
    pub dimension: Dimension,
    centre: Vector3<f32>,
    /// The normal of the box's most upward face, and half its size that way.
    up: (Vector3<f32>, f32),
    /// The same for its other axes. A 2D box has one.
    across: Vec<(Vector3<f32>, f32)>,
    /// The furthest that any part of it goes in this step.
    travel: f32,
    hover: f32,
}

impl DeckShape {
    /// One for each collider of `body`, unless that is disabled.
    pub fn all_of(
        graph: &Graph,
        platform: Handle<Node>,
        body: Handle<Node>,
        motion: &DeckMotion,
        hover: f32,
    ) -> Vec<Self> {
        let node = graph.try_get_node(body).ok();
        let enabled = node.filter(|node| node.is_globally_enabled());
        let Some((physics, _)) = enabled.and_then(<dyn Physics>::of) else {
            return Vec::new();
        };
        let dimension = physics.dimension();
        let against_gravity = physics.up(graph);
        let shape = |solid: Solid| {
            let bounds = ColliderBounds::of(graph, &solid)?;
            let pose = collider_pose(graph, solid.collider)? * Translation3::from(bounds.centre);
            let centre = pose.translation.vector;
            let axis = |index| (pose.rotation * Vector3::ith(index, 1.0), bounds.half[index]);
            let count = if dimension == Dimension::Two { 2 } else { 3 };
            let mut across: Vec<(Vector3<f32>, f32)> = (0..count).map(axis).collect();
            let swing = |&(direction, half): &(Vector3<f32>, f32)| {
                (motion.shift_at(centre + direction * half) - motion.shift_at(centre)).norm()
            };
            let travel = motion.shift_at(centre).norm() + across.iter().map(swing).sum::<f32>();
            let local_up = pose.rotation.inverse() * against_gravity;
            let index = local_up.iamax().min(count - 1);
            let (normal, half) = across.remove(index);
            Some(Self {
                platform,
                collider: solid.collider,
                dimension,
                centre,
                up: (normal * local_up[index].signum(), half),
                across,
                travel,
                hover,
            })
        };
        physics.solids(graph, body).filter_map(shape).collect()
    }

    /// A direction along the top that takes the body nearer to the middle.
    pub fn inward_from(&self, body: &BodyShape) -> Vector3<f32> {
        let (direction, _) = self.across[0];
        let (low, high) = body.span(&self.centre, &direction);
        -direction * (low + high).signum()
    }

    /// `None` if the body cannot reach the deck within two steps of `dt`. `last` gives its side a
    /// step ago.
    pub fn side_of(
        &self,
        body: &BodyShape,
        last: impl FnOnce() -> Option<Side>,
        dt: f32,
    ) -> Option<Side> {
        if body.dimension != self.dimension {
            return None;
        }
        let margin = NEAR + self.hover + 2.0 * (body.speed * dt + self.travel);
        let mut is_over = true;
        for (direction, half) in &self.across {
            let (low, high) = body.span(&self.centre, direction);
            let beyond_edge = low.max(-high) - half;
            if beyond_edge > margin {
                return None;
            }
            is_over &= beyond_edge < 0.0;
        }
        let (normal, top) = self.up;
        let (feet, head) = body.span(&self.centre, &normal);
        if feet.max(-head) - top > margin {
            return None;
        }
        // A body that lands fast sinks in, and a round one rolls down over the edge.
        let has_sunk = || is_over && head > top && last().is_some_and(|it| it != Side::Passing);
        Some(if feet < top - SINK && !has_sunk() {
            Side::Passing
        } else if is_over && feet < top + self.hover + SINK {
            Side::Standing
        } else {
            Side::Above
        })
    }
}
