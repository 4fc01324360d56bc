//! Rotations that the engine misreads.
//!
//! Twice a tick the engine takes each moving body's rotation from its matrix, by an iteration that
//! starts at the identity and is cut short. Beyond a quarter turn that is sometimes far out.

use super::pose::{world_matrix, world_pose};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        math::m4x4_approx_eq,
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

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

/// A turn of `yaw` radians about +Y that a rigid body can keep. Fyrox misreads a few other rotations,
/// and spins the body. At half a turn its reading goes astray at the least rounding, so this stays a
/// degree away from there.
pub fn upright(yaw: f32) -> UnitQuaternion<f32> {
    let yaw = ((yaw + PI).rem_euclid(TAU) - PI).clamp(0.016 - PI, PI - 0.016);
    readable(UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw))
}

/// Chooses between `q` and `-q` for a kinematic body's next rotation. Physics takes the one that is
/// further from what it holds for a whole turn in one step, and spins whatever touches the body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct QuaternionSign {
    /// `None` after a teleport.
    held: Option<UnitQuaternion<f32>>,
}

impl QuaternionSign {
    /// `next`, with the right sign. Call it after this tick's last change to the node's transform.
    pub(crate) fn choose(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        next: UnitQuaternion<f32>,
    ) -> UnitQuaternion<f32> {
        let cached = graph[body].global_transform();
        let stays = |_: &_| m4x4_approx_eq(&world_matrix(graph, body), &cached);
        let held = self.held.filter(stays).unwrap_or_else(|| {
            let rotation = world_pose(graph, body).unwrap_or_default().rotation;
            UnitQuaternion::from_rotation_matrix(&rotation.to_rotation_matrix())
        });
        let sign = 1.0_f32.copysign(held.dot(&next));
        *self
            .held
            .insert(UnitQuaternion::new_unchecked(next.into_inner() * sign))
    }
}

/// In radians, and precise for small angles, unlike `angle_to`.
pub(crate) fn angle_between(a: &UnitQuaternion<f32>, b: &UnitQuaternion<f32>) -> f32 {
    let turn = a.inverse() * b;
    let axis: Vector3<f32> = turn.imag();
    2.0 * axis.norm().atan2(turn.w.abs())
}
