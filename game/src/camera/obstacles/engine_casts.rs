//! Casts against one collider whose shape only the engine holds: terrain, a polyhedron, or a mesh
//! that has no copy, or none yet.

use crate::engine::{cast_ray, cast_shape};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        graph::{physics::QueryFilter, Graph},
        node::Node,
    },
};
use motionkit_core::{
    geometry::{CapsuleSweep, NearestSurface, SweepHit},
    Pose,
};
use parry3d::shape::Ball;
use std::f32::consts::FRAC_PI_4;

/// The most spheres by which a capsule is tested.
const MAX_SPHERES: f32 = 4.0;
/// Where the rays that stand in for a sphere lie, in eighths of a turn from its underside.
const ALL_ROUND: &[i8] = &[0, 1, -1, 2, -2, 3, -3, 4];
const FOUR_SIDES: &[i8] = &[0, 2, -2, 4];
const UNDERNEATH: &[i8] = &[0, 1, -1];

#[derive(Clone, Copy, Debug)]
pub(super) struct EngineCasts {
    collider: Handle<Node>,
    groups: InteractionGroups,
    is_terrain: bool,
    /// Terrain, and a mesh that is too large to copy in a tick, are tested with raycasts. The
    /// engine's shape cast tests thousands of their triangles. It also skips cells of terrain, all
    /// of them for a level cast.
    uses_rays: bool,
    /// How far the collider is from where the physics engine has it.
    pub unstepped_move: Vector3<f32>,
}

impl EngineCasts {
    pub fn new(collider: &Collider, groups: InteractionGroups, is_being_copied: bool) -> Self {
        let is_terrain = matches!(collider.shape(), ColliderShape::Heightfield(_));
        Self {
            collider: collider.handle(),
            groups,
            is_terrain,
            uses_rays: is_terrain || is_being_copied,
            unstepped_move: Vector3::zeros(),
        }
    }

