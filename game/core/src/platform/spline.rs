//! Turns a centripetal Catmull-Rom segment into cubics whose parameter is distance.
//!
//! All the numerical work is done here, once. Following the curve at a constant speed is then a
//! search and one cubic.

use nalgebra::Vector3;

type PrecisePoint = Vector3<f64>;

/// A piece is split until its speed is right to within this share.
const SPEED_TOLERANCE: f64 = 2e-4;
/// The cosine of the most that a piece may turn: 4 degrees.
const STRAIGHT_ENOUGH: f64 = 0.9975;
const MIN_DEPTH: u32 = 2;
/// Ends the splitting at a cusp, where no piece is ever straight.
const MAX_DEPTH: u32 = 14;

/// A stretch of path, as a cubic in the share of its length travelled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// Metres from the start of the whole path.
    pub start: f64,
    pub length: f64,
    terms: [Vector3<f32>; 4],
}

impl Piece {
    pub fn straight(start: f64, from: Vector3<f32>, to: Vector3<f32>) -> Self {
        Self {
            start,
            length: (to.cast::<f64>() - from.cast()).norm(),
            terms: [from, to - from, Vector3::zeros(), Vector3::zeros()],
        }
    }

    pub fn point(&self, distance: f64) -> Vector3<f32> {
        let share = if self.length > 0.0 {
            ((distance - self.start) / self.length).clamp(0.0, 1.0) as f32
        } else {
            0.0
        };
        let [a, b, c, d] = self.terms;
        a + (b + (c + d * share) * share) * share
    }

    /// The unit directions at the start and at the end. `None` if it has no length.
    pub fn directions(&self) -> Option<[Vector3<f32>; 2]> {
        let [_, b, c, d] = self.terms;
        let end = b + c * 2.0 + d * 3.0;
        Some([b.try_normalize(1e-15)?, end.try_normalize(1e-15)?])
    }
}

/// A cubic in a parameter that runs from 0 to 1.
struct Cubic([PrecisePoint; 4]);

impl Cubic {
    fn hermite(
        from: PrecisePoint,
        leaving: PrecisePoint,
        to: PrecisePoint,
        arriving: PrecisePoint,
    ) -> Self {
        let chord = to - from;
        Self([
            from,
            leaving,
            chord * 3.0 - leaving * 2.0 - arriving,
            leaving + arriving - chord * 2.0,
        ])
    }

    fn point(&self, at: f64) -> PrecisePoint {
        let [a, b, c, d] = self.0;
        a + (b + (c + d * at) * at) * at
    }

    fn slope(&self, at: f64) -> PrecisePoint {
        let [_, b, c, d] = self.0;
        b + (c * 2.0 + d * (3.0 * at)) * at
    }

    /// The arc length, by three-point Gauss-Legendre quadrature.
    fn length(&self, from: f64, to: f64) -> f64 {
        let middle = (from + to) / 2.0;
        let half = (to - from) / 2.0;
        let reach = half * 0.6_f64.sqrt();
        let speed = |at: f64| self.slope(at).norm();
        half * (5.0 * speed(middle - reach) + 8.0 * speed(middle) + 5.0 * speed(middle + reach))
            / 9.0
    }

    /// Appends pieces for `from..to`, and moves `distance` on by their length.
    fn split(&self, from: f64, to: f64, depth: u32, distance: &mut f64, pieces: &mut Vec<Piece>) {
        // Taken just inside the range, since the slope at a cusp is zero.
        let inset = (to - from) * 1e-6;
        let direction = |at: f64| self.slope(at).try_normalize(0.0).unwrap_or_default();
        let leaving = direction(from + inset);
        let arriving = direction(to - inset);
        let length = self.length(from, to);
        let even = Self::hermite(
            self.point(from),
            leaving * length,
            self.point(to),
            arriving * length,
        );
        let is_even = |at: f64| (even.slope(at).norm() - length).abs() <= length * SPEED_TOLERANCE;
        let good = leaving.dot(&arriving) >= STRAIGHT_ENOUGH
            && [0.2, 0.5, 0.8].into_iter().all(is_even)
            && depth >= MIN_DEPTH;
        if good || depth == MAX_DEPTH {
            pieces.push(Piece {
                start: *distance,
                length,
                terms: even.0.map(|term| term.cast()),
            });
            *distance += length;
        } else {
            let middle = (from + to) / 2.0;
            self.split(from, middle, depth + 1, distance, pieces);
            self.split(middle, to, depth + 1, distance, pieces);
        }
    }
}

/// Appends the curve from `from` to `to`, which differ. `before` and `after` are the nearest
/// distinct points on either side, if there are any.
pub(super) fn append_curve(
    before: Option<Vector3<f32>>,
    [from, to]: [Vector3<f32>; 2],
    after: Option<Vector3<f32>>,
    distance: &mut f64,
    pieces: &mut Vec<Piece>,
) {
    let from: PrecisePoint = from.cast();
    let to: PrecisePoint = to.cast();
    let chord = to - from;
    let span = chord.norm().sqrt();
    let tangent = |neighbour: Option<PrecisePoint>| {
        neighbour.map_or(chord, |other| {
            let other_span = other.norm().sqrt();
            (chord * other_span + other * (span * span / other_span)) / (span + other_span)
        })
    };
    let leaving = tangent(before.map(|point| from - point.cast()));
    let arriving = tangent(after.map(|point| point.cast() - to));
    Cubic::hermite(from, leaving, to, arriving).split(0.0, 1.0, 0, distance, pieces);
}
