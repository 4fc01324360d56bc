//! Whether a body is in a trigger's box, or has passed through it.
//!
//! The engine's sensors would need a collider, miss a fast body, and never see a kinematic one.

use super::travel::{TaggedBodies, Travel, TravellingBody};
use crate::engine::{collider_pose, world_pose, Dimension, Primitive};
use fyrox::{
    core::{
        algebra::{Translation3, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;
use parry3d::{
    query::{cast_shapes, intersection_test, ShapeCastOptions},
    shape::{Capsule, Cuboid, Cylinder, Shape},
};

/// Metres that a body must be clear of the box to have left it, so that one on the edge stays put.
const HYSTERESIS: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Presence {
    Outside,
    /// It is outside, but touched the box on its way.
    Passed,
    Inside,
}

pub(super) struct Volume {
    pub travel: Travel,
    pub half_size: Vector3<f32>,
}

impl Volume {
    /// Those of `bodies` that are in the box or have passed through it, in the order of their
    /// handles. `inside` were in it a tick ago.
    pub fn find(
        &self,
        graph: &Graph,
        bodies: &TaggedBodies,
        inside: &[Handle<Node>],
    ) -> Vec<(Handle<Node>, Presence)> {
        let reach = self.half_size.norm() + self.travel.swept.norm();
        let near = bodies.near(self.travel.pose.translation.x, reach).iter();
        let newcomers = near.filter(|body| self.may_touch(body) && !inside.contains(&body.node));
        let newcomers = newcomers.map(|body| (body, 0.0));
        // These skip the broad phase, whose positions a script may have outdated in this tick.
        let residents = inside.iter().filter_map(|&node| bodies.get(node));
        let residents = residents.map(|body| (body, HYSTERESIS));
        let mut found: Vec<(Handle<Node>, Presence)> = (newcomers.chain(residents))
            .map(|(body, margin)| (body.node, self.presence(graph, body, margin)))
            .filter(|(_, presence)| *presence != Presence::Outside)
            .collect();
        found.sort_by_key(|(node, _)| *node);
        found
    }

    /// For a 2D body, the box is moved into that body's plane.
    fn pose_for(&self, body: &TravellingBody) -> Pose {
        let mut pose = self.travel.pose;
        if body.physics.dimension() == Dimension::Two {
            pose.translation.z = body.position.z;
        }
        pose
    }

    fn may_touch(&self, body: &TravellingBody) -> bool {
        let offset = self
            .pose_for(body)
            .inverse_transform_point(&body.position.into());
        (offset.coords.abs() - self.half_size).max() <= body.radius + self.travel.swept.norm()
    }

    fn presence(&self, graph: &Graph, body: &TravellingBody, margin: f32) -> Presence {
        let into_box = self.pose_for(body).inverse();
        let mut back = self.travel.swept - body.swept;
        if body.physics.dimension() == Dimension::Two {
            back.z = 0.0;
        }
        let cuboid = Cuboid::new(self.half_size.add_scalar(margin).into());
        let test = |shape: Primitive, pose: Pose| {
            presence_of(&cuboid, shape, into_box * pose, into_box.rotation * back)
        };
        let solids = body.physics.solids(graph, body.node);
        let presences = solids
            .filter_map(|solid| Some(test(solid.shape?, collider_pose(graph, solid.collider)?)));
        // A body with no simple collider counts as a point.
        let as_point = || Some(test(Primitive::ball(1e-3), world_pose(graph, body.node)?));
        let presence = presences.max().or_else(as_point);
        presence.unwrap_or(Presence::Outside)
    }
}

/// `pose` and `back`, the way to where it was, are in the box's space.
fn presence_of(cuboid: &Cuboid, shape: Primitive, mut pose: Pose, back: Vector3<f32>) -> Presence {
    let shape: &dyn Shape = match shape {
        Primitive::Capsule { ends, radius } => {
            &Capsule::new(ends[0].into(), ends[1].into(), radius)
        }
        Primitive::Block { centre, half } => {
            pose *= Translation3::from(centre);
            &Cuboid::new(half.map(|side| side.max(1e-3)).into())
        }
        Primitive::Cylinder {
            half_height,
            radius,
        } => &Cylinder::new(half_height, radius),
    };
    let origin = Pose::identity().into();
    let pose = pose.into();
    let still = Vector3::zeros().into();
    if intersection_test(&origin, cuboid, &pose, shape) == Ok(true) {
        return Presence::Inside;
    }
    let whole_way = ShapeCastOptions::with_max_time_of_impact(1.0);
    // A short move cannot cross the box, and would only count a body that has just left once more.
    let is_long = back.norm() > HYSTERESIS;
    let cast = || cast_shapes(&origin, still, cuboid, &pose, back.into(), shape, whole_way);
    if is_long && matches!(cast(), Ok(Some(_))) {
        Presence::Passed
    } else {
        Presence::Outside
    }
}
