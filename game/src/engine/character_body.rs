//! What a character controller needs of either physics world, beyond [`Physics`](super::Physics).

use super::{
    cast::{cast_ray, cast_ray_2d},
    dimension::Dimension,
    hierarchy::is_within,
    physics::{interact, Primitive, Solid, Sweep, Touch},
    pose::collider_pose,
};
use fyrox::{
    core::{
        algebra::{Isometry2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups, QueryFilterFlags},
        dim2::{
            self,
            collider::Collider as PlanarCollider,
            physics::{QueryFilter, TOI},
        },
        graph::{physics::CoefficientCombineRule, Graph},
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry2d::shape::{Capsule, Cuboid, Shape};

/// A touch is on a box's face if their normals agree to this cosine.
const ON_FACE: f32 = 0.9999;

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
        } else if let Some(collider) = graph[child].cast_mut::<PlanarCollider>() {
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

/// Whether any collider of a body has restitution.
pub(crate) fn is_bouncy(graph: &Graph, body: &Node) -> bool {
    body.children().iter().any(|&child| {
        let solid = graph[child].cast().map(Collider::restitution);
        let planar = || graph[child].cast().map(PlanarCollider::restitution);
        solid.or_else(planar).is_some_and(|it| it > 0.0)
    })
}

/// The first solid that `solid`, a collider of `body`, would meet on a ray. `None` too if the ray
/// starts inside one.
pub(crate) fn cast_ray_from_body(
    graph: &Graph,
    body: Handle<Node>,
    solid: &Solid,
    origin: Vector3<f32>,
    travel: Vector3<f32>,
) -> Option<Touch> {
    let blocks = |owner: Handle<Node>, groups: InteractionGroups| {
        interact(solid.solver_groups, groups) && !is_within(graph, owner, body)
    };
    let hit = match Dimension::of_body(&graph[body])? {
        Dimension::Three => cast_ray(graph, origin, travel, solid.groups, |it| {
            blocks(it.parent(), it.solver_groups())
        }),
        Dimension::Two => cast_ray_2d(graph, origin, travel, solid.groups, |it| {
            blocks(it.parent(), it.solver_groups())
        }),
    };
    hit.filter(|hit| hit.distance > 0.0).map(|hit| Touch {
        collider: hit.collider,
        body: graph[hit.collider].parent(),
        distance: hit.distance,
        normal: hit.normal,
    })
}

/// Sweeps a collider of `body`, more exactly than [`Physics::sweep`](super::Physics::sweep) does.
pub(crate) fn sweep_body(graph: &Graph, body: Handle<Node>, sweep: &Sweep) -> Option<Touch> {
    let dimension = Dimension::of_body(&graph[body])?;
    let mut planar = None;
    if dimension == Dimension::Two {
        // This finds thin things and true edges, but cannot look past what it must pass through.
        let (collider, hit) = cast_planar_shape(graph, sweep)?;
        let obstacle = planar_obstacle(graph, body, &sweep.solid, collider);
        planar = obstacle
            .filter(|_| hit.normal1.x.is_finite())
            .map(|body| Touch {
                collider,
                body,
                distance: hit.toi,
                normal: hit.normal1.push(0.0),
            });
    }
    let is_other = |other: Handle<Node>| !is_within(graph, other, body);
    let touch = planar.or_else(|| dimension.physics().sweep(graph, sweep, &is_other))?;
    measure_to_face(graph, sweep, &touch).or(Some(touch))
}

/// `touch` with its exact distance and normal, if it is on the face of a box. The engine's shape cast
/// stops short of a box by up to a centimetre in 100 m of its size.
fn measure_to_face(graph: &Graph, sweep: &Sweep, touch: &Touch) -> Option<Touch> {
    let collider = graph.try_get_node(touch.collider).ok()?;
    let solid = collider.cast().map(Collider::shape);
    let half = match (solid, collider.cast().map(PlanarCollider::shape)) {
        (Some(ColliderShape::Cuboid(cuboid)), _) => cuboid.half_extents,
        (_, Some(dim2::collider::ColliderShape::Cuboid(cuboid))) => cuboid.half_extents.push(0.0),
        _ => return None,
    };
    let pose = collider_pose(graph, touch.collider)?;
    let local = pose.rotation.inverse() * touch.normal;
    let axis = Some(local.iamax()).filter(|&axis| local[axis].abs() > ON_FACE)?;
    let normal = pose.rotation * Vector3::ith(axis, local[axis].signum());
    let length = sweep.travel.norm();
    let facing = Some(-normal.dot(&sweep.travel) / length).filter(|&facing| facing > 0.01)?;
    let centre = sweep.start.translation.vector + sweep.start.rotation * sweep.shape.centre();
    let reach = (sweep.shape).reach(&(sweep.start.rotation.inverse() * normal));
    let gap = (centre - pose.translation.vector).dot(&normal) - half[axis] - reach;
    Some(Touch {
        distance: (gap / facing).clamp(0.0, length),
        normal,
        ..*touch
    })
}

/// The engine's 2D shape cast panics if it is given a predicate, but can leave out one collider.
fn cast_planar_shape(graph: &Graph, sweep: &Sweep) -> Option<(Handle<Node>, TOI)> {
    let shape: &dyn Shape = match sweep.shape {
        Primitive::Capsule { ends, radius } => {
            &Capsule::new(ends[0].xy().into(), ends[1].xy().into(), radius)
        }
        Primitive::Block { half, .. } => &Cuboid::new(half.xy().into()),
        Primitive::Cylinder { .. } => return None,
    };
    let length = Some(sweep.travel.xy().norm()).filter(|length| length.is_normal())?;
    let rotation = sweep.start.rotation;
    let angle = 2.0 * rotation.k.atan2(rotation.w);
    let start = Isometry2::new(sweep.start.translation.vector.xy(), angle);
    let filter = QueryFilter {
        // The engine's flags are off by one bit: this one leaves out sensors.
        flags: QueryFilterFlags::EXCLUDE_DYNAMIC,
        groups: Some(sweep.solid.groups),
        exclude_collider: Some(sweep.solid.collider),
        exclude_rigid_body: None,
        predicate: None,
    };
    let direction = sweep.travel.xy() / length;
    (graph.physics2d).cast_shape(graph, shape, &start, &direction, length, true, filter)
}

/// The body of a 2D `collider`, if that stops `solid`, which is a collider of `body`.
fn planar_obstacle(
    graph: &Graph,
    body: Handle<Node>,
    solid: &Solid,
    collider: Handle<Node>,
) -> Option<Handle<Node>> {
    let found = graph.try_get_of_type::<PlanarCollider>(collider).ok()?;
    let is_solid = !found.is_sensor() && interact(solid.solver_groups, found.solver_groups());
    Some(found.parent()).filter(|&owner| is_solid && !is_within(graph, owner, body))
}
