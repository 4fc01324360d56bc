//! Interpolates between two transforms, for the frames that are drawn between two ticks.

use nalgebra::{Matrix3, Matrix4, Rotation3, UnitQuaternion, Vector3};

/// Radians. A wider turn in one tick is a flip, as when a sprite faces the other way.
const WIDEST_TURN: f32 = 2.6;

/// The way from one affine transform to another: a straight move, a steady turn and a steady
/// change of scale. A flip, or a change from or to no size, happens at once.
#[derive(Clone, Copy, Debug)]
pub struct TransformBlend {
    positions: [Vector3<f32>; 2],
    /// The axes at both ends. Those of the second are turned back by `turn`.
    axes: [Matrix3<f32>; 2],
    /// The axis times the angle.
    turn: Vector3<f32>,
}

impl TransformBlend {
    /// The way from `from` to `to`.
    pub fn new(from: &Matrix4<f32>, to: &Matrix4<f32>) -> Self {
        let first = axes_of(from);
        let last = axes_of(to);
        let (axes, turn) = match turn_between(&first, &last) {
            Some(turn) => {
                let turned_back = turn.inverse().to_rotation_matrix() * last;
                ([first, turned_back], turn.scaled_axis())
            }
            None => ([last, last], Vector3::zeros()),
        };
        Self {
            positions: [position_of(from), position_of(to)],
            axes,
            turn,
        }
    }

    /// The transform that is `fraction` of the way along, from 0 to 1.
    pub fn at(&self, fraction: f32) -> Matrix4<f32> {
        let [first, last] = self.axes;
        let mut axes = first + (last - first) * fraction;
        if self.turn != Vector3::zeros() {
            axes = Rotation3::new(self.turn * fraction) * axes;
        }
        let [start, end] = self.positions;
        let mut transform = axes.to_homogeneous();
        let position = start + (end - start) * fraction;
        transform.set_column(3, &position.push(1.0));
        transform
    }
}

/// Where a transform puts the origin.
pub fn position_of(transform: &Matrix4<f32>) -> Vector3<f32> {
    transform.column(3).xyz()
}

/// A transform's rotation and scale.
pub fn axes_of(transform: &Matrix4<f32>) -> Matrix3<f32> {
    transform.fixed_view::<3, 3>(0, 0).into_owned()
}

/// `None` if the axes are the same, or no steady turn joins them.
fn turn_between(first: &Matrix3<f32>, last: &Matrix3<f32>) -> Option<UnitQuaternion<f32>> {
    let is_mirrored = || first.determinant() * last.determinant() < 0.0;
    if first == last || is_mirrored() {
        return None;
    }
    let turn = rotation_of(last)? * rotation_of(first)?.inverse();
    Some(UnitQuaternion::from_rotation_matrix(&turn)).filter(|turn| turn.angle() <= WIDEST_TURN)
}

/// By Gram-Schmidt. It leaves out the Z axis, to which a flat thing may give no length.
fn rotation_of(axes: &Matrix3<f32>) -> Option<Rotation3<f32>> {
    let x = axes.column(0).try_normalize(1e-12)?;
    let z = x.cross(&axes.column(1)).try_normalize(1e-12)?;
    let matrix = Matrix3::from_columns(&[x, z.cross(&x), z]);
    Some(Rotation3::from_matrix_unchecked(matrix))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transform(x: f32, turn: Vector3<f32>, scale: Vector3<f32>) -> Matrix4<f32> {
        Matrix4::new_translation(&(Vector3::x() * x))
            * Matrix4::new_rotation(turn)
            * Matrix4::new_nonuniform_scaling(&scale)
    }

    #[test]
    fn position_rotation_and_scale_each_change_steadily() {
        let mut random = fastrand::Rng::with_seed(24);
        for _ in 0..200 {
            let mut vector = || Vector3::from_fn(|_, _| random.f32() * 2.0 - 1.0);
            let tilt = Matrix4::new_rotation(vector() * 3.0);
            let turn = vector() * 1.4;
            let size = vector().map(|it| it + it.signum() * 0.1);
            let at = |part: f32| tilt * transform(4.0 * part, turn * part, size * (1.0 + part));
            let blend = TransformBlend::new(&at(0.0), &at(1.0));
            for part in [0.0, 0.3, 1.0] {
                assert!((blend.at(part) - at(part)).norm() < 1e-4);
            }
        }
    }

    #[test]
    fn a_flip_happens_at_once_while_the_move_goes_on() {
        let unturned = Vector3::zeros();
        let whole = Vector3::repeat(1.0);
        let ends = [
            (unturned, Vector3::new(-1.0, 1.0, 1.0)),
            (unturned, Vector3::new(1.0, -1.0, 1.0)),
            (unturned, Vector3::new(1.0, 1.0, -1.0)),
            (unturned, Vector3::zeros()),
            (Vector3::y() * std::f32::consts::PI, whole),
        ];
        for (turn, scale) in ends {
            let from = transform(0.0, unturned, whole);
            let blend = TransformBlend::new(&from, &transform(2.0, turn, scale));
            assert_eq!(blend.at(0.5), transform(1.0, turn, scale));
        }
    }
}
