//! A bounding-volume tree over triangles.

use super::triangle::Triangle;
use crate::camera::{bounds::Bounds, vector::Vec3};
use std::ops::ControlFlow;

const LEAF_SIZE: usize = 4;
const MOST_DEPTH: usize = 48;
const BINS: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Branch {
    bounds: Bounds,
    /// The first of a leaf's triangles, or the first of two children.
    first: u32,
    /// The number of triangles; 0 if it has children.
    count: u32,
}

/// What a walk through the tree looks for. It may narrow its interest as it goes.
pub(super) trait TreeQuery {
    fn may_touch(&self, bounds: &Bounds) -> bool;
    fn visit(&mut self, index: usize, triangle: &Triangle) -> ControlFlow<()>;
}

#[derive(Clone, Debug)]
pub(super) struct TriangleTree {
    branches: Vec<Branch>,
    pub triangles: Vec<Triangle>,
}

impl TriangleTree {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let bounded = |(index, it): (usize, &Triangle)| (Bounds::around(&it.corners, 0.0), index);
        let mut items: Vec<_> = triangles.iter().enumerate().map(bounded).collect();
        let leaf = |items: &[(Bounds, usize)], first: usize| Branch {
            bounds: (items.iter()).fold(Bounds::EMPTY, |all, item| all.union(&item.0)),
            first: first as u32,
            count: items.len() as u32,
        };
        let mut branches = vec![leaf(&items, 0)];
        let mut unsplit = vec![(0, 1)];
        while let Some((index, depth)) = unsplit.pop() {
            let first = branches[index].first as usize;
            let own = &mut items[first..][..branches[index].count as usize];
            if own.len() <= LEAF_SIZE || depth == MOST_DEPTH {
                continue;
            }
            let (middle, child) = (split(own), branches.len());
            branches.push(leaf(&own[..middle], first));
            branches.push(leaf(&own[middle..], first + middle));
            (branches[index].first, branches[index].count) = (child as u32, 0);
            unsplit.extend([(child, depth + 1), (child + 1, depth + 1)]);
        }
        let triangles = items.iter().map(|item| triangles[item.1]).collect();
        Self {
            branches,
            triangles,
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.branches[0].bounds
    }

    /// Shows `query` the triangles that it may touch, roughly in order along `ahead`.
    pub fn walk(&self, ahead: Vec3, query: &mut impl TreeQuery) {
        let mut stack = [0u32; MOST_DEPTH + 1];
        let mut size = usize::from(!self.triangles.is_empty());
        while size > 0 {
            size -= 1;
            let branch = &self.branches[stack[size] as usize];
            if !query.may_touch(&branch.bounds) {
                continue;
            }
            let first = branch.first as usize;
            if branch.count == 0 {
                let apart = self.branches[first + 1].bounds.low - self.branches[first].bounds.low;
                let nearer = u32::from(apart.dot(&ahead) < 0.0);
                stack[size] = branch.first + 1 - nearer;
                stack[size + 1] = branch.first + nearer;
                size += 2;
            }
            for index in first..first + branch.count as usize {
                if query.visit(index, &self.triangles[index]).is_break() {
                    return;
                }
            }
        }
    }
}

/// Reorders `items` into the two groups with the least surface area for their counts, and returns
/// the size of the first. Levels mix huge triangles with tiny ones, which a median serves badly.
fn split(items: &mut [(Bounds, usize)]) -> usize {
    let centres = (items.iter()).fold(Bounds::EMPTY, |all, item| {
        all.union(&Bounds::around(&[item.0.centre()], 0.0))
    });
    let axis = centres.size().imax();
    let (low, scale) = (centres.low[axis], BINS as f32 / centres.size()[axis]);
    let bin_of = |bounds: &Bounds| (((bounds.centre()[axis] - low) * scale) as usize).min(BINS - 1);
    let mut bins = [(Bounds::EMPTY, 0); BINS];
    for (bounds, _) in items.iter() {
        let bin = &mut bins[bin_of(bounds)];
        *bin = (bin.0.union(bounds), bin.1 + 1);
    }
    let cost = |bins: &[(Bounds, usize)]| {
        let (bounds, count) = (bins.iter()).fold((Bounds::EMPTY, 0), |all, bin| {
            (all.0.union(&bin.0), all.1 + bin.1)
        });
        let size = bounds.size();
        (count > 0).then_some((size.x * size.y + size.y * size.z + size.z * size.x) * count as f32)
    };
    let best = (1..BINS)
        .filter_map(|cut| Some((cost(&bins[..cut])? + cost(&bins[cut..])?, cut)))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, cut)) = best else {
        return items.len() / 2;
    };
    let mut middle = 0;
    for index in 0..items.len() {
        if bin_of(&items[index].0) < cut {
            items.swap(index, middle);
            middle += 1;
        }
    }
    middle
}
