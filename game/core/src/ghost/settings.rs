//! What a recording is asked to keep.

use super::fit::Fitter;
use super::limits::{MAX_COORDINATE, MIN_ANGLE_TOLERANCE};
use super::time::{nanos, LONGEST};
use super::track::Quantity;

/// How closely a [`Recorder`](super::Recorder) follows the motion.
///
/// A tolerance is a guarantee at every recorded tick. Zero, or anything else that is not positive,
/// turns it off: that track then keeps one sample a cycle, the last instant, and both sides of
/// each cut.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordSettings {
    /// The longest time between keys, in seconds. If it is shorter than a tick, every tick is a
    /// key. If it is not positive, 1 is used.
    pub cycle: f64,
    /// The largest error of position, in metres.
    pub position_tolerance: f32,
    /// The largest error of rotation, in degrees, from 0.001 to 180.
    pub angle_tolerance: f32,
    /// The largest error of a named number, in its own unit.
    pub number_tolerance: f32,
    /// A move of this many metres in one tick is a cut if it is far faster than the motion around
    /// it. With zero, only [`Recorder::cut`](super::Recorder::cut) makes cuts.
    pub teleport_distance: f32,
}

impl Default for RecordSettings {
    fn default() -> Self {
        Self {
            cycle: 1.0,
            position_tolerance: 0.01,
            angle_tolerance: 1.0,
            number_tolerance: 0.01,
            teleport_distance: 1.0,
        }
    }
}

impl RecordSettings {
    pub(super) fn within_range(self) -> Self {
        let or_off = |value: f32, least: f32, most: f32| {
            if value > 0.0 {
                value.clamp(least, most)
            } else {
                0.0
            }
        };
        Self {
            cycle: if self.cycle > 0.0 { self.cycle } else { 1.0 },
            position_tolerance: or_off(self.position_tolerance, 0.0, MAX_COORDINATE),
            angle_tolerance: or_off(self.angle_tolerance, MIN_ANGLE_TOLERANCE, 180.0),
            number_tolerance: or_off(self.number_tolerance, 0.0, MAX_COORDINATE),
            teleport_distance: or_off(self.teleport_distance, 0.0, f32::INFINITY),
        }
    }

    pub(super) fn fitter<Q: Quantity>(&self, tolerance: f32) -> Fitter<Q> {
        Fitter::new(nanos(self.cycle).clamp(1, LONGEST), tolerance)
    }
}
