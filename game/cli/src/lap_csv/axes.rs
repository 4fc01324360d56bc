//! A file's conventions for space: which way its axes point, and how its angles combine.

use nalgebra::{Isometry3, Matrix3, Quaternion, UnitQuaternion, Vector3};
use std::str::FromStr;

/// Turns the file's coordinates into the ghost's. It may mirror them.
#[derive(Clone, Copy)]
pub struct Axes(Matrix3<f64>);

impl Axes {
    pub fn convert(self, pose: &Isometry3<f64>) -> Isometry3<f64> {
        // In a mirror, a rotation turns the other way round its mirrored axis.
        let axis = self.0 * pose.rotation.imag() * self.0.determinant();
        Isometry3::from_parts(
            (self.0 * pose.translation.vector).into(),
            UnitQuaternion::new_unchecked(Quaternion::from_parts(pose.rotation.w, axis)),
        )
    }
}

impl FromStr for Axes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = text.split(',').map(str::trim);
        let signs = names
            .clone()
            .map(|name| if name.starts_with('-') { -1.0 } else { 1.0 });
        let letters: Vec<&str> = names
            .map(|name| name.strip_prefix('-').unwrap_or(name))
            .collect();
        let order = permutation(&letters.concat())
            .filter(|_| letters.len() == 3 && !letters.contains(&""))
            .ok_or("give the file's axes that become x, y and z, each once, such as x,z,-y")?;
        let mut matrix = Matrix3::zeros();
        for (row, (column, sign)) in order.into_iter().zip(signs).enumerate() {
            matrix[(row, column)] = sign;
        }
        Ok(Self(matrix))
    }
}

/// The axes of three turns, from 0 for x. Each is as the turns before it left it.
#[derive(Clone, Copy)]
pub struct EulerOrder(pub [usize; 3]);

impl EulerOrder {
    /// `radians` are in the order of the turns.
    pub fn rotation(self, radians: [f64; 3]) -> UnitQuaternion<f64> {
        let turn = |at: usize| {
            UnitQuaternion::from_axis_angle(&Vector3::ith_axis(self.0[at]), radians[at])
        };
        turn(0) * turn(1) * turn(2)
    }
}

impl FromStr for EulerOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let order = permutation(text).map(Self);
        order.ok_or("give x, y and z in the order of the turns, such as yxz")
    }
}

fn permutation(letters: &str) -> Option<[usize; 3]> {
    let lower = letters.to_lowercase();
    let order: Vec<usize> = lower
        .chars()
        .map(|letter| "xyz".find(letter))
        .collect::<Option<_>>()?;
    let has_each = (0..3).all(|axis| order.contains(&axis));
    order.try_into().ok().filter(|_| has_each)
}
