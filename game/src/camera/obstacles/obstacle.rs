//! One collider, and the casts against it.

use super::{
    convex::convex_shape, engine_casts::EngineCasts, filter::ObstacleFilter,
    mesh_copies::MeshCopies,
};
use crate::engine::collider_pose;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit_core::{
    geometry::{
        middle_extent, Aabb, CapsuleSweep, CollisionWorld, ConvexShape, NearestSurface, SweepHit,
    },
    Pose,
};

/// About a millisecond of exact casts against one large mesh.
const TRIANGLE_TESTS_A_TICK: usize = 1200;

#[derive(Clone, Copy, Debug)]
enum ObstacleShape {
    Convex(ConvexShape),
    /// The collider has an entry in the [`MeshCopies`].
    MeshCopy,
    Engine(EngineCasts),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub collider: Handle<Node>,
    pub pose: Pose,
    pub is_thin: bool,
    /// In world space. `None` if the obstacle moves, or its extent is unknown.
    pub aabb: Option<Aabb>,
    shape: ObstacleShape,
    velocity: Vector3<f32>,
}

impl Obstacle {
    /// `None` if the collider does not block the camera, or only the physics engine could cast
    /// against it and has not stepped it.
    pub fn read(
        graph: &Graph,
        collider: &Collider,
        filter: &ObstacleFilter,
        meshes: &mut MeshCopies,
        is_stepped: bool,
    ) -> Option<Self> {
        let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
        if !filter.blocks(graph, collider) {
            return None;
        }
        let handle = collider.handle();
        let pose = collider_pose(graph, handle)?;
        let is_mesh = matches!(collider.shape(), ColliderShape::Trimesh(_));
        let copy = is_mesh.then(|| meshes.prepare(graph, handle, &pose, is_stepped));
        let (shape, local, width) = if let Some(convex) = convex_shape(collider.shape()) {
            (
                ObstacleShape::Convex(convex),
                Some(convex.aabb()),
                convex.width(),
            )
        } else if let Some(mesh) = copy.flatten() {
            mesh.set_thin_size(filter.thin_size);
            mesh.limit_tests(TRIANGLE_TESTS_A_TICK);
            (
                ObstacleShape::MeshCopy,
                Some(mesh.aabb()),
                middle_extent(mesh.aabb().extents().into()),
            )
        } else if is_stepped {
            let casts = EngineCasts::new(collider, filter.groups(), meshes.is_building(handle));
            (
                ObstacleShape::Engine(casts),
                None,
                mesh_width(graph, collider.shape()),
            )
        } else {
            return None;
        };
        let velocity = Some(body.lin_vel() * filter.time_scale)
            .filter(|it| body.body_type() != RigidBodyType::Static && it.norm().is_finite())
            .unwrap_or_default();
        Some(Self {
            collider: handle,
            pose,
            is_thin: width < filter.thin_size,
            aabb: local
                .filter(|_| velocity == Vector3::zeros())
                .map(|aabb| aabb.transform_by(&pose.into())),
            shape,
            velocity,
        })
    }

    /// The obstacle has moved by `shift`, which the physics engine learns only at its next step.
    pub fn note_unstepped_move(&mut self, shift: Vector3<f32>) {
        if let ObstacleShape::Engine(casts) = &mut self.shape {
            casts.unstepped_move = shift;
        }
    }

    pub fn sweep(
        &self,
        graph: &Graph,
        meshes: &mut MeshCopies,
        sweep: &CapsuleSweep,
    ) -> Option<SweepHit> {
        let local = || sweep.relative_to(&self.pose, self.velocity);
        let hit = match &self.shape {
            ObstacleShape::Convex(convex) => convex.sweep(&local()),
            ObstacleShape::MeshCopy => meshes.get(self.collider)?.sweep(&local()),
            ObstacleShape::Engine(casts) => {
                let stale = Pose::from(casts.unstepped_move);
                return casts.sweep(graph, &sweep.relative_to(&stale, self.velocity));
            }
        }?;
        let normal = self.pose.rotation * hit.normal;
        Some(SweepHit { normal, ..hit })
    }

    pub fn nearest(
        &self,
        graph: &Graph,
        meshes: &mut MeshCopies,
        point: Vector3<f32>,
        within: f32,
    ) -> Option<NearestSurface> {
        let found = match &self.shape {
            ObstacleShape::Convex(convex) => convex.nearest(self.to_local(point)),
            ObstacleShape::MeshCopy => meshes
                .get(self.collider)?
                .nearest(self.to_local(point), within)?,
            ObstacleShape::Engine(casts) => {
                return casts.nearest(graph, point - casts.unstepped_move, within)
            }
        };
        let normal = self.pose.rotation * found.normal;
        // A mesh has no inside, but a point just under a face is feet that have sunk into it.
        let is_mesh = matches!(self.shape, ObstacleShape::MeshCopy);
        let is_sunk = is_mesh && normal.y < -0.5 && found.distance < 0.1 * within;
        let sign = if is_sunk { -1.0 } else { 1.0 };
        (found.distance < within).then_some(NearestSurface {
            distance: sign * found.distance,
            normal: sign * normal,
        })
    }

    pub fn touches_thin(
        &self,
        graph: &Graph,
        meshes: &mut MeshCopies,
        point: Vector3<f32>,
        within: f32,
    ) -> bool {
        let has_thin_part = matches!(self.shape, ObstacleShape::MeshCopy)
            && meshes
                .get(self.collider)
                .is_some_and(|it| it.touches_thin(self.to_local(point), within));
        has_thin_part || (self.is_thin && self.nearest(graph, meshes, point, within).is_some())
    }

    fn to_local(self, point: Vector3<f32>) -> Vector3<f32> {
        self.pose.inverse_transform_point(&point.into()).coords
    }
}

/// The middle dimension of a collider that is made from one mesh; infinite for any other.
fn mesh_width(graph: &Graph, shape: &ColliderShape) -> f32 {
    let source = match shape {
        ColliderShape::Trimesh(mesh) if mesh.sources.len() == 1 => mesh.sources[0].0,
        ColliderShape::Polyhedron(mesh) => mesh.geometry_source.0,
        _ => Handle::NONE,
    };
    graph.try_get_node(source).map_or(f32::INFINITY, |mesh| {
        let bounds = mesh.local_bounding_box();
        let matrix = mesh.global_transform();
        let scale = Vector3::from_fn(|axis, _| matrix.column(axis).xyz().norm());
        middle_extent((bounds.max - bounds.min).component_mul(&scale).abs())
    })
}
