//! Postures as flat lists of floats: ten for each part, and then all the numbers.

use super::part::{LocalTransform, Part};
use nalgebra::{Quaternion, UnitQuaternion, Vector3};
use std::ops::Range;

/// Position x, y, z; rotation x, y, z, w; scale x, y, z.
pub(in crate::ghost) const TRANSFORM_VALUES: usize = 10;
const POSITION: Range<usize> = 0..3;
const ROTATION: Range<usize> = 3..7;
const SCALE: Range<usize> = 7..10;

pub(in crate::ghost) type Posture = Box<[f32]>;

/// How many parts and numbers a posture has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ghost) struct PostureShape {
    pub parts: usize,
    pub numbers: usize,
}

impl PostureShape {
    pub fn of(parts: &[Part]) -> Self {
        Self {
            parts: parts.len(),
            numbers: parts.iter().map(|part| part.numbers.len()).sum(),
        }
    }

    pub fn values(self) -> usize {
        self.parts * TRANSFORM_VALUES + self.numbers
    }

    /// Where each position, rotation, scale and number lies, in order.
    pub fn properties(self) -> impl Iterator<Item = Range<usize>> {
        let end = self.parts * TRANSFORM_VALUES;
        let transforms = (0..end).step_by(TRANSFORM_VALUES).flat_map(|first| {
            [POSITION, ROTATION, SCALE].map(|range| first + range.start..first + range.end)
        });
        transforms.chain((end..self.values()).map(|index| index..index + 1))
    }

    /// No move, no turn, a scale of one, and numbers of zero.
    pub fn neutral(self) -> Posture {
        let transforms = std::iter::repeat_n(LocalTransform::default().to_values(), self.parts);
        let numbers = std::iter::repeat_n(0.0, self.numbers);
        transforms.flatten().chain(numbers).collect()
    }

    #[inline]
    pub fn split(self, posture: &[f32]) -> (&[[f32; TRANSFORM_VALUES]], &[f32]) {
        let (transforms, numbers) = posture.split_at(self.parts * TRANSFORM_VALUES);
        (transforms.as_chunks().0, numbers)
    }

    /// Moves `posture` a `fraction` of the way to `other`.
    pub fn blend(self, posture: &mut [f32], other: &[f32], fraction: f32) {
        let (transforms, numbers) = posture.split_at_mut(self.parts * TRANSFORM_VALUES);
        let (other_transforms, other_numbers) = self.split(other);
        for (from, to) in transforms
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(other_transforms)
        {
            let mut to = nearest_sign(from, *to);
            // A mirrored part flips at once; a blend would squash it flat on the way.
            for axis in SCALE {
                if from[axis] * to[axis] < 0.0 {
                    to[axis] = from[axis];
                }
            }
            for (from, to) in from.iter_mut().zip(to) {
                *from += (to - *from) * fraction;
            }
        }
        for (from, to) in numbers.iter_mut().zip(other_numbers) {
            *from += (to - *from) * fraction;
        }
    }

    /// `posture`, with each quaternion scaled to be cheap to reach from the one in `near`. Scaling
    /// turns nothing, and can leave the largest of its four values as it was.
    pub fn aligned(self, posture: &[f32], near: &[f32]) -> Posture {
        let (transforms, numbers) = self.split(posture);
        let mut aligned = Vec::with_capacity(posture.len());
        for (near, transform) in self.split(near).0.iter().zip(transforms) {
            let mut values = nearest_sign(near, *transform);
            let by_size = |a: &usize, b: &usize| near[*a].abs().total_cmp(&near[*b].abs());
            let largest = ROTATION.max_by(by_size).unwrap_or(ROTATION.start);
            let scale = near[largest] / values[largest];
            if (0.7..1.5).contains(&scale) {
                values[ROTATION]
                    .iter_mut()
                    .for_each(|value| *value *= scale);
            }
            aligned.extend(values);
        }
        aligned.extend(numbers);
        aligned.into()
    }

    /// Whether it can be blended and normalised with no overflow or division by zero.
    pub fn is_in_range(self, posture: &[f32], largest: f32) -> bool {
        let mut transforms = self.split(posture).0.iter();
        posture.iter().all(|value| value.abs() <= largest)
            && transforms.all(|values| (0.25..4.0).contains(&rotation_dot(values, values)))
    }
}

#[inline]
fn rotation_dot(a: &[f32; TRANSFORM_VALUES], b: &[f32; TRANSFORM_VALUES]) -> f32 {
    a[3] * b[3] + a[4] * b[4] + a[5] * b[5] + a[6] * b[6]
}

#[inline]
fn nearest_sign(
    near: &[f32; TRANSFORM_VALUES],
    mut values: [f32; TRANSFORM_VALUES],
) -> [f32; TRANSFORM_VALUES] {
    if rotation_dot(near, &values) < 0.0 {
        values[ROTATION]
            .iter_mut()
            .for_each(|value| *value = -*value);
    }
    values
}

impl LocalTransform {
    #[inline]
    pub(in crate::ghost) fn to_values(self) -> [f32; TRANSFORM_VALUES] {
        let [px, py, pz]: [f32; 3] = self.position.into();
        let [x, y, z, w]: [f32; 4] = self.rotation.coords.into();
        let [sx, sy, sz]: [f32; 3] = self.scale.into();
        [px, py, pz, x, y, z, w, sx, sy, sz]
    }

    #[inline]
    pub(in crate::ghost) fn from_values(values: &[f32; TRANSFORM_VALUES]) -> Self {
        let length = rotation_dot(values, values).sqrt();
        let [px, py, pz, x, y, z, w, sx, sy, sz] = *values;
        let rotation = Quaternion::new(w / length, x / length, y / length, z / length);
        Self {
            position: Vector3::new(px, py, pz),
            rotation: UnitQuaternion::new_unchecked(rotation),
            scale: Vector3::new(sx, sy, sz),
        }
    }
}
