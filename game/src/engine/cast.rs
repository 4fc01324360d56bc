//! Casts that return the nearest solid collider that a caller accepts. In 3D they allocate nothing.
//!
//! The engine's ray hits sensors and has no predicate. Its shape cast has filter flags that are
//! off by one bit, and never reads `exclude_rigid_body`.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, InteractionGroups},
        dim2,
        graph::{
            physics::{Intersection, QueryFilter, QueryResultsStorage, RayCastOptions},
            Graph,
        },
        node::Node,
    },
};
use motionkit_core::Pose;
use parry3d::shape::Shape;
use std::cmp::Ordering;

/// The first thing in the way of a cast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub collider: Handle<Node>,
    /// Metres travelled before the touch; zero if the cast began inside the collider.
    pub distance: f32,
    /// Out of the collider, in world space. May be zero if the cast began inside it.
    pub normal: Vector3<f32>,
}

/// Casts a ray from `origin` to `origin + travel`.
pub(crate) fn cast_ray(
    graph: &Graph,
    origin: Vector3<f32>,
    travel: Vector3<f32>,
    groups: InteractionGroups,
    accepts: impl Fn(&Collider) -> bool,
) -> Option<Hit> {
    let (direction, length) = direction_and_length(origin, travel)?;
    let mut nearest = Nearest {
        graph,
        accepts,
        hit: None,
    };
    let ray = RayCastOptions {
        ray_origin: origin.into(),
        ray_direction: direction,
        max_len: length,
        groups,
        sort_results: false,
    };
    graph.physics.cast_ray(ray, &mut nearest);
    nearest.hit
}

/// [`cast_ray`] in the 2D world. The Z of `origin` and `travel` is ignored.
pub(crate) fn cast_ray_2d(
    graph: &Graph,
    origin: Vector3<f32>,
    travel: Vector3<f32>,
    groups: InteractionGroups,
    accepts: impl Fn(&dim2::collider::Collider) -> bool,
) -> Option<Hit> {
    let ray = dim2::physics::RayCastOptions {
        ray_origin: origin.xy().into(),
        ray_direction: travel.xy(),
        max_len: Some(travel.xy().norm()).filter(|length| length.is_normal())?,
        groups,
        sort_results: true,
    };
    let mut hits: Vec<dim2::physics::Intersection> = Vec::new();
    graph.physics2d.cast_ray(ray, &mut hits);
    let counts = |collider: &dim2::collider::Collider| !collider.is_sensor() && accepts(collider);
    let nearest = hits
        .iter()
        .find(|hit| graph.try_get(hit.collider).is_ok_and(counts))?;
    Some(Hit {
        collider: nearest.collider.to_base(),
        distance: nearest.toi,
        normal: nearest.normal.push(0.0),
    })
}

/// Sweeps `shape` from `start` by `travel`. A zero `travel` tests for an overlap.
pub(crate) fn cast_shape(
    graph: &Graph,
    shape: &dyn Shape,
    start: &Pose,
    travel: Vector3<f32>,
    groups: InteractionGroups,
    accepts: impl Fn(&Collider) -> bool,
) -> Option<Hit> {
    let (direction, length) = direction_and_length(start.translation.vector, travel)?;
    let predicate =
        |_: Handle<Node>, collider: &Collider| !collider.is_sensor() && accepts(collider);
    let filter = QueryFilter {
        groups: Some(groups),
        predicate: Some(&predicate),
        ..Default::default()
    };
    let (collider, touch) = graph.physics.cast_shape(
        graph,
        shape,
        start,
        &direction,
        length.max(1e-6),
        true,
        filter,
    )?;
    let normal = touch.normal1.into_inner();
    Some(Hit {
        collider,
        distance: touch.toi,
        // The engine normalises a zero normal into NaN.
        normal: normal.map(|value| if value.is_finite() { value } else { 0.0 }),
    })
}

/// `None` for a cast that is not finite, which the physics engine must never see.
fn direction_and_length(origin: Vector3<f32>, travel: Vector3<f32>) -> Option<(Vector3<f32>, f32)> {
    let length = travel.norm();
    let direction = travel.try_normalize(1e-9).unwrap_or_else(Vector3::y);
    (length.is_finite() && origin.norm().is_finite()).then_some((direction, length))
}

struct Nearest<'a, F> {
    graph: &'a Graph,
    accepts: F,
    hit: Option<Hit>,
}

impl<F: Fn(&Collider) -> bool> QueryResultsStorage for Nearest<'_, F> {
    fn push(&mut self, found: Intersection) -> bool {
        let nearer = self.hit.is_none_or(|hit| found.toi < hit.distance);
        let counts = |collider: &Collider| !collider.is_sensor() && (self.accepts)(collider);
        if nearer && self.graph.try_get(found.collider).is_ok_and(counts) {
            self.hit = Some(Hit {
                collider: found.collider.to_base(),
                distance: found.toi,
                normal: found.normal,
            });
        }
        true
    }

    fn clear(&mut self) {
        self.hit = None;
    }

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
