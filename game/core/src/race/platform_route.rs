//! Where a platform was during a race.
//!
//! A ghost's recorder searches for the fewest bytes, which is too slow for hundreds of platforms at
//! once. This one draws each straight line as far as it will go, at a fixed cost for each sample.

use crate::ghost::{FieldReader, FieldWriter};
use crate::teleport::TeleportDetector;
use crate::Pose;
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

/// A position, and then a quaternion.
type Values = [f64; 7];

/// How far each value may be from a line between two keys: within 1 cm and 0.05 degrees in all.
const TOLERANCES: Values = [4e-3, 4e-3, 4e-3, 1.5e-4, 1.5e-4, 1.5e-4, 1.5e-4];
/// The steps that the values and the time are stored in.
const UNITS: Values = [1e-3, 1e-3, 1e-3, 3e-5, 3e-5, 3e-5, 3e-5];
const TIME_UNIT: f64 = 1e-6;
/// Keeps the difference of two stored numbers within what a field can hold.
const MOST_STEPS: f64 = 1e17;

#[derive(Clone, Copy, Debug)]
struct Key {
    time: f64,
    values: Values,
    /// Whether the platform jumped here from the key before.
    is_cut: bool,
}

impl Key {
    fn position(&self) -> Vector3<f32> {
        let [x, y, z, ..] = self.values;
        Vector3::new(x, y, z).cast()
    }

    fn rotation(&self) -> Quaternion<f32> {
        let [.., i, j, k, w] = self.values;
        Quaternion::new(w as f32, i as f32, j as f32, k as f32)
    }
}

/// Tells a platform from the scene's others, in another run too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlatformId {
    /// The node's id in its scene file. One that code makes has a new id in every run.
    pub instance: u128,
    /// The node's name.
    pub name: String,
}

/// Records one platform.
#[derive(Debug)]
pub struct PlatformRecorder {
    id: PlatformId,
    /// The last key that was written, and the latest sample.
    line: Option<(Key, Key)>,
    /// For each value, the least and the greatest slope of a line that passes every sample between.
    slopes: [(f64, f64); 7],
    teleports: TeleportDetector,
    /// The time and the values of the last key, in their units.
    written: [i64; 8],
    keys: FieldWriter,
}

const ANY_SLOPE: [(f64, f64); 7] = [(f64::NEG_INFINITY, f64::INFINITY); 7];

impl PlatformRecorder {
    /// A recorder with nothing in it.
    pub fn new(id: PlatformId) -> Self {
        Self {
            id,
            line: None,
            slopes: ANY_SLOPE,
            teleports: TeleportDetector::default(),
            written: [0; 8],
            keys: FieldWriter::default(),
        }
    }

    /// Takes the pose at a time of the race. A time that is not after the last is ignored.
    pub fn push(&mut self, time: f64, pose: &Pose) {
        let Some((mut from, latest)) = self.line else {
            let first = key(time, pose, *pose.rotation);
            self.write(&first);
            self.line = Some((first, first));
            return;
        };
        if time < latest.time + 2.0 * TIME_UNIT {
            return;
        }
        // A quaternion and its negative are one rotation, and only the nearer can be interpolated.
        let sign = pose
            .rotation
            .dot(&UnitQuaternion::new_unchecked(latest.rotation()));
        let mut next = key(time, pose, *pose.rotation * sign.signum());
        let step = next.position() - latest.position();
        let seconds = (time - latest.time) as f32;
        let jump = self.teleports.jump_in(step, Vector3::zeros(), seconds);
        next.is_cut = jump.is_some();
        let is_pending = latest.time > from.time;
        if is_pending && (next.is_cut || latest.is_cut || !self.reaches(&from, &next)) {
            self.write(&latest);
            self.slopes = ANY_SLOPE;
            from = latest;
        }
        self.narrow(&from, &next);
        self.line = Some((from, next));
    }

    /// The routes of a race's platforms, as a ghost file holds them.
    pub fn finish_all(recorders: impl Iterator<Item = Self>) -> Vec<u8> {
        let mut section = FieldWriter::default();
        for mut recorder in recorders {
            let Some((from, latest)) = recorder.line else {
                continue;
            };
            if latest.time > from.time {
                recorder.write(&latest);
            }
            section.0.extend(recorder.id.instance.to_le_bytes());
            section.bytes(recorder.id.name.as_bytes());
            section.bytes(&recorder.keys.0);
        }
        section.0
    }

    /// Whether one line from `from` to `to` passes every sample between.
    fn reaches(&self, from: &Key, to: &Key) -> bool {
        self.slopes.iter().enumerate().all(|(axis, (least, most))| {
            let slope = (to.values[axis] - from.values[axis]) / (to.time - from.time);
            (*least..=*most).contains(&slope)
        })
    }

    /// Leaves only the slopes that pass `sample`.
    fn narrow(&mut self, from: &Key, sample: &Key) {
        let seconds = sample.time - from.time;
        for (axis, (least, most)) in self.slopes.iter_mut().enumerate() {
            let change = sample.values[axis] - from.values[axis];
            *least = least.max((change - TOLERANCES[axis]) / seconds);
            *most = most.min((change + TOLERANCES[axis]) / seconds);
        }
    }

