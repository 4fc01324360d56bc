//! Exact distances and casts against one triangle, which has two sides and no inside.

use super::simd::Vec3x4;
use crate::geometry::{CapsuleSweep, NearestSurface, SweepHit, Vec3};
use wide::{f32x4, CmpGt, CmpLe};

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    planes: Planes,
}

/// A plane through each edge, facing away from the triangle, and then the plane of the face.
#[derive(Clone, Copy, Debug)]
struct Planes {
    normals: Vec3x4,
    points: Vec3x4,
}

/// The lane mask of the three edge planes.
const EDGE_PLANES: i32 = 0b111;
/// Turns heights above the four planes into the height below the last.
const BACK_FACE: f32x4 = f32x4::new([0.0, 0.0, 0.0, -1.0]);

impl Planes {
    #[inline]
    fn heights(&self, point: Vec3) -> f32x4 {
        self.normals.dot(&(Vec3x4::splat(point) - self.points))
    }
}

impl Triangle {
    /// `None` if the triangle has no area, or is not finite.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let normal = (b - a).cross(&(c - a));
        let size = normal.norm();
        let normal = (size > 1e-10 && size.is_finite()).then(|| normal / size)?;
        let outwards = |edge: Vec3| edge.cross(&normal).normalize();
        let planes = Planes {
            normals: Vec3x4::new([outwards(b - a), outwards(c - b), outwards(a - c), normal]),
            points: Vec3x4::new([a, b, c, a]),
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

    /// The first contact before the fraction `limit`.
    pub fn sweep(&self, sweep: &CapsuleSweep, limit: f32) -> Option<SweepHit> {
        let start = self.earliest_touch(sweep, limit)?;
        if !sweep.is_sphere() {
            sweep.against_convex([start, limit], |ends| self.nearest_to_segment(ends))
        } else if sweep.radius > 0.0 {
            sweep.against_convex([start, limit], |[point, _]| (point, self.nearest(point)))
        } else {
            let first = self.height(sweep.from[0]);
            let last = self.height(sweep.to[0]);
            let fraction = first / (first - last);
            let normal = self.normal * first.signum();
            ((0.0..limit).contains(&fraction) && self.is_over(sweep.ends_at(fraction)[0]))
                .then_some(SweepHit { fraction, normal })
        }
    }

    /// The fraction at which the capsule has reached all five planes that box the triangle in.
    /// `None` if it is never within them all at once, as for most triangles that are tried.
    fn earliest_touch(&self, sweep: &CapsuleSweep, limit: f32) -> Option<f32> {
        // A millimetre to spare leaves the last step, and the normal, to the exact test.
        let margin = f32x4::splat(sweep.radius + 1e-3);
        let points = [sweep.from[0], sweep.from[1], sweep.to[0], sweep.to[1]];
        let above = points.map(|point| self.planes.heights(point));
        let (enters, leaves) = within_planes(above.map(|heights| heights - margin))?;
        // The fifth plane is the face again, from behind.
        let (enters_back, leaves_back) =
            within_planes(above.map(|heights| heights * BACK_FACE - margin))?;
        let enters = enters.fast_max(enters_back).to_array();
        let leaves = leaves.fast_min(leaves_back).to_array();
        let enters = enters.into_iter().fold(0.0, f32::max);
        (enters < leaves.into_iter().fold(limit, f32::min)).then_some(enters)
    }

    pub fn nearest(&self, point: Vec3) -> NearestSurface {
        if self.is_over(point) {
            return self.face(point);
        }
        let mut shortest = Vec3::new(f32::MAX, 0.0, 0.0);
        for [start, end] in self.edges() {
            let along = end - start;
            let away = point - start;
            let away = away - along * (away.dot(&along) / along.dot(&along)).clamp(0.0, 1.0);
            if away.dot(&away) < shortest.dot(&shortest) {
                shortest = away;
            }
        }
        self.surface(shortest)
    }

    fn nearest_to_segment(&self, [near, far]: [Vec3; 2]) -> (Vec3, NearestSurface) {
        let first = self.height(near);
        let last = self.height(far);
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
        let (mut point, mut shortest) = self.nearest_edge_to_segment([near, far]);
        // A segment that crosses the plane beside the triangle may still end just over its face.
        for (end, height) in [(near, first), (far, last)] {
            if height * height < shortest.dot(&shortest) && self.is_over(end) {
                point = end;
                shortest = self.normal * height;
            }
        }
        (point, self.surface(shortest))
    }

    /// The point of a segment that is nearest to an edge, and the vector to that point from the
    /// edge.
    fn nearest_edge_to_segment(&self, [near, far]: [Vec3; 2]) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners;
        let starts = Vec3x4::new([a, b, c, c]);
        let segment = Vec3x4::splat(far - near);
        let edges = Vec3x4::new([b, c, a, a]) - starts;
        let apart = Vec3x4::splat(near) - starts;
        let tiny = f32x4::splat(1e-12);
        let segment_square = segment.dot(&segment).fast_max(tiny);
        let edge_square = edges.dot(&edges);
        let both = segment.dot(&edges);
        let segment_apart = segment.dot(&apart);
        let edge_apart = edges.dot(&apart);
        let skew = (segment_square * edge_square - both * both).fast_max(tiny);
        let clamped = |fraction: f32x4| fraction.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        let on_segment = clamped((both * edge_apart - segment_apart * edge_square) / skew);
        let on_edge = clamped((both * on_segment + edge_apart) / edge_square);
        let on_segment = clamped((both * on_edge - segment_apart) / segment_square);
        let away = apart - (edges * on_edge - segment * on_segment);
        let squares = away.dot(&away).to_array();
        let edge = if squares[1] < squares[0] { 1 } else { 0 };
        let edge = if squares[2] < squares[edge] { 2 } else { edge };
        (
            near + (far - near) * on_segment.to_array()[edge],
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

/// For each of four planes, the fractions between which some of the capsule is behind it. `None` if
/// it never is, for one of them. The heights are those of the ends as they start, and as they
/// finish.
#[inline]
fn within_planes([a, b, c, d]: [f32x4; 4]) -> Option<(f32x4, f32x4)> {
    let is_out = |height: f32x4| height.cmp_gt(f32x4::ZERO);
    let starts_out = is_out(a) & is_out(b);
    let ends_out = is_out(c) & is_out(d);
    if (starts_out & ends_out).any() {
        return None;
    }
    let first = a / (a - c);
    let second = b / (b - d);
    let enters = (is_out(c).blend(f32x4::ONE, first)).fast_min(is_out(d).blend(f32x4::ONE, second));
    let leaves =
        (is_out(a).blend(f32x4::ZERO, first)).fast_max(is_out(b).blend(f32x4::ZERO, second));
    Some((
        starts_out.blend(enters, f32x4::ZERO),
        ends_out.blend(leaves, f32x4::ONE),
    ))
}
