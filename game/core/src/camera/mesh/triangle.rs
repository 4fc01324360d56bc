//! Exact distances and casts against one triangle, which has two sides and no inside.

use crate::camera::{
    sweep::{NearestSurface, RodSweep, SweepHit},
    vector::Vec3,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    /// For each edge, the unit vector that points away from the triangle within its plane.
    outwards: [Vec3; 3],
}

impl Triangle {
    /// `None` if it has no area, or is not finite.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let normal = (b - a).cross(&(c - a));
        let size = normal.norm();
        (size > 1e-10 && size.is_finite()).then(|| Self {
            corners,
            normal: normal / size,
            outwards: [b - a, c - b, a - c].map(|edge| edge.cross(&(normal / size)).normalize()),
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
        let (mut enters, mut leaves) = (0.0f32, limit);
        let mut clip = |way: Vec3, corner: Vec3| {
            // A millimetre to spare leaves the last step, and the normal, to the exact test.
            let plane = way.dot(&corner) + sweep.radius + 1e-3;
            let beyond = |point: &Vec3| way.dot(point) - plane;
            let (a, b) = (beyond(&sweep.from[0]), beyond(&sweep.from[1]));
            let (c, d) = (beyond(&sweep.to[0]), beyond(&sweep.to[1]));
            let (starts_out, ends_out) = ((a > 0.0) & (b > 0.0), (c > 0.0) & (d > 0.0));
            if starts_out && ends_out {
                return false;
            } else if starts_out {
                let crosses = |from: f32, to: f32| if to > 0.0 { 1.0 } else { from / (from - to) };
                enters = enters.max(crosses(a, c).min(crosses(b, d)));
            } else if ends_out {
                let crosses =
                    |from: f32, to: f32| if from > 0.0 { 0.0 } else { from / (from - to) };
                leaves = leaves.min(crosses(a, c).max(crosses(b, d)));
            }
            enters < leaves
        };
        let [a, b, c] = self.corners;
        let is_within = clip(self.normal, a)
            && clip(-self.normal, a)
            && clip(self.outwards[0], a)
            && clip(self.outwards[1], b)
            && clip(self.outwards[2], c);
        is_within.then_some(enters)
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
        let (mut point, mut least) = (near, Vec3::new(f32::MAX, 0.0, 0.0));
        for (edge, outwards) in self.edges().into_iter().zip(&self.outwards) {
            // An edge can be the nearest only to what is outside it.
            if outwards
                .dot(&(near - edge[0]))
                .max(outwards.dot(&(far - edge[0])))
                < 0.0
            {
                continue;
            }
            let [on_rod, on_edge] = nearest_points([near, far], edge);
            let away = on_rod - on_edge;
            if away.dot(&away) < least.dot(&least) {
                (point, least) = (on_rod, away);
            }
        }
        // A rod that crosses the plane beside the triangle may still end just over its face.
        for (end, height) in [(near, first), (far, last)] {
            if height * height < least.dot(&least) && self.is_over(end) {
                (point, least) = (end, self.normal * height);
            }
        }
        (point, self.surface(least))
    }

    #[inline]
    fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(&(point - self.corners[0]))
    }

    /// Whether `point` is straight above or below the face.
    #[inline]
    fn is_over(&self, point: Vec3) -> bool {
        let inside = |edge: usize| self.outwards[edge].dot(&(point - self.corners[edge])) <= 1e-5;
        inside(0) & inside(1) & inside(2)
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

/// The point of each segment that is nearest to the other. The second must have some length.
fn nearest_points([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> [Vec3; 2] {
    let (first, second, apart) = (b - a, d - c, a - c);
    let (first_square, second_square) = (first.dot(&first).max(1e-12), second.dot(&second));
    let (both, first_apart, second_apart) =
        (first.dot(&second), first.dot(&apart), second.dot(&apart));
    let skew = (first_square * second_square - both * both).max(1e-12);
    let share = ((both * second_apart - first_apart * second_square) / skew).clamp(0.0, 1.0);
    let other = ((both * share + second_apart) / second_square).clamp(0.0, 1.0);
    let share = ((both * other - first_apart) / first_square).clamp(0.0, 1.0);
    [a + first * share, c + second * other]
}
