//! A bounding-volume tree over triangles, with four children to a branch.

use super::{
    boxes::{BoxHits, FourBoxes},
    triangle::Triangle,
};
use crate::camera::bounds::Bounds;
use std::ops::{ControlFlow, Range};

const LEAF_SIZE: usize = 4;
const MOST_DEPTH: usize = 32;
const BINS: usize = 8;

/// A triangle's box, and its index.
type Boxed = (Bounds, usize);

#[derive(Clone, Copy, Debug)]
struct Branch {
    boxes: FourBoxes,
    children: [Child; 4],
}

#[derive(Clone, Copy, Debug, Default)]
struct Child {
    /// A branch, or the first of a leaf's triangles.
    first: u32,
    /// The number of triangles; 0 for a branch.
    count: u32,
}

/// What a walk through the tree looks for. It may narrow its interest as it goes.
pub(super) trait TreeQuery {
    fn may_touch(&self, boxes: &FourBoxes) -> BoxHits;
    /// A box that begins beyond this distance is of no more interest.
    fn reach(&self) -> f32;
    fn visit(&mut self, index: usize, triangle: &Triangle) -> ControlFlow<()>;
}

#[derive(Clone, Debug)]
pub(super) struct TriangleTree {
    /// The root is last.
    branches: Vec<Branch>,
    pub bounds: Bounds,
    pub triangles: Vec<Triangle>,
}

impl TriangleTree {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let boxed = |(index, it): (usize, &Triangle)| (Bounds::around(&it.corners, 0.0), index);
        let mut items: Vec<Boxed> = triangles.iter().enumerate().map(boxed).collect();
        let (mut branches, bounds) = (Vec::new(), bounds_of(&items));
        if !items.is_empty() {
            add_branch(&mut branches, &mut items, (0..triangles.len(), bounds), 1);
        }
        Self {
            branches,
            bounds,
            triangles: items.iter().map(|item| triangles[item.1]).collect(),
        }
    }

    /// Shows `query` the triangles that it may touch, roughly the nearest first.
    pub fn walk(&self, query: &mut impl TreeQuery) {
        if let Some(root) = self.branches.last() {
            let _ = self.walk_from(root, query);
        }
    }

    fn walk_from(&self, branch: &Branch, query: &mut impl TreeQuery) -> ControlFlow<()> {
        let BoxHits {
            mut mask,
            distances,
        } = query.may_touch(&branch.boxes);
        while mask != 0 {
            let mut nearest = mask.trailing_zeros() as usize % 4;
            for other in 1..4 {
                if (mask >> other & 1 == 1) & (distances[other] < distances[nearest]) {
                    nearest = other;
                }
            }
            if distances[nearest] > query.reach() {
                break;
            }
            mask &= !(1 << nearest);
            let Child { first, count } = branch.children[nearest];
            if count == 0 {
                self.walk_from(&self.branches[first as usize], query)?;
            }
            for index in first as usize..(first + count) as usize {
                query.visit(index, &self.triangles[index])?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Adds a branch over `whole`, after all those below it, and returns its index.
fn add_branch(
    branches: &mut Vec<Branch>,
    items: &mut [Boxed],
    whole: (Range<usize>, Bounds),
    depth: usize,
) -> u32 {
    let mut groups = vec![whole];
    while groups.len() < 4 {
        let large = (0..groups.len()).filter(|&it| groups[it].0.len() > LEAF_SIZE);
        let widest = large.max_by(|&a, &b| area(&groups[a].1).total_cmp(&area(&groups[b].1)));
        let Some((range, _)) = widest.map(|it| groups.swap_remove(it)) else {
            break;
        };
        let middle = range.start + split(&mut items[range.clone()]);
        for half in [range.start..middle, middle..range.end] {
            groups.push((half.clone(), bounds_of(&items[half])));
        }
    }
    let boxes: Vec<Bounds> = groups.iter().map(|group| group.1).collect();
    let mut children = [Child::default(); 4];
    for (child, group) in children.iter_mut().zip(groups) {
        if group.0.len() <= LEAF_SIZE || depth == MOST_DEPTH {
            (child.first, child.count) = (group.0.start as u32, group.0.len() as u32);
        } else {
            child.first = add_branch(branches, items, group, depth + 1);
        }
    }
    let boxes = FourBoxes::new(&boxes);
    branches.push(Branch { boxes, children });
    branches.len() as u32 - 1
}

fn bounds_of(items: &[Boxed]) -> Bounds {
    (items.iter()).fold(Bounds::EMPTY, |all, item| all.union(&item.0))
}

/// Half the surface area.
fn area(bounds: &Bounds) -> f32 {
    let size = bounds.size();
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// Reorders `items` into the two groups with the least surface area for their counts, and returns
/// the size of the first. Levels mix huge triangles with tiny ones, which a median serves badly.
fn split(items: &mut [Boxed]) -> usize {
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
        (count > 0).then_some(area(&bounds) * count as f32)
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