    /// A capsule is tested as spheres along its length. The first is left out, since the rig's
    /// capsules lie end to end.
    pub fn sweep(&self, graph: &Graph, sweep: &CapsuleSweep) -> Option<SweepHit> {
        let CapsuleSweep {
            from, to, radius, ..
        } = *sweep;
        if sweep.is_sphere() {
            return self.sphere(graph, from[0], to[0], radius, ALL_ROUND);
        }
        let length = (from[1] - from[0]).norm().max((to[1] - to[0]).norm());
        let (max_count, sides) = match (self.is_terrain, self.uses_rays) {
            (true, _) => (1.0, UNDERNEATH),
            (false, true) => (MAX_SPHERES / 2.0, FOUR_SIDES),
            (false, false) => (MAX_SPHERES, ALL_ROUND),
        };
        let count = (length / (2.0 * radius)).ceil().clamp(1.0, max_count);
        let fractions = (1..=count as usize).map(|index| index as f32 / count);
        fractions
            .filter_map(|fraction| {
                let start = from[0].lerp(&from[1], fraction);
                let end = to[0].lerp(&to[1], fraction);
                self.sphere(graph, start, end, radius, sides)
            })
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    pub fn nearest(
        &self,
        graph: &Graph,
        point: Vector3<f32>,
        within: f32,
    ) -> Option<NearestSurface> {
        let face = self.nearest_by_rays(graph, point, within);
        if face.is_some() || self.uses_rays {
            return face;
        }
        // Rays miss edges and corners. An overlap test gives any one, so look again for a nearer.
        let mut nearest = self.overlap(graph, point, within)?;
        for _ in 0..3 {
            match self.overlap(graph, point, 0.9 * nearest.distance) {
                Some(nearer) => nearest = nearer,
                None => break,
            }
        }
        Some(nearest)
    }

    /// Where rays are used, one is cast along each of the sphere's `sides`.
    fn sphere(
        &self,
        graph: &Graph,
        from: Vector3<f32>,
        to: Vector3<f32>,
        radius: f32,
        sides: &[i8],
    ) -> Option<SweepHit> {
        let length = (to - from).norm().max(1e-6);
        let (distance, normal) = if radius <= 0.0 {
            self.ray(graph, from, to)?
        } else if self.uses_rays {
            self.sphere_by_rays(graph, from, to, radius, sides)?
        } else {
            let ball = Ball::new(radius);
            let start = Pose::from(from);
            let is_own = |collider: &Collider| collider.handle() == self.collider;
            let hit = cast_shape(graph, &ball, &start, to - from, self.groups, is_own);
            // The sweep now and then slips through a large triangle; a ray does not.
            let behind = || {
                self.ray(graph, from, to)
                    .map(|(far, normal)| (far - radius, normal))
            };
            hit.map(|hit| (hit.distance, hit.normal)).or_else(behind)?
        };
        (distance < length).then_some(SweepHit {
            fraction: distance.max(0.0) / length,
            normal,
        })
    }

    /// A ray along the sphere's axis and a ring of rays along its sides.
    fn sphere_by_rays(
        &self,
        graph: &Graph,
        from: Vector3<f32>,
        to: Vector3<f32>,
        radius: f32,
        sides: &[i8],
    ) -> Option<(f32, Vector3<f32>)> {
        let ahead = (to - from).try_normalize(1e-6)?;
        let side = ahead.cross(&Vector3::y()).try_normalize(1e-3);
        let side = side.unwrap_or(Vector3::x());
        let below = ahead.cross(&side);
        let offsets = sides
            .iter()
            .map(|eighths| around(below, side, *eighths) * radius);
        offsets
            .chain((sides == ALL_ROUND).then_some(Vector3::zeros()))
            .filter_map(|offset| {
                let (far, normal) = self.ray(graph, from + offset, to + offset + ahead * radius)?;
                // The sphere touches the plane of this hit before the ray does.
                let early = (radius + normal.dot(&offset)) / (-normal.dot(&ahead)).max(1e-3);
                Some((far - early.min(2.0 * radius), normal))
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn nearest_by_rays(
        &self,
        graph: &Graph,
        point: Vector3<f32>,
        within: f32,
    ) -> Option<NearestSurface> {
        let up = Vector3::y();
        // The ray starts a little above, for feet that have sunk into the ground.
        let sunk = within * if self.is_terrain { 0.5 } else { 0.1 };
        let below = self.ray(graph, point + up * sunk, point - up * 2.0 * within);
        let below = below.map(|(far, normal)| NearestSurface {
            distance: (far - sunk) * normal.y,
            normal,
        });
        if below.is_some_and(|ground| ground.distance < 0.0) {
            return below;
        }
        let level = ALL_ROUND
            .iter()
            .map(|eighths| around(Vector3::x(), Vector3::z(), *eighths));
        let directions = level.chain([up]);
        let beside = directions.filter_map(|direction| {
            let (far, normal) = self.ray(graph, point, point + direction * 1.5 * within)?;
            Some(NearestSurface {
                distance: far * (-normal.dot(&direction)).max(0.7),
                normal,
            })
        });
        let near = beside.chain(below).filter(|it| it.distance < within);
        near.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Some triangle that is closer to `point` than `within`.
    fn overlap(&self, graph: &Graph, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        if within < 1e-3 {
            return None;
        }
        let is_own = |handle: Handle<Node>, _: &Collider| handle == self.collider;
        let filter = QueryFilter {
            predicate: Some(&is_own),
            ..Default::default()
        };
        let ball = Ball::new(within);
        let pose = Pose::from(point);
        let up = Vector3::y();
        let physics = &graph.physics;
        let (_, touch) = physics.cast_shape(graph, &ball, &pose, &up, 1e-4, true, filter)?;
        let height = touch.normal1.dot(&(point - touch.witness1.coords));
        let contact = NearestSurface {
            distance: height.abs(),
            normal: touch.normal1.into_inner() * height.signum(),
        };
        (contact.distance < within).then_some(contact)
    }

    /// The distance to the hit, and the normal that faces the ray.
    fn ray(
        &self,
        graph: &Graph,
        from: Vector3<f32>,
        to: Vector3<f32>,
    ) -> Option<(f32, Vector3<f32>)> {
        let is_own = |collider: &Collider| collider.handle() == self.collider;
        let hit = cast_ray(graph, from, to - from, self.groups, is_own)?;
        let normal = hit.normal.try_normalize(1e-6).unwrap_or(Vector3::y());
        Some((hit.distance, normal * -normal.dot(&(to - from)).signum()))
    }
}

/// `first`, turned by eighths of a turn towards `second`. They are perpendicular unit vectors.
fn around(first: Vector3<f32>, second: Vector3<f32>, eighths: i8) -> Vector3<f32> {
    let (sin, cos) = (f32::from(eighths) * FRAC_PI_4).sin_cos();
    first * cos + second * sin
}
