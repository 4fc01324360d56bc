//! Whether a body is in a trigger's box, or has passed through it.
//!
//! The engine's sensors would need a collider, miss a fast body, and never see a kinematic one.

use super::bodies::{TrackedBody, Travel};
use crate::engine::{collider_pose, Dimension, Primitive};
use fyrox::{
    core::algebra::{Translation3, Vector3},
    scene::graph::Graph,
};
use motionkit_core::Pose;
use parry3d::{
    query::{cast_shapes, intersection_test, ShapeCastOptions},
    shape::{Capsule, Cuboid, Cylinder, Shape},
};

/// Metres that a body must be clear of the box to have left it, so that one on the edge stays put.
const HYSTERESIS: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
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
    pub fn presence(&self, graph: &Graph, body: &TrackedBody, was_inside: bool) -> Presence {
        let half = (self.half_size).add_scalar(if was_inside { HYSTERESIS } else { 0.0 });
        let mut centre = self.travel.pose;
        let mut back = self.travel.swept - body.travel.swept;
        if body.physics.dimension() == Dimension::Two {
            (centre.translation.z, back.z) = (body.travel.pose.translation.z, 0.0);
        }
        let offset = centre.inverse_transform_point(&body.travel.pose.translation.vector.into());
        if (offset.coords.abs() - half).max() > body.radius + back.norm() {
            return Presence::Outside;
        }
        let cuboid = Cuboid::new(half.into());
        let test = |shape: Primitive, pose: Pose| {
            let pose = centre.inverse() * pose;
            presence_of(&cuboid, shape, pose, centre.rotation.inverse() * back)
        };
        let solids = body.physics.solids(graph, body.node);
        let presences = solids
            .filter_map(|solid| Some(test(solid.shape?, collider_pose(graph, solid.collider)?)));
        // A body with no simple collider counts as a point.
        presences
            .reduce(|most, next| if next > most { next } else { most })
            .unwrap_or_else(|| test(Primitive::ball(1e-3), body.travel.pose))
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
    let (origin, pose, still) = (
        Pose::identity().into(),
        pose.into(),
        Vector3::zeros().into(),
    );
    if intersection_test(&origin, cuboid, &pose, shape) == Ok(true) {
        return Presence::Inside;
    }
    let whole_way = ShapeCastOptions::with_max_time_of_impact(1.0);
    // A short move cannot cross the box, and would only count a body that has just left once more.
    let is_long = back.norm() > HYSTERESIS;
    let cast = || cast_shapes(&origin, still, cuboid, &pose, back.into(), shape, whole_way);
    match is_long && matches!(cast(), Ok(Some(_))) {
        true => Presence::Passed,
        false => Presence::Outside,
    }
}
