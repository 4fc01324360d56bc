//! Carries something that is placed rather than pushed: a kinematic character.

use super::motion::DeckMotion;
use crate::Pose;
use nalgebra::Vector3;

/// Moves a pose with a deck, without letting rounding errors add up.
#[derive(Clone, Copy, Debug, Default)]
pub struct PositionCarry {
    /// The velocity that the rider has from the deck.
    pub velocity: Vector3<f32>,
    /// In the deck's space.
    place: Option<Vector3<f32>>,
}

impl PositionCarry {
    /// Where the deck's motion takes a rider that is at `pose`. It turns only about `up`.
    pub fn pull(&mut self, pose: &Pose, deck: &DeckMotion, up: &Vector3<f32>) -> Pose {
        let position = pose.translation.vector;
        let on = |deck: &Pose, place: Vector3<f32>| deck.translation.vector + deck.rotation * place;
        let rounding = 2e-5 + position.amax() * f32::EPSILON * 8.0;
        let place = self
            .place
            .filter(|&place| (on(&deck.from, place) - position).norm() <= rounding)
            .unwrap_or_else(|| {
                deck.from.rotation.inverse() * (position - deck.from.translation.vector)
            });
        let place = place + deck.belt * deck.dt;
        self.place = Some(place);
        self.velocity = deck.velocity_at(position);
        let rotation = if deck.turns() {
            deck.turn_about(up) * pose.rotation
        } else {
            pose.rotation
        };
        Pose::from_parts(on(&deck.to, place).into(), rotation)
    }
}
