//! Tells a post or a rail from a wall, inside one mesh.
//!
//! A triangle is thin if a cut across it meets only a small outline with open space around it. So
//! neither a stair, nor a brick in a wall, nor a finely divided surface is thin.

use super::{
    boxes::{BoxHits, FourBoxes},
    tree::{TreeQuery, TriangleTree},
    triangle::Triangle,
};
use crate::camera::{bounds::Bounds, vector::Vec3};
use std::ops::ControlFlow;

/// How far from a triangle its cut is looked at, in thin sizes.
const OPEN_SPACE: f32 = 1.5;

pub(super) fn is_thin(tree: &TriangleTree, triangle: &Triangle, size: f32) -> bool {
    if has_thin_section(tree, triangle, size) {
        return true;
    }
    // Every cut across the end of a post runs along it, so an end is as thin as the sides.
    let is_short = |[start, end]: &[Vec3; 2]| (end - start).norm() < OPEN_SPACE * size;
    triangle.edges().iter().all(is_short)
        && any_near(tree, triangle.centre(), size, |side| {
            side.corners.iter().any(|it| triangle.corners.contains(it))
                && has_thin_section(tree, side, size)
        })
}

fn has_thin_section(tree: &TriangleTree, triangle: &Triangle, size: f32) -> bool {
    let (centre, radius) = (triangle.centre(), OPEN_SPACE * size);
    triangle.edges().into_iter().any(|[start, end]| {
        let along = (end - start).normalize();
        let across = along.cross(&triangle.normal);
        let flatten = |point: Vec3| {
            let away = point - centre;
            Vec3::new(
                away.dot(&across),
                away.dot(&triangle.normal),
                away.dot(&along),
            )
        };
        let mut outline = Bounds::EMPTY;
        let mut is_too_wide = |other: &Triangle| {
            let Some([a, b]) = cut(other.corners.map(flatten)) else {
                return false;
            };
            let share = (-a.dot(&(b - a)) / (b - a).norm_squared().max(1e-12)).clamp(0.0, 1.0);
            if a.lerp(&b, share).norm() > radius {
                return false;
            }
            outline = outline.union(&Bounds::around(&[a, b], 0.0));
            outline.size().max() >= size
        };
        !is_too_wide(triangle) && !any_near(tree, centre, radius, is_too_wide)
    })
}

/// Where a triangle crosses the plane z = 0.
fn cut([a, b, c]: [Vec3; 3]) -> Option<[Vec3; 2]> {
    let mut crossings = [[a, b], [b, c], [c, a]]
        .into_iter()
        .filter(|[start, end]| (start.z < 0.0) != (end.z < 0.0))
        .map(|[start, end]| start.lerp(&end, start.z / (start.z - end.z)));
    Some([crossings.next()?, crossings.next()?])
}

fn any_near(
    tree: &TriangleTree,
    point: Vec3,
    within: f32,
    passes: impl FnMut(&Triangle) -> bool,
) -> bool {
    let mut query = AnyWithin {
        point,
        within_squared: within * within,
        passes,
        found: false,
    };
    tree.walk(&mut query);
    query.found
}

struct AnyWithin<Test> {
    point: Vec3,
    within_squared: f32,
    passes: Test,
    found: bool,
}

impl<Test: FnMut(&Triangle) -> bool> TreeQuery for AnyWithin<Test> {
    fn may_touch(&self, boxes: &FourBoxes) -> BoxHits {
        boxes.near(self.point, self.within_squared)
    }

    fn reach(&self) -> f32 {
        self.within_squared
    }

    fn visit(&mut self, _: usize, triangle: &Triangle) -> ControlFlow<()> {
        self.found = (self.passes)(triangle);
        if self.found {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
