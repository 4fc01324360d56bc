//! The stored postures, and the keys that say which to show when.

use super::posture::{Posture, PostureShape};
use crate::ghost::time::{Nanos, SNAP};

/// How the posture gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) enum PostureTransition {
    /// Interpolates linearly.
    Blend,
    /// Holds, and then jumps.
    Cut,
    /// Plays the stored postures between the two keys' sources, at an even pace.
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct PostureKey {
    pub time: Nanos,
    /// The time, among the stored postures, that it shows. For a new posture, its own.
    pub source: Nanos,
    pub arrival: PostureTransition,
}

impl PostureKey {
    /// The source at `time`, during a repeat from `from` to this key.
    #[inline]
    pub fn source_since(&self, from: &Self, time: Nanos) -> Nanos {
        let passed = i128::from(self.source - from.source) * i128::from(time - from.time);
        from.source + (passed / i128::from(self.time - from.time)) as Nanos
    }
}

/// How far `time` is from one time to another.
#[inline]
pub(in crate::ghost) fn fraction(from: Nanos, to: Nanos, time: Nanos) -> f32 {
    (time - from) as f32 / (to - from) as f32
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::ghost) struct Timeline {
    pub shape: PostureShape,
    pub keys: Vec<PostureKey>,
    /// The time of each stored posture.
    pub times: Vec<Nanos>,
    pub postures: Vec<Posture>,
}

impl Timeline {
    pub fn new(shape: PostureShape) -> Self {
        Self {
            shape,
            keys: Vec::new(),
            times: Vec::new(),
            postures: Vec::new(),
        }
    }

    /// The last stored posture that `source` has reached.
    #[inline]
    pub fn stored_index(&self, source: Nanos) -> usize {
        let reached = self.times.partition_point(|&time| time <= source + SNAP);
        reached.saturating_sub(1)
    }

    /// Writes the stored posture at `source` to `out`. At least one must be stored.
    pub fn stored_at(&self, source: Nanos, out: &mut [f32]) {
        let index = self.stored_index(source);
        out.copy_from_slice(&self.postures[index]);
        if let [from, to, ..] = self.times[index..] {
            if source - from > SNAP {
                let next = &self.postures[index + 1];
                self.shape.blend(out, next, fraction(from, to, source));
            }
        }
    }

    /// Writes the posture to show at `time` to `out`. There must be a key.
    pub fn posture_at(&self, time: Nanos, out: &mut [f32], scratch: &mut [f32]) {
        let reached = self.keys.partition_point(|key| key.time <= time + SNAP);
        let index = reached.saturating_sub(1);
        let from = &self.keys[index];
        let to = self.keys.get(index + 1).filter(|_| time - from.time > SNAP);
        match to.map(|to| (to, to.arrival)) {
            None | Some((_, PostureTransition::Cut)) => self.stored_at(from.source, out),
            Some((to, PostureTransition::Repeat)) => {
                self.stored_at(to.source_since(from, time), out)
            }
            Some((to, PostureTransition::Blend)) => {
                self.stored_at(from.source, out);
                self.stored_at(to.source, scratch);
                let fraction = fraction(from.time, to.time, time);
                self.shape.blend(out, scratch, fraction);
            }
        }
    }
}
