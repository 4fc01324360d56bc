//! Finds the bodies in or near a box. The engine has no overlap query, and no AABB of a collider.

use super::{cast::cast_shape, dimension::Dimension, physics::Solid, pose::world_matrix};
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        dim2::physics::{Intersection, RayCastOptions},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::Pose;
use parry3d::shape::Cuboid;
use std::cell::RefCell;

/// Metres between the rays that stand in for a 2D box, unless the box is very thick.
const RAY_SPACING: f32 = 0.08;
const MAX_RAYS: f32 = 16.0;

/// A collider's AABB, in its own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ColliderBounds {
    pub centre: Vector3<f32>,
    pub half: Vector3<f32>,
    /// The collider is a box, so nothing else is inside the bounds.
    pub is_filled: bool,
}

impl ColliderBounds {
    /// `None` for a height field, a tile map and the like.
    pub(crate) fn of(graph: &Graph, solid: &Solid) -> Option<Self> {
        let node = graph.try_get_node(solid.collider).ok()?;
        let shape = node.cast::<Collider>().map(Collider::shape);
        if let Some(ColliderShape::Trimesh(trimesh)) = shape {
            let meshes = trimesh.sources.iter().map(|source| source.0);
            return Self::of_meshes(graph, solid.collider, meshes);
        }
        let primitive = solid.shape?;
        let is_hull = matches!(shape, Some(ColliderShape::Polyhedron(_)));
        Some(Self {
            centre: primitive.centre(),
            half: Vector3::from_fn(|axis, _| primitive.reach(&Vector3::ith(axis, 1.0))),
            is_filled: matches!(primitive, super::Primitive::Block { .. }) && !is_hull,
        })
    }

    fn of_meshes(
        graph: &Graph,
        collider: Handle<Node>,
        meshes: impl Iterator<Item = Handle<Node>>,
    ) -> Option<Self> {
        let from_world = graph.isometric_global_transform(collider).try_inverse()?;
        let mut bounds = AxisAlignedBoundingBox::default();
        for mesh in meshes {
            let local = graph.try_get_node(mesh).ok()?.local_bounding_box();
            if local.is_valid() {
                bounds.add_box(local.transform(&(from_world * world_matrix(graph, mesh))));
            }
        }
        bounds.is_valid().then(|| Self {
            centre: bounds.center(),
            half: bounds.half_extents(),
            is_filled: false,
        })
    }
}

/// Calls `found`, perhaps more than once, with the body of each collider that may overlap a box.
pub(crate) fn bodies_near_box(
    graph: &Graph,
    dimension: Dimension,
    pose: &Pose,
    half: Vector3<f32>,
    groups: InteractionGroups,
    found: &mut dyn FnMut(Handle<Node>),
) {
    if dimension == Dimension::Two {
        return cast_rays_through_box(graph, pose, half, groups, found);
    }
    // A cast that accepts nothing only walks the BVH, and shows its predicate each collider there.
    let found = RefCell::new(found);
    let note = |collider: &Collider| {
        found.borrow_mut()(collider.parent());
        false
    };
    let cuboid = Cuboid::new(half.into());
    cast_shape(graph, &cuboid, pose, Vector3::zeros(), groups, note);
}

/// The engine's 2D shape cast panics if it is given a predicate, so rays run the length of the box.
fn cast_rays_through_box(
    graph: &Graph,
    pose: &Pose,
    half: Vector3<f32>,
    groups: InteractionGroups,
    found: &mut dyn FnMut(Handle<Node>),
) {
    let long_axis = half.xy().imax();
    let short_axis = 1 - long_axis;
    let along = pose.rotation * Vector3::ith(long_axis, half[long_axis]);
    let across = pose.rotation * Vector3::ith(short_axis, half[short_axis]);
    let rays = (2.0 * half[short_axis] / RAY_SPACING).ceil();
    let rays = rays.clamp(1.0, MAX_RAYS);
    let start = pose.translation.vector - along;
    if !along.xy().norm().is_normal() || !(start + across).norm().is_finite() {
        return;
    }
    let mut hits: Vec<Intersection> = Vec::new();
    for index in 0..rays as usize {
        let offset = (2.0 * index as f32 + 1.0) / rays - 1.0;
        let ray = RayCastOptions {
            ray_origin: (start + across * offset).xy().into(),
            ray_direction: along.xy(),
            max_len: 2.0 * half[long_axis],
            groups,
            sort_results: false,
        };
        graph.physics2d.cast_ray(ray, &mut hits);
        for hit in &hits {
            if let Ok(collider) = graph.try_get_node(hit.collider.to_base()) {
                found(collider.parent());
            }
        }
    }
}

/// The solid 3D colliders that the physics engine has. A new one joins it a step or two late.
pub(crate) fn stepped_colliders(graph: &Graph) -> FxHashSet<Handle<Node>> {
    let found = RefCell::new(FxHashSet::default());
    let note_and_refuse = |collider: &Collider| {
        found.borrow_mut().insert(collider.handle());
        false
    };
    let everywhere = Cuboid::new(Vector3::repeat(1e9).into());
    let groups = InteractionGroups::default();
    let start = Pose::identity();
    cast_shape(
        graph,
        &everywhere,
        &start,
        Vector3::y(),
        groups,
        note_and_refuse,
    );
    found.into_inner()
}
