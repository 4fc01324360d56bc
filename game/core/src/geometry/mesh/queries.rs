//! A mesh as the solver's surroundings.

use super::{
    boxes::{BoxHits, FourBoxTest, FourBoxes},
    thin::is_thin,
    tree::{TreeQuery, TriangleTree},
    triangle::Triangle,
};
use crate::camera::{
    bounds::{Bounds, SweepBounds},
    surroundings::Surroundings,
    sweep::{NearestSurface, RodSweep, SweepHit},
    vector::Vec3,
};
use std::ops::ControlFlow;

/// Triangles that stand still. Its casts allocate nothing.
#[derive(Clone, Debug)]
pub struct TriangleMesh {
    tree: TriangleTree,
    thinness: Thinness,
    /// The triangle that stopped the last sweep. It often cuts the next one short too.
    last_hit: Option<usize>,
}

/// Each triangle is judged when a cast first touches it, since most never are.
#[derive(Clone, Debug)]
struct Thinness {
    size: f32,
    known: Vec<Option<bool>>,
}

impl Thinness {
    fn of(&mut self, tree: &TriangleTree, index: usize) -> bool {
        let size = self.size;
        size > 0.0
            && *self.known[index].get_or_insert_with(|| is_thin(tree, &tree.triangles[index], size))
    }
}

impl TriangleMesh {
    /// Leaves out triangles that have no area or are not finite. Nothing is thin at first.
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let tree = TriangleTree::new(triangles.into_iter().filter_map(Triangle::new).collect());
        let known = vec![None; tree.triangles.len()];
        Self {
            tree,
            thinness: Thinness { size: 0.0, known },
            last_hit: None,
        }
    }

    /// Posts and rails narrower than `size` metres are thin from now on.
    pub fn set_thin_size(&mut self, size: f32) {
        if std::mem::replace(&mut self.thinness.size, size) != size {
            self.thinness.known.fill(None);
        }
    }

    /// Around all of it.
    pub fn bounds(&self) -> Bounds {
        self.tree.bounds
    }

    fn nearest_of_kind(&mut self, point: Vec3, within: f32, thin: bool) -> Option<NearestSurface> {
        let (tree, thinness) = (&self.tree, &mut self.thinness);
        let mut query = NearestQuery {
            point,
            within,
            counts: |index| thinness.of(tree, index) == thin,
            found: None,
        };
        tree.walk(&mut query);
        query.found
    }
}

impl Surroundings for TriangleMesh {
    fn sweep(&mut self, sweep: &RodSweep) -> Option<SweepHit> {
        let (tree, thinness) = (&self.tree, &mut self.thinness);
        let bounds = SweepBounds::new(sweep);
        let mut query = SweepQuery {
            sweep,
            box_test: FourBoxTest::new(&bounds),
            bounds,
            counts: |index| !thinness.of(tree, index),
            found: None,
        };
        let first = self.last_hit.map(|it| query.visit(it, &tree.triangles[it]));
        if first.is_none_or(|flow| flow.is_continue()) {
            tree.walk(&mut query);
        }
        self.last_hit = query.found.map(|found| found.0).or(self.last_hit);
        query.found.map(|found| found.1)
    }

    fn nearest(&mut self, point: Vec3, within: f32) -> Option<NearestSurface> {
        self.nearest_of_kind(point, within, false)
    }

    fn touches_thin(&mut self, point: Vec3, within: f32) -> bool {
        self.nearest_of_kind(point, within, true).is_some()
    }
}

struct SweepQuery<'a, Filter> {
    sweep: &'a RodSweep,
    bounds: SweepBounds,
    box_test: FourBoxTest,
    counts: Filter,
    /// With the triangle.
    found: Option<(usize, SweepHit)>,
}

impl<Filter: FnMut(usize) -> bool> TreeQuery for SweepQuery<'_, Filter> {
    #[inline]
    fn may_touch(&self, boxes: &FourBoxes) -> BoxHits {
        self.box_test.hits(boxes)
    }

    fn reach(&self) -> f32 {
        self.bounds.reach()
    }

    fn visit(&mut self, index: usize, triangle: &Triangle) -> ControlFlow<()> {
        let is_known = self.found.is_some_and(|found| found.0 == index);
        if !is_known && self.bounds.may_touch_triangle(&triangle.corners) {
            let limit = self.found.map_or(1.0, |found| found.1.fraction);
            let hit = triangle.sweep(self.sweep, limit);
            if let Some(hit) = hit.filter(|_| (self.counts)(index)) {
                self.found = Some((index, hit));
                if hit.fraction <= 0.0 {
                    return ControlFlow::Break(());
                }
                self.bounds.shorten(self.sweep, hit.fraction);
                self.box_test.follow(&self.bounds);
            }
        }
        ControlFlow::Continue(())
    }
}

struct NearestQuery<Filter> {
    point: Vec3,
    within: f32,
    counts: Filter,
    found: Option<NearestSurface>,
}

impl<Filter: FnMut(usize) -> bool> TreeQuery for NearestQuery<Filter> {
    fn may_touch(&self, boxes: &FourBoxes) -> BoxHits {
        boxes.near(self.point, self.reach())
    }

    fn reach(&self) -> f32 {
        self.within * self.within
    }

    fn visit(&mut self, index: usize, triangle: &Triangle) -> ControlFlow<()> {
        let surface = triangle.nearest(self.point);
        if surface.distance < self.within && (self.counts)(index) {
            (self.found, self.within) = (Some(surface), surface.distance);
        }
        ControlFlow::Continue(())
    }
}
