//! Four vectors that are worked on at once, with vector instructions.

use crate::camera::vector::Vec3;
use std::ops::{Mul, Sub};
use wide::f32x4;

/// The x of all four, then the y, then the z.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FourVectors(pub [f32x4; 3]);

impl FourVectors {
    #[inline]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        let lanes = |axis: usize| f32x4::new([a[axis], b[axis], c[axis], d[axis]]);
        Self([lanes(0), lanes(1), lanes(2)])
    }

    /// The same one four times.
    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self::new([vector; 4])
    }

    #[inline]
    pub fn get(&self, index: usize) -> Vec3 {
        let of = |axis: usize| self.0[axis].to_array()[index];
        Vec3::new(of(0), of(1), of(2))
    }

    #[inline]
    pub fn abs(&self) -> Self {
        let [x, y, z] = self.0;
        Self([x.abs(), y.abs(), z.abs()])
    }

    #[inline]
    pub fn dot(&self, other: &Self) -> f32x4 {
        let (a, b) = (&self.0, &other.0);
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    }
}

impl Sub for FourVectors {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] - b[0], a[1] - b[1], a[2] - b[2]])
    }
}

impl Mul<f32x4> for FourVectors {
    type Output = Self;

    #[inline]
    fn mul(self, factors: f32x4) -> Self {
        let [x, y, z] = self.0;
        Self([x * factors, y * factors, z * factors])
    }
}
