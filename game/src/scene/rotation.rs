//! Rotations that the engine misreads.
//!
//! Twice a tick the engine takes each moving body's rotation from its matrix, by an iteration that
//! starts at the identity and is cut short. Beyond a quarter turn that is sometimes far out.

use fyrox::core::algebra::{UnitQuaternion, Vector3};
use std::f32::consts::FRAC_1_SQRT_2;

/// Radians.
const CLOSE_ENOUGH: f32 = 2e-4;

/// Whether the engine might misread this rotation.
pub(crate) fn is_fragile(rotation: &UnitQuaternion<f32>) -> bool {
    rotation.w.abs() < FRAC_1_SQRT_2
}

/// The rotation, or a neighbour within a fifth of a degree that the engine reads more truly.
pub(crate) fn readable(rotation: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
    let Some(axis) = rotation.axis().filter(|_| is_fragile(&rotation)) else {
        return rotation;
    };
    let mut best = (f32::INFINITY, rotation);
    for nudge in [
        0.0, 3e-5, -3e-5, 1e-4, -1e-4, 3e-4, -3e-4, 1e-3, -1e-3, 3e-3,
    ] {
        let candidate = rotation * UnitQuaternion::from_axis_angle(&axis, nudge);
        let matrix = candidate.to_rotation_matrix().into_inner();
        let start = UnitQuaternion::identity();
        let read = UnitQuaternion::from_matrix_eps(&matrix, f32::EPSILON, 16, start);
        let error = angle_between(&read, &rotation);
        if error < best.0 {
            best = (error, candidate);
        }
        if error <= CLOSE_ENOUGH {
            break;
        }
    }
    best.1
}

/// In radians, and precise for small angles, unlike `angle_to`.
pub(crate) fn angle_between(a: &UnitQuaternion<f32>, b: &UnitQuaternion<f32>) -> f32 {
    let turn = a.inverse() * b;
    let axis: Vector3<f32> = turn.imag();
    2.0 * axis.norm().atan2(turn.w.abs())
}
