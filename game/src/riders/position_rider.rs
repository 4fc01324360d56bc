//! Carries a position-based kinematic body.
//!
//! Its script names the place to be at next, counting from where the body is, and that order cannot
//! be read back to add to it. So the script is shown the body already moved by the deck.

use super::ride::{RiderBody, TELEPORT};
use crate::scene;
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use motionkit_core::{
    platform::{DeckMotion, PositionCarry},
    Pose,
};

#[derive(Debug, Default)]
pub(super) struct PositionRider {
    carry: PositionCarry,
    sign: scene::QuaternionSign,
    /// Where physics has the body, and where the game's scripts were shown it, if that differs.
    detour: Option<[Pose; 2]>,
}

impl PositionRider {
    pub fn leave(&mut self, keep: impl FnOnce(Vector3<f32>) -> Vector3<f32>) {
        self.carry.velocity = keep(self.carry.velocity);
    }

    /// With no deck it is in the air. Returns false if the body cannot be moved.
    pub fn pre_move(
        &mut self,
        graph: &mut Graph,
        passenger: &RiderBody,
        deck: Option<&DeckMotion>,
        dt: f32,
    ) -> bool {
        let RiderBody { body, physics, up } = *passenger;
        let Some(actual) = scene::world_pose(graph, body) else {
            return false;
        };
        let mut ahead = actual;
        match deck {
            Some(deck) if deck.from == deck.to => self.carry.velocity = Vector3::zeros(),
            Some(deck) => ahead = self.carry.pull(&actual, deck, &up),
            None => ahead.translation.vector += self.carry.velocity * physics.step(graph, dt),
        }
        if ahead == actual {
            return true;
        }
        ahead.rotation = scene::readable(ahead.rotation);
        show(graph, passenger, &ahead);
        // An order from the body's own script comes later, and so replaces this one.
        physics.move_to(&mut graph[body], ahead.translation.vector);
        let rotation = self.sign.steer(graph, body, ahead.rotation);
        physics.turn_to(&mut graph[body], rotation);
        self.detour = scene::world_pose(graph, body).map(|shown| [actual, shown]);
        true
    }

    /// Puts the node back, so that it is drawn in step with the deck. What a script wrote to its
    /// transform becomes an order as well. Returns false if that was a teleport.
    pub fn after_scripts(&mut self, graph: &mut Graph, passenger: &RiderBody, now: &Pose) -> bool {
        let RiderBody { body, physics, .. } = *passenger;
        let Some([mut actual, shown]) = self.detour.take() else {
            return true;
        };
        let walked = now.translation.vector - shown.translation.vector;
        if walked != Vector3::zeros() {
            physics.move_to(&mut graph[body], now.translation.vector);
            actual.translation.vector += walked;
        }
        if now.rotation != shown.rotation {
            actual.rotation = now.rotation;
        }
        let stays = walked.norm() <= TELEPORT;
        if stays {
            show(graph, passenger, &actual);
        }
        if now.rotation != shown.rotation {
            let rotation = self.sign.steer(graph, body, now.rotation);
            physics.turn_to(&mut graph[body], rotation);
        }
        stays
    }
}

fn show(graph: &mut Graph, passenger: &RiderBody, pose: &Pose) {
    scene::set_world_pose(graph, passenger.body, pose);
    passenger.physics.refresh_quietly(graph, passenger.body);
}
