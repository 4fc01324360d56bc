//! Finds what is under the body.

use super::{
    level,
    surroundings::{is_walkable, Obstacle, LOOK_AHEAD, SKIN, STEEPEST},
    tick::Tick,
    Vector,
};

/// Metres of air under a body that count as touching.
pub(super) const TOUCHING: f32 = 0.02;
/// Between these gaps, in metres, physics holds a body that rests on the ground.
pub(super) const RESTING: std::ops::Range<f32> = -0.003..0.0015;
/// A surface whose normal rises less than this is a wall, and holds nothing up.
pub(super) const SHEER: f32 = 0.02;
/// Normals that agree to this cosine differ only by rounding.
pub(super) const PARALLEL: f32 = 0.9999;
/// A sweep and a ray have found the same face if they agree to this cosine, and these metres.
const SAME_NORMAL: f32 = 0.995;
const SAME_GAP: f32 = 0.002;
/// Metres by which the point that a sweep touches may be out.
const POINT_ERROR: f32 = 0.03;
/// Metres beyond an edge at which its top is looked for: on a thin plank, and past a bevel.
const TOP_OFFSETS: [f32; 2] = [0.01, 0.08];

/// What the body would come down on. It may be too steep to stand on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub hit: Obstacle,
    /// It is the face under the body's centre, and no edge. Only then is the normal exact.
    pub is_face: bool,
    /// There is no ground to step down to under the body's centre.
    pub overhangs: bool,
}

impl Ground {
    /// Looks at least `depth` below feet that are at `from`.
    pub fn below(tick: &Tick, from: Vector, depth: f32) -> Option<Self> {
        let under_centre = face_under_centre(tick, from);
        // A body that touches that face can go no lower, which spares most ticks a sweep.
        let hit = match under_centre.filter(|face| RESTING.contains(&face.gap)) {
            Some(face) => face,
            None => (tick.surroundings).sweep(from, -Vector::y() * (depth + LOOK_AHEAD))?,
        };
        let face = under_centre.filter(|face| {
            if !is_walkable(&hit.normal) {
                // The body stands on the face and leans on the rest, or a deck has run into it.
                return face.depth() <= TOUCHING || hit.normal.y <= SHEER;
            }
            // A sweep cannot tell how far it began inside, and is inexact on a large triangle. But a
            // flat foot may rest on a sill, with the face just below.
            let is_sunk = hit.gap < -0.9 * SKIN && face.gap < hit.gap;
            let difference = (face.gap - hit.gap).abs();
            let agreement = face.normal.dot(&hit.normal);
            let is_touched = agreement > PARALLEL && tick.surroundings.has_round_foot();
            let tolerance = if is_touched { POINT_ERROR } else { SAME_GAP };
            agreement > SAME_NORMAL && (difference < tolerance || is_sunk)
        });
        let ground = Self {
            hit: face.unwrap_or(hit),
            is_face: face.is_some(),
            overhangs: under_centre.is_none(),
        };
        (ground.hit.normal.y > SHEER).then_some(ground)
    }

    /// How fast it comes up under the body. A slope that moves along itself, as a belt does, does not.
    pub fn rise(&self) -> f32 {
        if self.is_face {
            self.hit.velocity.dot(&self.hit.normal) / self.hit.normal.y
        } else {
            self.hit.velocity.y
        }
    }

    pub fn is_walkable(&self) -> bool {
        is_walkable(&self.hit.normal)
    }

    /// Whether a character can walk on here. A round foot meets the edge of a step at any angle, so
    /// what counts then is the step's top.
    pub fn bears(&self, tick: &Tick, heading: Vector) -> bool {
        if self.is_walkable() {
            return true;
        }
        let is_behind = self.hit.normal.dot(&heading) > 0.0;
        let is_ahead = self.hit.normal.dot(&heading) < 0.0;
        if self.overhangs {
            is_ahead && self.is_edge_of_step(tick)
        } else {
            is_behind || self.is_edge_of_step(tick)
        }
    }

    fn is_edge_of_step(&self, tick: &Tick) -> bool {
        let inwards = -level(self.hit.normal).normalize();
        let has_top = |offset: f32| {
            let height = offset * STEEPEST + SKIN;
            let above = self.hit.point + inwards * offset + Vector::y() * height;
            let top = (tick.surroundings).raycast(above, -Vector::y() * (height + POINT_ERROR));
            top.is_some_and(|top| is_walkable(&top.normal))
        };
        tick.surroundings.has_round_foot()
            && self.hit.point.y <= tick.step_height()
            && TOP_OFFSETS.into_iter().any(has_top)
    }
}

/// Walkable ground that is no more than a step down, with its gap measured from the whole body.
fn face_under_centre(tick: &Tick, from: Vector) -> Option<Obstacle> {
    let reach = |direction: &Vector| tick.surroundings.reach(direction);
    let height = reach(&Vector::y());
    // On a slope, the ground under the centre is lower than where the body touches.
    let depth = height + tick.step_height() + reach(&Vector::x()) * STEEPEST;
    let centre = from + Vector::y() * height;
    let mut face = tick.surroundings.raycast(centre, -Vector::y() * depth)?;
    face.gap -= reach(&face.normal);
    is_walkable(&face.normal).then_some(face)
}