    fn write(&mut self, key: &Key) {
        self.keys.whole(key.is_cut.into());
        let values = key
            .values
            .iter()
            .zip(UNITS)
            .map(|(value, unit)| value / unit);
        let numbers = [key.time / TIME_UNIT].into_iter().chain(values);
        for (written, number) in self.written.iter_mut().zip(numbers) {
            let steps = number.clamp(-MOST_STEPS, MOST_STEPS).round() as i64;
            let change = steps - std::mem::replace(written, steps);
            self.keys.whole(((change << 1) ^ (change >> 63)) as u64);
        }
    }
}

fn key(time: f64, pose: &Pose, rotation: Quaternion<f32>) -> Key {
    let place = pose.translation.vector;
    let [i, j, k, w] = rotation.coords.into();
    Key {
        time,
        values: [place.x, place.y, place.z, i, j, k, w].map(f64::from),
        is_cut: false,
    }
}

/// One platform's recorded motion.
#[derive(Debug)]
pub struct PlatformRoute {
    /// Whose it is.
    pub id: PlatformId,
    /// Never empty.
    keys: Vec<Key>,
}

impl PlatformRoute {
    /// Reads what [`PlatformRecorder::finish_all`] wrote, up to any damage.
    pub fn read_all(bytes: &[u8]) -> Vec<Self> {
        let mut section = FieldReader(bytes);
        std::iter::from_fn(|| Self::read(&mut section)).collect()
    }

    /// The pose at a time of the race.
    pub fn pose_at(&self, time: f64) -> Pose {
        // The stored times are rounded, and a tick that was a key must find that key.
        let reached = (self.keys).partition_point(|key| key.time <= time + 2.0 * TIME_UNIT);
        let mut key = self.keys[reached.saturating_sub(1)];
        if let Some(to) = self
            .keys
            .get(reached)
            .filter(|to| reached > 0 && !to.is_cut)
        {
            let part = ((time - key.time) / (to.time - key.time)).clamp(0.0, 1.0);
            for (value, end) in key.values.iter_mut().zip(to.values) {
                *value += (end - *value) * part;
            }
        }
        let rotation = UnitQuaternion::try_new(key.rotation(), 0.1);
        Pose::from_parts(key.position().into(), rotation.unwrap_or_default())
    }

    fn read(section: &mut FieldReader) -> Option<Self> {
        let id = PlatformId {
            instance: u128::from_le_bytes(section.array().ok()?),
            name: String::from_utf8_lossy(section.bytes().ok()?).into_owned(),
        };
        let mut coded = FieldReader(section.bytes().ok()?);
        let mut keys: Vec<Key> = Vec::new();
        let mut steps = [0_i64; 8];
        while !coded.is_empty() {
            let is_cut = coded.whole().ok()? != 0;
            for step in &mut steps {
                let change = coded.whole().ok()? as i64;
                *step = step.checked_add((change >> 1) ^ -(change & 1))?;
            }
            let time = steps[0] as f64 * TIME_UNIT;
            if keys.last().is_some_and(|last| time <= last.time) {
                return None;
            }
            keys.push(Key {
                time,
                values: std::array::from_fn(|axis| steps[axis + 1] as f64 * UNITS[axis]),
                is_cut,
            });
        }
        (!keys.is_empty()).then_some(Self { id, keys })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Goes round, turns right over, and jumps back after 4 s.
    fn wheel(time: f64) -> Pose {
        let angle = (time % 4.0) as f32;
        let place = Vector3::new(angle.cos(), angle.sin(), angle) * 5.0;
        let turn = UnitQuaternion::from_euler_angles(0.0, 2.0 * angle, 0.3);
        Pose::from_parts(place.into(), turn)
    }

    fn recorded(ticks: u32) -> Vec<u8> {
        let mut recorder = PlatformRecorder::new(PlatformId {
            instance: 7,
            name: "Wheel".into(),
        });
        for tick in 0..=ticks {
            let time = f64::from(tick) / 60.0;
            recorder.push(time, &wheel(time));
        }
        PlatformRecorder::finish_all([recorder].into_iter())
    }

    #[test]
    fn every_tick_is_within_the_tolerance_and_a_jump_is_not_smeared() {
        let route = PlatformRoute::read_all(&recorded(600)).remove(0);
        for time in (0..=600).map(|tick| f64::from(tick) / 60.0) {
            let error = route.pose_at(time).inv_mul(&wheel(time));
            assert!(error.translation.vector.norm() < 0.01, "{time}");
            assert!(
                error.rotation.imag().norm() < 0.025_f32.to_radians(),
                "{time}"
            );
        }
        assert!(route.pose_at(3.995).translation.z > 19.0);
    }

    #[test]
    fn damaged_bytes_give_finite_poses_or_no_route() {
        let sound = recorded(60);
        for index in 0..sound.len() {
            let mut bytes = sound.clone();
            bytes[index] ^= 0xc1;
            for route in PlatformRoute::read_all(&bytes) {
                assert!(route.pose_at(0.5).to_homogeneous().sum().is_finite());
            }
        }
    }
}
