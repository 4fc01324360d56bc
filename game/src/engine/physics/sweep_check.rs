//! Mends a 3D sweep with a ray.
//!
//! The engine's shape cast is iterative. Near a large box it may miss, or give a normal that lies
//! almost in the face that it hit. A ray is exact.

use super::world::Sweep;
use crate::engine::cast::{cast_ray, Hit};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
    },
};

/// A hit on a box that faces the sweep by less than this cosine is suspect...
const SUSPECT: f32 = 0.5;
/// ...and is wrong if a ray from the shape's centre meets that box more squarely than this.
const SQUARE: f32 = 0.7;

/// The shape cast's `hit`, or what a ray finds in place of a miss or of a wrong normal.
pub(super) fn check_by_ray(
    graph: &Graph,
    sweep: &Sweep,
    hit: Option<Hit>,
    accepts: impl Fn(&Collider) -> bool,
) -> Option<Hit> {
    let Some(direction) = sweep.travel.try_normalize(0.0) else {
        return hit;
    };
    let facing = |hit: &Hit| -hit.normal.dot(&direction);
    let is_suspect = |hit: &Hit| {
        let collider = graph.try_get_of_type::<Collider>(hit.collider);
        facing(hit) < SUSPECT
            && collider.is_ok_and(|it| matches!(it.shape(), ColliderShape::Cuboid(_)))
    };
    if hit.is_some_and(|hit| !is_suspect(&hit)) {
        return hit;
    }
    let reach = |way: &Vector3<f32>| sweep.shape.reach(&(sweep.start.rotation.inverse() * way));
    let centre = sweep.start.translation.vector + sweep.start.rotation * sweep.shape.centre();
    let travel = sweep.travel + direction * reach(&direction);
    let is_better = |ray: &Hit| match hit {
        Some(hit) => ray.collider == hit.collider && facing(ray) > SQUARE,
        None => facing(ray) > 0.0,
    };
    let ray = cast_ray(graph, centre, travel, sweep.solid.groups, accepts).filter(is_better);
    let for_whole_shape = |ray: Hit| Hit {
        distance: (ray.distance - reach(&ray.normal) / facing(&ray)).max(0.0),
        ..ray
    };
    ray.map(for_whole_shape).or(hit)
}
