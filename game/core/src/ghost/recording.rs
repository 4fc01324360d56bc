//! A finished recording, and what can be asked of it.

use super::limits::MAX_SPLITS;
use super::parts::MovingParts;
use super::text::label;
use super::time::{nanos, seconds, Nanos, SNAP};
use super::track::{NumberQuantity, PositionQuantity, RotationQuantity, Track};
use crate::Pose;
use nalgebra::{Quaternion, UnitQuaternion, Vector3};
use std::fmt;
use std::sync::Arc;

/// A recorded run. Times are seconds from its start, and are clamped to its length.
///
/// Clones share the keys, so they are cheap. No sampling method allocates.
#[derive(Clone)]
pub struct Ghost(pub(super) Arc<Recording>);

impl PartialEq for Ghost {
    /// Clones are known at once, where a long recording's keys would take milliseconds to compare.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Recording {
    pub track_id: String,
    pub name: String,
    pub duration: Nanos,
    pub position_tolerance: f32,
    pub angle_tolerance: f32,
    pub splits: Vec<f64>,
    pub markers: Vec<Marker>,
    pub position: Track<PositionQuantity>,
    pub rotation: Track<RotationQuantity>,
    pub numbers: Vec<NamedNumber>,
    pub parts: Option<Arc<MovingParts>>,
    /// For a whole race: when each lap began and passed each checkpoint, in order.
    pub gate_times: Vec<f64>,
    /// For a whole race: its platforms' routes, as the file holds them.
    pub platforms: Vec<u8>,
}

#[derive(Clone, PartialEq)]
pub(super) struct NamedNumber {
    pub name: String,
    pub tolerance: f32,
    pub track: Track<NumberQuantity>,
}

/// A named moment in a recording, such as a boost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Seconds from the start.
    pub time: f64,
    /// Plain text.
    pub name: String,
}

/// A ghost was recorded on another track.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this ghost was recorded on track \"{found}\", not on \"{expected}\"")]
#[non_exhaustive]
pub struct WrongTrack {
    /// The track id that was asked for.
    pub expected: String,
    /// The track id in the ghost.
    pub found: String,
}

impl Ghost {
    /// Seconds from the first tick to the last.
    #[inline]
    pub fn duration(&self) -> f64 {
        seconds(self.0.duration)
    }

    /// The track that it was recorded on, as plain text.
    pub fn track_id(&self) -> &str {
        &self.0.track_id
    }

    /// Its name, as plain text.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The largest error of position at any recorded tick, in metres. Zero if that was turned off.
    pub fn position_tolerance(&self) -> f32 {
        self.0.position_tolerance
    }

    /// The largest error of rotation at any recorded tick, in degrees. Zero if that was turned off.
    pub fn angle_tolerance(&self) -> f32 {
        self.0.angle_tolerance
    }

    /// The times at which it passed the checkpoints, in order. A whole race has the end of each lap.
    pub fn splits(&self) -> &[f64] {
        &self.0.splits
    }

    /// The times at which it arrives from a teleport, in order.
    pub fn cuts(&self) -> &[f64] {
        &self.0.position.cuts
    }

    /// Succeeds if it was recorded on this track. A ghost with an empty id fits any track.
    pub fn check_track(&self, track_id: &str) -> Result<(), WrongTrack> {
        let expected = label(track_id);
        let found = self.track_id();
        if found.is_empty() || found == expected {
            return Ok(());
        }
        Err(WrongTrack {
            expected,
            found: found.to_owned(),
        })
    }

    /// The pose at `time`.
    pub fn pose_at(&self, time: f64) -> Pose {
        let time = self.clamped(time);
        let position = self.0.position.value_at(time, &mut 0);
        let [x, y, z, w] = self.0.rotation.value_at(time, &mut 0);
        let rotation = UnitQuaternion::new_unchecked(Quaternion::new(w, x, y, z));
        Pose::from_parts(position.into(), rotation)
    }

    /// The position at `time`.
    pub fn position_at(&self, time: f64) -> Vector3<f32> {
        self.0.position.value_at(self.clamped(time), &mut 0)
    }

