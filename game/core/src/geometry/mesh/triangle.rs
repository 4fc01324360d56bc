//! Exact distances and casts against one triangle, which has two sides and no inside.

use super::four_vectors::FourVectors;
use crate::camera::{
    bounds::{greater, lesser},
    sweep::{NearestSurface, RodSweep, SweepHit},
    vector::Vec3,
};
use wide::{f32x4, CmpGt, CmpLe};

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    planes: Planes,
}

/// One through each edge that faces away from the triangle, and then the triangle's own.
#[derive(Clone, Copy, Debug)]
struct Planes {
    normals: FourVectors,
    points: FourVectors,
}

/// The bits of the first three.
const EDGE_PLANES: i32 = 0b111;
/// Turns heights above the four planes into the height below the last.
const BACK_FACE: f32x4 = f32x4::new([0.0, 0.0, 0.0, -1.0]);

impl Planes {
    #[inline]
    fn heights(&self, point: Vec3) -> f32x4 {
        self.normals.dot(&(FourVectors::splat(point) - self.points))
    }
}

impl Triangle {
    /// `None` if it has no area, or is not finite.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let normal = (b - a).cross(&(c - a));
        let size = normal.norm();
        let normal = (size > 1e-10 && size.is_finite()).then(|| normal / size)?;
        let outwards = |edge: Vec3| edge.cross(&normal).normalize();
        let planes = Planes {
            normals: FourVectors::new([outwards(b - a), outwards(c - b), outwards(a - c), normal]),
            points: FourVectors::new([a, b, c, a]),
        };
        Some(Self {
            corners,
            normal,
            planes,
        })
    }

    pub fn centre(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (a + b + c) / 3.0
    }

    pub fn edges(&self) -> [[Vec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// The first touch before the fraction `limit`.
    pub fn sweep(&self, sweep: &RodSweep, limit: f32) -> Option<SweepHit> {
        let start = self.earliest_touch(sweep, limit)?;
        if !sweep.is_sphere() {
            sweep.against_convex([start, limit], |ends| self.nearest_to_rod(ends))
        } else if sweep.radius > 0.0 {
            sweep.against_convex([start, limit], |[point, _]| (point, self.nearest(point)))
        } else {
            let (first, last) = (self.height(sweep.from[0]), self.height(sweep.to[0]));
            let (fraction, normal) = (first / (first - last), self.normal * first.signum());
            ((0.0..limit).contains(&fraction) && self.is_over(sweep.ends_at(fraction)[0]))
                .then_some(SweepHit { fraction, normal })
        }
    }

    /// When the rod has reached all five planes that box the triangle in. `None` if it is never
    /// within them all at once, as for most triangles that are tried.
    fn earliest_touch(&self, sweep: &RodSweep, limit: f32) -> Option<f32> {
        // A millimetre to spare leaves the last step, and the normal, to the exact test.
        let margin = f32x4::splat(sweep.radius + 1e-3);
        let points = [sweep.from[0], sweep.from[1], sweep.to[0], sweep.to[1]];
        let above = points.map(|point| self.planes.heights(point));
        let (enters, leaves) = within_planes(above.map(|heights| heights - margin))?;
        // The fifth is the face again, from behind.
        let (enters_back, leaves_back) =
            within_planes(above.map(|heights| heights * BACK_FACE - margin))?;
        let [enters, leaves] =
            [enters.fast_max(enters_back), leaves.fast_min(leaves_back)].map(f32x4::to_array);
        let enters = enters.into_iter().fold(0.0, greater);
        (enters < leaves.into_iter().fold(limit, lesser)).then_some(enters)
    }

    pub fn nearest(&self, point: Vec3) -> NearestSurface {
        if self.is_over(point) {
            return self.face(point);
        }
        let mut least = Vec3::new(f32::MAX, 0.0, 0.0);
        for [start, end] in self.edges() {
            let (along, away) = (end - start, point - start);
            let away = away - along * (away.dot(&along) / along.dot(&along)).clamp(0.0, 1.0);
            if away.dot(&away) < least.dot(&least) {
                least = away;
            }
        }
        self.surface(least)
    }

    fn nearest_to_rod(&self, [near, far]: [Vec3; 2]) -> (Vec3, NearestSurface) {
        let (first, last) = (self.height(near), self.height(far));
        if first * last < 0.0 {
            let crossing = near + (far - near) * (first / (first - last));
            if self.is_over(crossing) {
                return (crossing, self.surface(Vec3::zeros()));
            }
        }
        let lower = if first.abs() < last.abs() { near } else { far };
        if first * last >= 0.0 && self.is_over(lower) {
            return (lower, self.face(lower));
        }
        let (mut point, mut least) = self.nearest_edge_to_rod([near, far]);
        // A rod that crosses the plane beside the triangle may still end just over its face.
        for (end, height) in [(near, first), (far, last)] {
            if height * height < least.dot(&least) && self.is_over(end) {
                (point, least) = (end, self.normal * height);
            }
        }
        (point, self.surface(least))
    }

    /// The point of a rod that is nearest to an edge, and the way to it from there.
    fn nearest_edge_to_rod(&self, [near, far]: [Vec3; 2]) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners;
        let (starts, rod) = (
            FourVectors::new([a, b, c, c]),
            FourVectors::splat(far - near),
        );
        let edges = FourVectors::new([b, c, a, a]) - starts;
        let apart = FourVectors::splat(near) - starts;
        let least = f32x4::splat(1e-12);
        let (rod_square, edge_square) = (rod.dot(&rod).fast_max(least), edges.dot(&edges));
        let (both, rod_apart, edge_apart) = (rod.dot(&edges), rod.dot(&apart), edges.dot(&apart));
        let skew = (rod_square * edge_square - both * both).fast_max(least);
        let clamped = |share: f32x4| share.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        let on_rod = clamped((both * edge_apart - rod_apart * edge_square) / skew);
        let on_edge = clamped((both * on_rod + edge_apart) / edge_square);
        let on_rod = clamped((both * on_edge - rod_apart) / rod_square);
        let away = apart - (edges * on_edge - rod * on_rod);
        let squares = away.dot(&away).to_array();
        let edge = usize::from(squares[1] < squares[0]);
        let edge = if squares[2] < squares[edge] { 2 } else { edge };
        (
            near + (far - near) * on_rod.to_array()[edge],
            away.get(edge),
        )
    }

    #[inline]
    fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(&(point - self.corners[0]))
    }

    /// Whether `point` is straight above or below the face.
    #[inline]
    fn is_over(&self, point: Vec3) -> bool {
        let is_inside = self.planes.heights(point).cmp_le(f32x4::splat(1e-5));
        is_inside.move_mask() & EDGE_PLANES == EDGE_PLANES
    }

    fn face(&self, point: Vec3) -> NearestSurface {
        let height = self.height(point);
        NearestSurface {
            distance: height.abs(),
            normal: self.normal * height.signum(),
        }
    }

    fn surface(&self, away: Vec3) -> NearestSurface {
        let distance = away.dot(&away).sqrt();
        let normal = if distance > 1e-7 {
            away / distance
        } else {
            self.normal
        };
        NearestSurface { distance, normal }
    }
}

/// For each of four planes, the fractions between which some of the rod is behind it. `None` if it
/// never is, for one of them. The heights are those of the ends as they start, and as they finish.
#[inline]
fn within_planes([a, b, c, d]: [f32x4; 4]) -> Option<(f32x4, f32x4)> {
    let is_out = |height: f32x4| height.cmp_gt(f32x4::ZERO);
    let (starts_out, ends_out) = (is_out(a) & is_out(b), is_out(c) & is_out(d));
    if (starts_out & ends_out).any() {
        return None;
    }
    let (first, second) = (a / (a - c), b / (b - d));
    let enters = (is_out(c).blend(f32x4::ONE, first)).fast_min(is_out(d).blend(f32x4::ONE, second));
    let leaves =
        (is_out(a).blend(f32x4::ZERO, first)).fast_max(is_out(b).blend(f32x4::ZERO, second));
    Some((
        starts_out.blend(enters, f32x4::ZERO),
        ends_out.blend(leaves, f32x4::ONE),
    ))
}
