//! A deck's movement over one tick.

use crate::Pose;
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

/// A deck's movement over one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeckMotion {
    /// The pose as the tick begins.
    pub from: Pose,
    /// The pose as it ends.
    pub to: Pose,
    /// The seconds it takes, above zero.
    pub dt: f32,
    /// The velocity of a conveyor's surface, in the deck's own space.
    pub belt: Vector3<f32>,
}

impl DeckMotion {
    /// No movement, over a tick of the usual length.
    #[inline]
    pub fn still(pose: Pose) -> Self {
        Self {
            from: pose,
            to: pose,
            dt: 1.0 / 60.0,
            belt: Vector3::zeros(),
        }
    }

    /// Whether the deck, or its surface, moves at all.
    #[inline]
    pub fn moves(&self) -> bool {
        self.from != self.to || self.conveys()
    }

    /// Whether its surface moves across it.
    #[inline]
    pub fn conveys(&self) -> bool {
        self.belt != Vector3::zeros()
    }

    /// How far its surface moves across it, in world space.
    pub fn belt_shift(&self) -> Vector3<f32> {
        self.to.rotation * self.belt * self.dt
    }

    /// Moves both ends, as when the whole world is moved.
    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        self.from.translation.vector += shift;
        self.to.translation.vector += shift;
    }

    /// Whether it takes `point` up, and not merely along or down.
    pub fn lifts(&self, point: Vector3<f32>, up: &Vector3<f32>) -> bool {
        let shift = self.shift_at(point);
        shift.dot(up) > shift.norm() * 0.01
    }

    /// Whether the deck turns.
    #[inline]
    pub fn turns(&self) -> bool {
        self.from.rotation != self.to.rotation
    }

    /// How far the deck takes a point that is fixed to its surface.
    pub fn shift_at(&self, point: Vector3<f32>) -> Vector3<f32> {
        let mut shift = self.to.translation.vector - self.from.translation.vector;
        if self.conveys() {
            shift += self.belt_shift();
        }
        if !self.turns() {
            return shift;
        }
        let arm = point - self.from.translation.vector;
        shift + (self.turn() * arm - arm)
    }

    /// The part of the turn that is about `up`.
    pub fn turn_about(&self, up: &Vector3<f32>) -> UnitQuaternion<f32> {
        twist(&self.turn(), up)
    }

    pub(super) fn turn(&self) -> UnitQuaternion<f32> {
        self.to.rotation * self.from.rotation.inverse()
    }

    /// The steady velocity that takes a point exactly where the deck does: along the chord.
    pub fn velocity_at(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.shift_at(point) / self.dt
    }

    /// Radians a second.
    pub(super) fn spin(&self) -> Vector3<f32> {
        if self.turns() {
            rotation_vector(&self.turn()) / self.dt
        } else {
            Vector3::zeros()
        }
    }
}

/// The axis times the angle, the shorter way round.
pub(super) fn rotation_vector(rotation: &UnitQuaternion<f32>) -> Vector3<f32> {
    let sine = rotation.imag().norm();
    if sine == 0.0 {
        return Vector3::zeros();
    }
    let angle = 2.0 * sine.atan2(rotation.w.abs());
    rotation.imag() * (angle / sine).copysign(rotation.w)
}

pub(super) fn from_rotation_vector(vector: Vector3<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::from_scaled_axis_eps(vector, 1e-12)
}

/// The part of a rotation that is about a unit axis.
pub(super) fn twist(rotation: &UnitQuaternion<f32>, axis: &Vector3<f32>) -> UnitQuaternion<f32> {
    let about = Quaternion::from_parts(rotation.w, axis * rotation.imag().dot(axis));
    UnitQuaternion::try_new(about, 1e-6).unwrap_or_else(UnitQuaternion::identity)
}
