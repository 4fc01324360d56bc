//! Tells a teleport from fast motion.

use super::time::{seconds, Nanos};
use super::track::Vector;

/// A teleport is this many times faster than the motion around it.
const SUDDENNESS: f32 = 4.0;
/// Anything slower, in metres a second, is motion: a step between two sparse samples, say.
const SLOWEST: f32 = 20.0;
/// Anything faster, in metres a second, needs only one slow neighbour, since jumps can come in pairs.
const CERTAIN: f32 = 1000.0;

/// The move between two samples.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    distance: f32,
    speed: f32,
}

impl Stride {
    pub fn new(moved: Vector, span: Nanos) -> Self {
        let distance = moved.norm();
        Self {
            distance,
            speed: distance / seconds(span) as f32,
        }
    }

    /// `before` and `after` are missing at the ends of the recording and beside other cuts.
    pub fn is_teleport(self, before: Option<Self>, after: Option<Self>, shortest: f32) -> bool {
        if shortest <= 0.0 || self.distance < shortest || self.speed < SLOWEST {
            return false;
        }
        let mut neighbours = before.into_iter().chain(after).peekable();
        let outruns = |neighbour: Self| self.speed > SUDDENNESS * neighbour.speed;
        match (neighbours.peek().is_some(), self.speed > CERTAIN) {
            (false, certain) => certain,
            (true, true) => neighbours.any(outruns),
            (true, false) => neighbours.all(outruns),
        }
    }
}
