//! Four vectors that are worked on at once, with SIMD.

use crate::geometry::Vec3;
use std::ops::{Mul, Sub};
use wide::f32x4;

/// The x of all four, then the y, then the z.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vec3x4(pub [f32x4; 3]);

impl Vec3x4 {
    #[inline]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        let lanes = |axis: usize| f32x4::new([a[axis], b[axis], c[axis], d[axis]]);
        Self([lanes(0), lanes(1), lanes(2)])
    }

    /// The same vector four times.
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
    pub fn dot(&self, other: &Self) -> f32x4 {
        let [x, y, z] = self.0;
        x * other.0[0] + y * other.0[1] + z * other.0[2]
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let [x, y, z] = self.0;
        Self([x - other.0[0], y - other.0[1], z - other.0[2]])
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline]
    fn mul(self, factors: f32x4) -> Self {
        let [x, y, z] = self.0;
        Self([x * factors, y * factors, z * factors])
    }
}
