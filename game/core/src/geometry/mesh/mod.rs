//! Exact casts against a triangle mesh, through parry's BVH.

mod builder;
mod simd;
#[cfg(test)]
mod tests;
mod thin;
mod triangle;

pub use builder::MeshBuilder;

use super::{
    aabb_around, sweep_dop::SweepDop, Aabb, CapsuleSweep, CollisionWorld, NearestSurface, SweepHit,
    Vec3,
};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use std::cell::Cell;
use triangle::Triangle;

/// Judging whether a triangle is thin takes about as long as testing this many.
const TESTS_TO_JUDGE: usize = 15;

/// About 100,000 triangles. A smaller level is cheap enough without a limit on tests.
const MAX_EXACT_PARTS: usize = 160;

/// Triangles that stand still. A [`MeshBuilder`] makes one.
#[derive(Debug)]
pub struct TriangleMesh {
    /// Each leaf is the index of a part.
    bvh: Bvh,
    parts: Vec<MeshPart>,
    thin_size: f32,
    /// The triangle that stopped the last sweep. It often cuts the next one short too.
    last_hit: Option<TriangleId>,
    /// How many more triangles may be tested before capsules are swept only roughly.
    tests_left: Cell<usize>,
}

/// Triangles that are near to each other.
#[derive(Debug)]
struct MeshPart {
    /// Each leaf is the index of a triangle.
    bvh: Bvh,
    triangles: Vec<Triangle>,
    /// For each triangle, the thin size that it was last judged by, and whether it was thin. It is
    /// judged when a cast first touches it, since most never are.
    verdicts: Vec<Cell<(f32, bool)>>,
}

#[derive(Clone, Copy, Debug)]
struct TriangleId {
    part: usize,
    index: usize,
}

impl MeshPart {
    /// `None` if no triangle has an area.
    fn new(corners: &[[Vec3; 3]]) -> Option<Self> {
        let mut triangles = Vec::with_capacity(corners.len());
        triangles.extend(corners.iter().copied().filter_map(Triangle::new));
        let aabbs = triangles.iter().map(|it| aabb_around(&it.corners));
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, aabbs.enumerate());
        (!triangles.is_empty()).then(|| Self {
            bvh,
            verdicts: vec![Cell::new((0.0, false)); triangles.len()],
            triangles,
        })
    }
}

impl TriangleMesh {
    fn of_parts(parts: Vec<MeshPart>) -> Self {
        let aabbs = parts.iter().map(|part| part.bvh.root_aabb());
        Self {
            bvh: Bvh::from_iter(BvhBuildStrategy::Binned, aabbs.enumerate()),
            parts,
            thin_size: 0.0,
            last_hit: None,
            tests_left: Cell::new(usize::MAX),
        }
    }

    /// Posts and rails narrower than `size` metres are thin from now on. At first nothing is.
    pub fn set_thin_size(&mut self, size: f32) {
        self.thin_size = size;
    }

    /// Once sweeps have tested this many more triangles, two rays stand in for each capsule. That
    /// bounds the time spent where triangles are far smaller than the capsule. Spheres stay exact,
    /// and so does every cast against a mesh of an ordinary size.
    pub fn limit_tests(&mut self, count: usize) {
        if self.parts.len() > MAX_EXACT_PARTS {
            self.tests_left.set(count);
        }
    }

    /// The AABB of the whole mesh.
    pub fn aabb(&self) -> Aabb {
        self.bvh.root_aabb()
    }

    fn triangle(&self, id: TriangleId) -> &Triangle {
        &self.parts[id.part].triangles[id.index]
    }

    fn count_tests(&self, count: usize) {
        self.tests_left
            .set(self.tests_left.get().saturating_sub(count));
    }

    fn is_thin(&self, id: TriangleId) -> bool {
        let size = self.thin_size;
        let verdict = &self.parts[id.part].verdicts[id.index];
        let (judged_size, was_thin) = verdict.get();
        if judged_size == size {
            return was_thin;
        }
        self.count_tests(TESTS_TO_JUDGE);
        let is_thin = size > 0.0 && thin::is_thin(self, self.triangle(id), size);
        verdict.set((size, is_thin));
        is_thin
    }

