//! Builds a [`TriangleMesh`] a little at a time, so that no tick waits for a large one.
//!
//! parry builds a BVH in one call. So the triangles are first split, by where they are, into parts
//! that are small enough for such a call. No step reads or frees more than one block of them.

use super::{MeshPart, TriangleMesh};
use crate::geometry::{Aabb, Vec3};

/// The most triangles in a block, and in a part.
const BLOCK_SIZE: usize = 1024;
/// The work of putting one leaf in a BVH. Moving one triangle to its side of a split is 1.
const LEAF_WORK: usize = 60;

type Block = Vec<[Vec3; 3]>;

/// Takes all the triangles by [`Self::add`], and then makes their mesh by [`Self::advance`].
#[derive(Debug, Default)]
pub struct MeshBuilder {
    /// The triangles that are in no part yet.
    piles: Vec<Pile>,
    split: Option<Split>,
    parts: Vec<MeshPart>,
}

#[derive(Debug, Default)]
struct Pile {
    /// All but the last are full.
    blocks: Vec<Block>,
    /// The AABB of the triangles' centres.
    centres: Option<Aabb>,
}

/// A pile that is being dealt into two.
#[derive(Debug)]
struct Split {
    undealt: Vec<Block>,
    axis: usize,
    /// Triangles whose centres are below this go to the first side.
    middle: f32,
    sides: [Pile; 2],
}

impl MeshBuilder {
    /// Leaves out triangles that have no area or are not finite.
    pub fn add(&mut self, triangles: &[[Vec3; 3]]) {
        if self.piles.is_empty() {
            self.piles.push(Pile::default());
        }
        for corners in triangles.iter().filter(|it| centre(it).norm().is_finite()) {
            self.piles[0].push(*corners);
        }
    }

    /// Works until `budget` is spent, and returns the mesh if it is then complete. A budget of
    /// 100,000 takes about a millisecond.
    pub fn advance(&mut self, budget: &mut usize) -> Option<TriangleMesh> {
        let has_last_step_only = self.piles.is_empty() && self.split.is_none();
        while *budget > 0 {
            let Some(work) = self.step() else {
                // The BVH over the parts takes one call too, so a large one has a call to itself.
                let work = self.parts.len() * LEAF_WORK;
                let can_finish = has_last_step_only || work <= *budget;
                *budget = budget.saturating_sub(work);
                return can_finish.then(|| TriangleMesh::of_parts(std::mem::take(&mut self.parts)));
            };
            *budget = budget.saturating_sub(work);
        }
        None
    }

    /// Returns the work that it did, or `None` if every triangle is in a part.
    fn step(&mut self) -> Option<usize> {
        if let Some(mut split) = self.split.take() {
            let work = split.deal_block();
            if split.undealt.is_empty() {
                self.piles.extend(split.sides);
            } else {
                self.split = Some(split);
            }
            return Some(work);
        }
        let mut pile = self.piles.pop()?;
        if let Some((axis, middle)) = pile.dividing_plane() {
            self.split = Some(Split {
                undealt: pile.blocks,
                axis,
                middle,
                sides: Default::default(),
            });
            return Some(0);
        }
        let block = pile.blocks.pop().unwrap_or_default();
        if !pile.blocks.is_empty() {
            self.piles.push(pile);
        }
        self.parts.extend(MeshPart::new(&block));
        Some(block.len() * LEAF_WORK)
    }
}

impl Pile {
    fn push(&mut self, corners: [Vec3; 3]) {
        let centres = self.centres.get_or_insert_with(Aabb::new_invalid);
        centres.take_point(centre(&corners).into());
        match self.blocks.last_mut().filter(|it| it.len() < BLOCK_SIZE) {
            Some(block) => block.push(corners),
            None => self.blocks.push(vec![corners]),
        }
    }

    /// An axis, and a place on it with triangles on both sides. `None` if the pile is small enough
    /// for a part, or is all in one place.
    fn dividing_plane(&self) -> Option<(usize, f32)> {
        let centres = self.centres.filter(|_| self.blocks.len() > 1)?;
        let axis = centres.extents().max_position();
        let middle = centres.center()[axis];
        (middle > centres.mins[axis]).then_some((axis, middle))
    }
}

impl Split {
    /// Returns how many triangles it dealt.
    fn deal_block(&mut self) -> usize {
        let block = self.undealt.pop().unwrap_or_default();
        for corners in &block {
            let is_beyond = centre(corners)[self.axis] >= self.middle;
            self.sides[usize::from(is_beyond)].push(*corners);
        }
        block.len()
    }
}

fn centre([a, b, c]: &[Vec3; 3]) -> Vec3 {
    (a + b + c) / 3.0
}
