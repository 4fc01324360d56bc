//! Poses one after another, for many ghosts at once.

use super::recording::Ghost;
use super::time::{nanos, Nanos, SNAP};
use super::track::{Key, PositionQuantity, Quantity, RotationQuantity, Track};
use crate::Pose;
use nalgebra::{Quaternion, UnitQuaternion};

/// Gives exactly the poses of [`Ghost::pose_at`], faster while time moves in small steps.
///
/// It holds copies of the keys on either side of the last time asked for. With many ghosts,
/// fetching each one's keys from memory would otherwise cost more than the arithmetic.
#[derive(Clone, Debug)]
pub struct Replay {
    position: Around<PositionQuantity>,
    rotation: Around<RotationQuantity>,
    ghost: Ghost,
}

impl Replay {
    /// A replay of `ghost`.
    pub fn new(ghost: Ghost) -> Self {
        Self {
            position: Around::key(&ghost.0.position, 0),
            rotation: Around::key(&ghost.0.rotation, 0),
            ghost,
        }
    }

    /// What is being replayed.
    pub fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    /// The pose at `time`, in seconds. Allocates nothing.
    #[inline(always)]
    pub fn pose_at(&mut self, time: f64) -> Pose {
        let time = nanos(time);
        let recording = &self.ghost.0;
        let position = match self.position.value_at(time) {
            Some(position) => position,
            None => self
                .position
                .fetch(time, &recording.position, &recording.duration),
        };
        let [x, y, z, w] = match self.rotation.value_at(time) {
            Some(rotation) => rotation,
            None => self
                .rotation
                .fetch(time, &recording.rotation, &recording.duration),
        };
        let rotation = UnitQuaternion::new_unchecked(Quaternion::new(w, x, y, z));
        Pose::from_parts(position.into(), rotation)
    }
}

#[derive(Clone, Debug)]
struct Around<Q: Quantity> {
    index: usize,
    from: Key<Q>,
    to: Key<Q>,
}

impl<Q: Quantity> Around<Q> {
    fn key(track: &Track<Q>, index: usize) -> Self {
        let from = track.keys[index];
        let to = track.keys.get(index + 1).copied().unwrap_or(from);
        Self { index, from, to }
    }

    #[inline]
    fn value_at(&self, time: Nanos) -> Option<Q::Value> {
        let is_between = time > self.from.time + SNAP && time < self.to.time - SNAP;
        is_between.then(|| self.to.value_since(&self.from, time))
    }

    /// Kept apart, and given only references, so that the usual path reads nothing of the ghost.
    #[cold]
    #[inline(never)]
    fn fetch(&mut self, time: Nanos, track: &Track<Q>, duration: &Nanos) -> Q::Value {
        let mut index = self.index;
        let value = track.value_at(time.clamp(0, *duration), &mut index);
        *self = Self::key(track, index);
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ghost::{RecordSettings, Recorder};
    use nalgebra::Vector3;

    #[test]
    fn it_agrees_with_the_ghost_at_any_times_in_any_order_and_allocates_nothing() {
        let mut recorder = Recorder::new(RecordSettings::default());
        for tick in 0..=300_u16 {
            let t = f32::from(tick) / 60.0;
            let jump = f32::from(tick / 100) * 50.0;
            let position = Vector3::new((3.0 * t).sin(), t * t, jump);
            let pose = Pose::new(position, Vector3::new(t, t.cos(), 0.0));
            recorder.push(f64::from(tick) / 60.0, pose).unwrap();
        }
        let ghost = recorder.finish("", "").unwrap();
        let mut random = fastrand::Rng::with_seed(3);
        let mut times: Vec<f64> = (-10..=620).map(|step| f64::from(step) / 120.0).collect();
        times.extend(times.clone().into_iter().rev());
        times.extend((0..500).map(|_| random.f64() * 7.0 - 1.0));
        times.extend([f64::NAN, f64::INFINITY, 2.0, f64::NEG_INFINITY]);

        let mut replay = Replay::new(ghost.clone());
        let memory = allocation_counter::measure(|| {
            for &time in &times {
                assert_eq!(replay.pose_at(time), ghost.pose_at(time), "at {time}");
            }
        });
        assert_eq!(memory.count_total, 0);
    }
}
