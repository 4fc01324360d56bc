//! A gate, and the test for a step that goes through it.

use crate::Pose;
use nalgebra::{Vector2, Vector3};

/// What a gate is for. Roles sort in the order in which gates at one place take effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Must be passed before every checkpoint with a higher number, and before the finish.
    Checkpoint(u32),
    /// Ends a lap.
    Finish,
    /// Ends a lap and begins the next.
    StartFinish,
    /// Begins a lap.
    Start,
}

impl Role {
    /// Whether it is a checkpoint, of any number.
    pub fn is_checkpoint(self) -> bool {
        matches!(self, Self::Checkpoint(_))
    }

    /// Whether it is a start.
    pub fn begins_a_lap(self) -> bool {
        matches!(self, Self::Start | Self::StartFinish)
    }
}

/// A gate within this many metres of a place is still in that place.
pub(super) const NEARBY: f32 = 1.0;
/// The same in radians.
const TURN: f32 = 0.35;

/// Whether a gate at one of these poses is in another place than a gate at the other.
pub(super) fn is_elsewhere(a: &Pose, b: &Pose) -> bool {
    let is_turned = a.rotation.coords.dot(&b.rotation.coords).abs() < (TURN / 2.0).cos();
    is_turned || (a.translation.vector - b.translation.vector).norm() > NEARBY
}

/// Tells the gates of a scene apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GateId(pub u64);

/// A gate as it is in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateState {
    /// Which gate.
    pub id: GateId,
    /// What it is for.
    pub role: Role,
    /// Its pose. +Z is the way through.
    pub opening: Pose,
    /// Its pose when the game began.
    pub home: Pose,
    /// Whether it travels or turns, so that where it is now says nothing about the course.
    pub moves: bool,
    /// Its width and height in metres.
    pub size: Vector2<f32>,
    /// A disabled gate is no part of the course.
    pub enabled: bool,
}

impl GateState {
    /// A position in the gate's own frame.
    pub fn local(&self, position: Vector3<f32>) -> Vector3<f32> {
        let offset = position - self.opening.translation.vector;
        self.opening.rotation.inverse_transform_vector(&offset)
    }
}

/// A step that went through a gate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// How far into the step it happened, from 0 to 1.
    pub fraction: f64,
    /// Whether it went the way the gate faces.
    pub forwards: bool,
}

impl Crossing {
    /// Tests the whole step, so no speed can skip a gate. Both ends are in the gate's frame, where
    /// the opening is a rectangle of `size` around the origin that faces +Z.
    ///
    /// A point exactly on the line has not crossed it yet, so a racer may start there.
    pub fn find(from: Vector3<f32>, to: Vector3<f32>, size: Vector2<f32>) -> Option<Self> {
        let from = from.cast::<f64>();
        let to = to.cast::<f64>();
        let forwards = to.z > 0.0;
        if (from.z > 0.0) == forwards {
            return None;
        }
        let fraction = from.z / (from.z - to.z);
        let point = from.lerp(&to, fraction);
        let half = size.cast::<f64>() / 2.0;
        (point.x.abs() <= half.x && point.y.abs() <= half.y).then_some(Self { fraction, forwards })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(from: [f32; 3], to: [f32; 3]) -> Option<(f64, bool)> {
        Crossing::find(from.into(), to.into(), Vector2::new(4.0, 2.0))
            .map(|crossing| (crossing.fraction, crossing.forwards))
    }

    #[test]
    fn a_crossing_has_a_fraction_and_a_direction() {
        assert_eq!(find([0., 0., -1.], [0., 0., 3.]), Some((0.25, true)));
        assert_eq!(find([0., 0., 3.], [0., 0., -1.]), Some((0.75, false)));
    }

    #[test]
    fn only_the_place_where_the_step_meets_the_line_counts() {
        assert_eq!(find([-1e4, 0., -1e4], [1e4, 0., 1e4]), Some((0.5, true)));
        assert_eq!(find([0., 0., -1.], [5., 0., 1.]), None);
        assert_eq!(find([0., 1.1, -1.], [0., 1.1, 1.]), None);
    }

    #[test]
    fn stopping_on_the_line_crosses_it_once() {
        assert_eq!(find([0., 0., -1.], [0., 0., 0.]), None);
        assert_eq!(find([0., 0., 0.], [0., 0., 0.]), None);
        assert_eq!(find([0., 0., 0.], [0., 0., 1.]), Some((0.0, true)));
    }

    #[test]
    fn a_step_that_is_no_number_crosses_nothing() {
        assert_eq!(find([0., 0., f32::NAN], [0., 0., 1.]), None);
        assert_eq!(find([0., 0., 1.], [0., 0., f32::NAN]), None);
    }
}