    /// The triangle of the least cost below `limit`, and what `of_triangle` found for it. Both
    /// functions are given the least cost so far.
    fn find_best<T: Copy>(
        &self,
        limit: f32,
        of_aabb: impl Fn(&Aabb, f32) -> f32,
        of_triangle: impl Fn(TriangleId, f32) -> Option<(f32, T)>,
    ) -> Option<(TriangleId, T)> {
        let of_node = |node: &BvhNode, limit: f32| of_aabb(&node.aabb(), limit);
        let of_part = |part: u32, limit: f32| {
            let part = part as usize;
            let id = |index: u32| TriangleId {
                part,
                index: index as usize,
            };
            let of_leaf = |index: u32, limit: f32| of_triangle(id(index), limit);
            let (index, (cost, found)) = self.parts[part].bvh.find_best(limit, of_node, of_leaf)?;
            Some((cost, (id(index), found)))
        };
        let (_, (_, best)) = self.bvh.find_best(limit, of_node, of_part)?;
        Some(best)
    }

    /// The nearest surface among the thin triangles, or among the others.
    fn nearest_of_kind(&self, point: Vec3, within: f32, is_thin: bool) -> Option<NearestSurface> {
        let surface_of = |id: TriangleId, best: f32| {
            let surface = self.triangle(id).nearest(point);
            let counts = surface.distance < best && self.is_thin(id) == is_thin;
            counts.then_some((surface.distance, surface))
        };
        let (_, surface) =
            self.find_best(within, |aabb, _| distance_to(aabb, point), surface_of)?;
        Some(surface)
    }

    /// The first hit among the triangles that `counts` accepts.
    fn first_hit(
        &self,
        sweep: &CapsuleSweep,
        counts: impl Fn(TriangleId) -> bool,
    ) -> Option<(TriangleId, SweepHit)> {
        let dop = SweepDop::new(sweep);
        let hit_before = |id: TriangleId, limit: f32| {
            let triangle = self.triangle(id);
            dop.enters_triangle(&triangle.corners, limit)?;
            self.count_tests(1);
            let hit = triangle.sweep(sweep, limit)?;
            counts(id).then_some((hit.fraction, hit))
        };
        let repeated = self
            .last_hit
            .and_then(|id| Some((id, hit_before(id, 1.0)?.1)));
        let earlier = self.find_best(
            repeated.map_or(1.0, |(_, hit)| hit.fraction),
            |aabb, limit| dop.enters_aabb(aabb, limit).unwrap_or(f32::MAX),
            hit_before,
        );
        earlier.or(repeated)
    }

    /// A ray along the track of each end, taken back by the radius.
    fn sweep_roughly(&mut self, sweep: &CapsuleSweep) -> Option<SweepHit> {
        let hit_of = |end: usize| {
            let travel = sweep.to[end] - sweep.from[end];
            let length = travel.norm();
            let ahead = travel.try_normalize(1e-6)?;
            let tip = sweep.to[end] + ahead * sweep.radius;
            let hit = self.sweep(&CapsuleSweep::sphere(sweep.from[end], tip, 0.0))?;
            let early = sweep.radius / hit.normal.dot(&ahead).abs().max(0.5);
            let fraction = (hit.fraction * (length + sweep.radius) - early).max(0.0) / length;
            Some(SweepHit { fraction, ..hit })
        };
        (0..2)
            .filter_map(hit_of)
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// The triangles whose AABBs pass `test`, which an AABB round any that does must pass too.
    fn triangles_where(
        &self,
        test: impl Fn(&Aabb) -> bool + Copy,
    ) -> impl Iterator<Item = &Triangle> {
        let is_near = move |node: &BvhNode| test(&node.aabb());
        self.bvh.leaves(is_near).flat_map(move |part| {
            let part = &self.parts[part as usize];
            let indices = part.bvh.leaves(is_near);
            indices.map(|index| &part.triangles[index as usize])
        })
    }
}

impl CollisionWorld for TriangleMesh {
    fn sweep(&mut self, sweep: &CapsuleSweep) -> Option<SweepHit> {
        if self.tests_left.get() == 0 && !sweep.is_sphere() {
            return self.sweep_roughly(sweep);
        }
        // Judging thinness is slow and most things are thick, so at first only the winner is judged.
        let mut first = self.first_hit(sweep, |_| true)?;
        if self.is_thin(first.0) {
            first = self.first_hit(sweep, |id| !self.is_thin(id))?;
        }
        self.last_hit = Some(first.0);
        Some(first.1)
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
