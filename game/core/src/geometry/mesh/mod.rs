//! Exact casts against a triangle mesh, through parry's BVH.

mod simd;
#[cfg(test)]
mod tests;
mod thin;
mod triangle;

use super::{
    aabb_around, sweep_dop::SweepDop, Aabb, CapsuleSweep, CollisionWorld, NearestSurface, SweepHit,
    Vec3,
};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use std::cell::Cell;
use triangle::Triangle;

/// Triangles that stand still.
#[derive(Clone, Debug)]
pub struct TriangleMesh {
    /// Each leaf is the index of a triangle.
    bvh: Bvh,
    triangles: Vec<Triangle>,
    thin_size: f32,
    /// Each triangle is judged when a cast first touches it, since most never are.
    known_thin: Vec<Cell<Option<bool>>>,
    /// The triangle that stopped the last sweep. It often cuts the next one short too.
    last_hit: Option<u32>,
}

impl TriangleMesh {
    /// Leaves out triangles that have no area or are not finite. Nothing is thin at first.
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let triangles: Vec<Triangle> = triangles.into_iter().filter_map(Triangle::new).collect();
        let aabbs = triangles.iter().map(|it| aabb_around(&it.corners));
        Self {
            bvh: Bvh::from_iter(BvhBuildStrategy::Binned, aabbs.enumerate()),
            thin_size: 0.0,
            known_thin: vec![Cell::new(None); triangles.len()],
            triangles,
            last_hit: None,
        }
    }

    /// Posts and rails narrower than `size` metres are thin from now on.
    pub fn set_thin_size(&mut self, size: f32) {
        if self.thin_size != size {
            self.thin_size = size;
            self.known_thin.fill(Cell::new(None));
        }
    }

    /// The AABB of the whole mesh.
    pub fn aabb(&self) -> Aabb {
        self.bvh.root_aabb()
    }

    fn is_thin(&self, index: u32) -> bool {
        let known = &self.known_thin[index as usize];
        let triangle = &self.triangles[index as usize];
        let judge = || self.thin_size > 0.0 && thin::is_thin(self, triangle, self.thin_size);
        let is_thin = known.get().unwrap_or_else(judge);
        known.set(Some(is_thin));
        is_thin
    }

    /// The nearest surface among the thin triangles, or among the others.
    fn nearest_of_kind(&self, point: Vec3, within: f32, is_thin: bool) -> Option<NearestSurface> {
        let surface_of = |index: u32, best: f32| {
            let surface = self.triangles[index as usize].nearest(point);
            let counts = surface.distance < best && self.is_thin(index) == is_thin;
            counts.then_some((surface.distance, surface))
        };
        let (_, (_, surface)) = self.bvh.find_best(
            within,
            |node, _| distance_to(&node.aabb(), point),
            surface_of,
        )?;
        Some(surface)
    }

    /// The triangles whose AABBs come within a distance of `point`.
    fn triangles_near(&self, point: Vec3, within: f32) -> impl Iterator<Item = &Triangle> {
        self.bvh
            .leaves(move |node| distance_to(&node.aabb(), point) <= within)
            .map(|index| &self.triangles[index as usize])
    }
}

impl CollisionWorld for TriangleMesh {
    fn sweep(&mut self, sweep: &CapsuleSweep) -> Option<SweepHit> {
        let dop = SweepDop::new(sweep);
        let hit_before = |index: u32, limit: f32| {
            let triangle = &self.triangles[index as usize];
            dop.enters_triangle(&triangle.corners, limit)?;
            let hit = triangle.sweep(sweep, limit)?;
            (!self.is_thin(index)).then_some((hit.fraction, hit))
        };
        let repeated = self.last_hit.and_then(|index| hit_before(index, 1.0));
        let earlier = self.bvh.find_best(
            repeated.map_or(1.0, |(fraction, _)| fraction),
            |node, limit| dop.enters_aabb(&node.aabb(), limit).unwrap_or(f32::MAX),
            hit_before,
        );
        let Some((index, (_, hit))) = earlier else {
            return repeated.map(|(_, hit)| hit);
        };
        self.last_hit = Some(index);
        Some(hit)
    }

    fn nearest(&mut self, point: Vec3, within: f32) -> Option<NearestSurface> {
        self.nearest_of_kind(point, within, false)
    }

    fn touches_thin(&mut self, point: Vec3, within: f32) -> bool {
        self.nearest_of_kind(point, within, true).is_some()
    }
}

#[inline]
fn distance_to(aabb: &Aabb, point: Vec3) -> f32 {
    let point = parry3d::math::Vector::from(point);
    point.distance(point.max(aabb.mins).min(aabb.maxs))
}
