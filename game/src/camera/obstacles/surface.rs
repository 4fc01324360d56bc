//! Casts against one collider that is made of triangles, which only the engine holds.

use crate::scene::{cast_ray, cast_shape};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{Collider, InteractionGroups},
        graph::{physics::QueryFilter, Graph},
        node::Node,
    },
};
use motionkit_core::{
    camera::{NearestSurface, RodSweep, SweepHit},
    Pose,
};
use parry3d::shape::Ball;
use std::f32::consts::FRAC_PI_4;

#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub graph: &'a Graph,
    pub collider: Handle<Node>,
    pub groups: InteractionGroups,
    /// Terrain is felt with rays. The engine's shape cast skips its cells, all of them for a level
    /// cast, and tests thousands of triangles at the default resolution.
    pub is_terrain: bool,
}

impl Surface<'_> {
    pub fn sweep(&self, sweep: &RodSweep) -> Option<SweepHit> {
        if sweep.from[0] == sweep.from[1] {
            return self.sphere(sweep.from[0], sweep.to[0], sweep.radius);
        }
        self.rod(sweep)
    }

    pub fn nearest(&self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        let face = self.nearest_by_rays(point, within);
        if face.is_some() || self.is_terrain {
            return face;
        }
        // Rays miss edges and corners. An overlap test gives any one, so look again for a nearer.
        let mut nearest = self.overlap(point, within)?;
        for _ in 0..3 {
            match self.overlap(point, 0.9 * nearest.distance) {
                Some(nearer) => nearest = nearer,
                None => break,
            }
        }
        Some(nearest)
    }

    /// Tests a moving rod at instants close enough together to leave no gap.
    fn rod(&self, sweep: &RodSweep) -> Option<SweepHit> {
        const MOST_INSTANTS: f32 = 10.0;
        let moved = |end: usize| (sweep.to[end] - sweep.from[end]).norm();
        let instants = ((moved(0).max(moved(1)) - 1e-3) / (2.0 * sweep.radius)).ceil();
        let instants = instants.clamp(0.0, MOST_INSTANTS);
        let blocked = |fraction: f32| {
            let [near, far] = sweep.ends_at(fraction);
            if self.is_terrain && 0.0 < fraction && fraction < 1.0 {
                self.ray(near, far - Vector3::y() * sweep.radius).is_some()
            } else {
                self.sphere(near, far, sweep.radius).is_some()
            }
        };
        let step = 1.0 / instants.max(1.0);
        let mut fractions = (0..=instants as usize).map(|instant| instant as f32 * step);
        let mut fraction = fractions.find(|fraction| blocked(*fraction))?;
        if fraction > 0.0 {
            for share in [0.5, 0.25, 0.125] {
                if blocked(fraction - share * step) {
                    fraction -= share * step;
                }
            }
            fraction -= 0.0625 * step;
        }
        Some(SweepHit {
            fraction,
            normal: Vector3::zeros(),
        })
    }

    fn sphere(&self, from: Vector3<f32>, to: Vector3<f32>, radius: f32) -> Option<SweepHit> {
        let length = (to - from).norm().max(1e-6);
        let (distance, normal) = if radius <= 0.0 {
            self.ray(from, to)?
        } else if self.is_terrain {
            self.sphere_by_rays(from, to, radius)?
        } else {
            let (ball, start) = (Ball::new(radius), Pose::from(from));
            let is_own = |collider: &Collider| collider.handle() == self.collider;
            let hit = cast_shape(self.graph, &ball, &start, to - from, self.groups, is_own);
            // The sweep now and then slips through a large triangle; a ray does not.
            let behind = || {
                self.ray(from, to)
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
        from: Vector3<f32>,
        to: Vector3<f32>,
        radius: f32,
    ) -> Option<(f32, Vector3<f32>)> {
        let ahead = (to - from).try_normalize(1e-6)?;
        let side = ahead.cross(&Vector3::y()).try_normalize(1e-3);
        let side = side.unwrap_or(Vector3::x());
        let offsets = ring(side, ahead.cross(&side)).map(|way| way * radius);
        offsets
            .chain([Vector3::zeros()])
            .filter_map(|offset| {
                let (far, normal) = self.ray(from + offset, to + offset + ahead * radius)?;
                // The sphere touches the plane of this hit before the ray does.
                let early = (radius + normal.dot(&offset)) / (-normal.dot(&ahead)).max(1e-3);
                Some((far - early.min(2.0 * radius), normal))
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn nearest_by_rays(&self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        let up = Vector3::y();
        // From a little above, for feet that have sunk into the ground.
        let sunk = within * if self.is_terrain { 0.5 } else { 0.1 };
        let below = self.ray(point + up * sunk, point - up * 2.0 * within);
        let below = below.map(|(far, normal)| NearestSurface {
            distance: (far - sunk) * normal.y,
            normal,
        });
        if below.is_some_and(|ground| ground.distance < 0.0) {
            return below;
        }
        let ways = ring(Vector3::x(), Vector3::z()).chain([up]);
        let around = ways.filter_map(|way| {
            let (far, normal) = self.ray(point, point + way * 1.5 * within)?;
            Some(NearestSurface {
                distance: far * (-normal.dot(&way)).max(0.7),
                normal,
            })
        });
        let near = around.chain(below).filter(|it| it.distance < within);
        near.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Some triangle that is closer to `point` than `within`.
    fn overlap(&self, point: Vector3<f32>, within: f32) -> Option<NearestSurface> {
        if within < 1e-3 {
            return None;
        }
        let is_own = |handle: Handle<Node>, _: &Collider| handle == self.collider;
        let filter = QueryFilter {
            predicate: Some(&is_own),
            ..Default::default()
        };
        let (ball, pose, up) = (Ball::new(within), Pose::from(point), Vector3::y());
        let physics = &self.graph.physics;
        let (_, touch) = physics.cast_shape(self.graph, &ball, &pose, &up, 1e-4, true, filter)?;
        let height = touch.normal1.dot(&(point - touch.witness1.coords));
        let contact = NearestSurface {
            distance: height.abs(),
            normal: touch.normal1.into_inner() * height.signum(),
        };
        (contact.distance < within).then_some(contact)
    }

    /// The distance to the hit, and the normal that faces the ray.
    fn ray(&self, from: Vector3<f32>, to: Vector3<f32>) -> Option<(f32, Vector3<f32>)> {
        let is_own = |collider: &Collider| collider.handle() == self.collider;
        let hit = cast_ray(self.graph, from, to - from, self.groups, is_own)?;
        let normal = hit.normal.try_normalize(1e-6).unwrap_or(Vector3::y());
        Some((hit.distance, normal * -normal.dot(&(to - from)).signum()))
    }
}

/// Eight directions in the plane of two square unit vectors.
fn ring(first: Vector3<f32>, second: Vector3<f32>) -> impl Iterator<Item = Vector3<f32>> {
    (0..8).map(move |index| {
        let (sin, cos) = (index as f32 * FRAC_PI_4).sin_cos();
        first * cos + second * sin
    })
}
