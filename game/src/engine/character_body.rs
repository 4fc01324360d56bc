//! What a character controller needs of either physics world, beyond [`Physics`](super::Physics).

use super::{cast::cast_ray, dimension::Dimension};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, InteractionGroups},
        dim2::{self, physics::Intersection, physics::RayCastOptions},
        graph::{physics::CoefficientCombineRule, Graph},
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// Makes a body dynamic and free of friction, so that only its script and gravity move it. Unless it
/// `rolls`, it cannot tip over.
pub(crate) fn prepare_character(graph: &mut Graph, node: Handle<Node>, rolls: bool) {
    if let Some(body) = graph[node].cast_mut::<RigidBody>() {
        body.set_body_type(RigidBodyType::Dynamic);
        body.set_can_sleep(false);
        body.lock_x_rotations(!rolls);
        body.lock_z_rotations(!rolls);
    } else if let Some(body) = graph[node].cast_mut::<dim2::rigidbody::RigidBody>() {
        body.set_body_type(RigidBodyType::Dynamic);
        body.set_can_sleep(false);
        body.lock_rotations(!rolls);
    }
    for child in graph[node].children().to_vec() {
        if let Some(collider) = graph[child].cast_mut::<Collider>() {
            collider.set_friction(0.0);
            collider.set_friction_combine_rule(CoefficientCombineRule::Min);
        } else if let Some(collider) = graph[child].cast_mut::<dim2::collider::Collider>() {
            collider.set_friction(0.0);
            collider.set_friction_combine_rule(CoefficientCombineRule::Min);
        }
    }
}

/// The acceleration of a falling body, and the number of parts in which a step applies it.
pub(crate) fn body_gravity(graph: &Graph, body: &Node) -> (Vector3<f32>, usize) {
    match body.cast::<dim2::rigidbody::RigidBody>() {
        Some(body) => (
            graph.physics2d.gravity.push(0.0) * body.gravity_scale(),
            graph.physics2d.integration_parameters.num_solver_iterations,
        ),
        None => (
            *graph.physics.gravity * body.cast().map_or(1.0, RigidBody::gravity_scale),
            graph.physics.integration_parameters.num_solver_iterations,
        ),
    }
}

/// The distance to the first solid that is not part of `body`, and its normal. `None` if there is
/// none, or the ray starts inside one.
pub(crate) fn cast_ray_from_body(
    graph: &Graph,
    (body, dimension): (Handle<Node>, Dimension),
    [groups, solver_groups]: [InteractionGroups; 2],
    origin: Vector3<f32>,
    travel: Vector3<f32>,
) -> Option<(f32, Vector3<f32>)> {
    let blocks = |owner: Handle<Node>, other: InteractionGroups| {
        !super::is_within(graph, owner, body) && super::physics::interact(solver_groups, other)
    };
    let hit = match dimension {
        Dimension::Three => {
            let accepts = |it: &Collider| blocks(it.parent(), it.solver_groups());
            cast_ray(graph, origin, travel, groups, accepts).map(|hit| (hit.distance, hit.normal))
        }
        Dimension::Two => {
            let ray = RayCastOptions {
                ray_origin: origin.xy().into(),
                ray_direction: travel.xy(),
                max_len: Some(travel.xy().norm()).filter(|length| length.is_normal())?,
                groups,
                sort_results: true,
            };
            let mut hits: Vec<Intersection> = Vec::new();
            graph.physics2d.cast_ray(ray, &mut hits);
            let is_solid = |it: &dim2::collider::Collider| {
                !it.is_sensor() && blocks(it.parent(), it.solver_groups())
            };
            let mut hits = hits.into_iter();
            let hit = hits.find(|hit| graph.try_get(hit.collider).is_ok_and(is_solid));
            hit.map(|hit| (hit.toi, hit.normal.push(0.0)))
        }
    };
    hit.filter(|(distance, _)| *distance > 0.0)
}