    /// The mean velocity over the tenth of a second around `time`, in metres a second. Teleports
    /// do not count as motion.
    pub fn velocity_at(&self, time: f64) -> Vector3<f32> {
        const REACH: Nanos = nanos(0.05);
        let time = self.clamped(time);
        let cuts = self.cuts();
        let passed = cuts.partition_point(|&cut| nanos(cut) <= time + SNAP);
        let earliest = cuts[..passed].last().map_or(0, |&cut| nanos(cut));
        let latest = cuts
            .get(passed)
            .map_or(self.0.duration, |&cut| nanos(cut) - SNAP - 1);
        let from = (time - REACH).max(earliest);
        let to = (time + REACH).min(latest);
        if to <= from {
            return Vector3::zeros();
        }
        let track = &self.0.position;
        let mut hint = 0;
        let start = track.value_at(from, &mut hint);
        (track.value_at(to, &mut hint) - start) / seconds(to - from) as f32
    }

    /// The names of the numbers that the game recorded.
    pub fn number_names(&self) -> impl Iterator<Item = &str> {
        self.0.numbers.iter().map(|number| number.name.as_str())
    }

    /// A named number at `time`, or `None` if none has that name.
    pub fn number_at(&self, name: &str, time: f64) -> Option<f32> {
        let number = self.0.numbers.iter().find(|number| number.name == name)?;
        Some(number.track.value_at(self.clamped(time), &mut 0).x)
    }

    /// Every named number at `time`.
    pub fn numbers_at(&self, time: f64) -> impl Iterator<Item = (&str, f32)> {
        let time = self.clamped(time);
        let numbers = self.0.numbers.iter();
        numbers.map(move |number| (number.name.as_str(), number.track.value_at(time, &mut 0).x))
    }

    /// Every marker, in order of time.
    pub fn markers(&self) -> &[Marker] {
        &self.0.markers
    }

    /// The markers passed on the way from one time to another, forwards or backwards, in the order
    /// passed. The earlier time is left out and the later one included, so consecutive calls give
    /// each marker once. Start from a negative time to include those at zero.
    pub fn markers_between(&self, from: f64, to: f64) -> impl Iterator<Item = &Marker> {
        let markers = self.markers();
        let reached = |time: f64| {
            markers.partition_point(|marker| time >= 0.0 && nanos(marker.time) <= nanos(time))
        };
        let from = reached(from);
        let to = reached(to);
        (from..to)
            .chain((to..from).rev())
            .map(|index| &markers[index])
    }

    /// Its bones and other parts, if any of them moved.
    #[doc(hidden)]
    pub fn moving_parts(&self) -> Option<&Arc<MovingParts>> {
        self.0.parts.as_ref()
    }

    /// For each lap of a whole race, when it began and then passed each checkpoint. A race of an
    /// earlier release has none.
    #[doc(hidden)]
    pub fn gate_times_by_lap(&self) -> impl Iterator<Item = &[f64]> {
        let times = &self.0.gate_times;
        let per_lap = times.len() / self.splits().len().max(1);
        times.chunks_exact(per_lap.max(1))
    }

    /// The same race with these gate times, which must be in order but for rounding.
    pub(crate) fn with_gate_times(mut self, times: &[f64]) -> Self {
        let recording = Arc::make_mut(&mut self.0);
        let mut latest = 0;
        let times = times.iter().take(MAX_SPLITS).map(|&time| {
            latest = nanos(time).clamp(latest, recording.duration);
            seconds(latest)
        });
        recording.gate_times = times.collect();
        self
    }

    /// The routes of a race's platforms, coded.
    #[doc(hidden)]
    pub fn platforms(&self) -> &[u8] {
        &self.0.platforms
    }

    /// The same race with these routes for its platforms.
    #[doc(hidden)]
    pub fn with_platforms(mut self, coded: Vec<u8>) -> Self {
        if self.0.platforms != coded {
            Arc::make_mut(&mut self.0).platforms = coded;
        }
        self
    }

    /// The times of the keys that hold its position.
    pub fn position_key_times(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        self.0.position.keys.iter().map(|key| seconds(key.time))
    }

    /// The times of the keys that hold its rotation.
    pub fn rotation_key_times(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        self.0.rotation.keys.iter().map(|key| seconds(key.time))
    }

    #[inline]
    fn clamped(&self, time: f64) -> Nanos {
        nanos(time).clamp(0, self.0.duration)
    }
}

impl fmt::Debug for Ghost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Ghost")
            .field("track_id", &self.track_id())
            .field("name", &self.name())
            .field("duration", &self.duration())
            .finish_non_exhaustive()
    }
}
