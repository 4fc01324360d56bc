//! Carries a position-based kinematic body.
//!
//! Its script names the place to be at next, counting from where the body is, and that order cannot
//! be read back to add to it. So the script is shown the body already moved by the deck.

use super::rider_body::{RiderBody, TELEPORT};
use crate::engine::{self, Body, QuaternionSign};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use motionkit_core::{
    platform::{DeckMotion, PositionCarry},
    Pose,
};

/// Metres a second. An order to go faster than this, on top of the deck's speed, is a teleport.
const TOP_SPEED: f32 = 60.0;

#[derive(Debug, Default)]
pub(super) struct PositionRider {
    carry: PositionCarry,
    sign: QuaternionSign,
    /// Where physics has the body, and where the game's scripts were shown it, if that differs.
    shown: Option<[Pose; 2]>,
    /// Where its node was left for the coming step, and where it was ordered to.
    left: Option<[Vector3<f32>; 2]>,
    /// The deck's poses that go with those two. The deck may yet stop short of the second.
    deck: Option<DeckMotion>,
    /// The world has been moved since its script may have given an order.
    shifted: bool,
}

impl PositionRider {
    pub fn leave(&mut self, keep: impl FnOnce(Vector3<f32>) -> Vector3<f32>) {
        self.carry.velocity = keep(self.carry.velocity);
        self.change_deck();
    }

    pub fn change_deck(&mut self) {
        self.deck = None;
    }

    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        for pose in self.shown.iter_mut().flatten() {
            pose.translation.vector += shift;
        }
        self.left.iter_mut().flatten().for_each(|it| *it += shift);
        self.deck.iter_mut().for_each(|deck| deck.shift_by(shift));
        self.shifted = true;
    }

    /// Whether it has got to `pose` by something other than a step of this length.
    pub fn was_teleported(&self, state: &Body, pose: &Pose, step: f32) -> bool {
        let speed = state.velocity.norm();
        let speed = speed.min(self.carry.velocity.norm() + TOP_SPEED);
        let is_far = |place: &Vector3<f32>| {
            (pose.translation.vector - place).norm() > speed * step + TELEPORT
        };
        self.left.is_some_and(|places| places.iter().all(is_far))
    }

    /// Where the deck's coming motion would take it from `actual`; with no deck, it is in the air.
    /// `stepped` is whether physics has carried out the last orders.
    pub fn plan(
        &mut self,
        body: &RiderBody,
        actual: &Pose,
        deck: Option<DeckMotion>,
        (stepped, step): (bool, f32),
    ) -> Pose {
        let last = self.deck.take();
        let mut ahead = *actual;
        let Some(mut deck) = deck else {
            ahead.translation.vector += self.carry.velocity * step;
            return ahead;
        };
        deck.from = last.map_or(deck.from, |last| if stepped { last.to } else { last.from });
        self.deck = Some(deck);
        match deck.moves() {
            true => ahead = self.carry.pull(actual, &deck, &body.up),
            false => self.carry.velocity = Vector3::zeros(),
        }
        ahead
    }

    /// A wall lets it go only this fast.
    pub fn limit(&mut self, velocity: Vector3<f32>) {
        self.carry.velocity = velocity;
    }

    /// Shows the game's scripts the body at `ahead`, and orders it there.
    pub fn pre_move(
        &mut self,
        graph: &mut Graph,
        body: &RiderBody,
        actual: &Pose,
        mut ahead: Pose,
    ) {
        self.shifted = false;
        self.left = Some([actual, &ahead].map(|pose| pose.translation.vector));
        if ahead == *actual {
            return;
        }
        ahead.rotation = engine::readable(ahead.rotation);
        show(graph, body, &ahead);
        // An order from the body's own script comes later, and so replaces this one.
        let physics = body.physics;
        physics.move_to(&mut graph[body.node], ahead.translation.vector);
        let rotation = self.sign.choose(graph, body.node, ahead.rotation);
        physics.turn_to(&mut graph[body.node], rotation);
        self.shown = engine::world_pose(graph, body.node).map(|shown| [*actual, shown]);
    }

    /// Puts the node back, so that it is drawn in step with the deck. What a script wrote to its
    /// transform becomes an order as well. Returns false if that was a teleport.
    pub fn after_scripts(&mut self, graph: &mut Graph, body: &RiderBody, now: &Pose) -> bool {
        let (node, physics, position) = (body.node, body.physics, now.translation.vector);
        let Some([mut actual, shown]) = self.shown.take() else {
            let stays = self
                .left
                .is_none_or(|[left, _]| (position - left).norm() <= TELEPORT);
            self.left = Some([position; 2]);
            if std::mem::take(&mut self.shifted) {
                physics.move_to(&mut graph[node], position);
            }
            return stays;
        };
        let walked = position - shown.translation.vector;
        let shifted = std::mem::take(&mut self.shifted);
        if walked != Vector3::zeros() || shifted {
            physics.move_to(&mut graph[node], position);
            actual.translation.vector += walked;
        }
        if now.rotation != shown.rotation {
            actual.rotation = now.rotation;
        }
        let stays = walked.norm() <= TELEPORT;
        if stays && shifted {
            engine::set_world_pose(graph, node, &actual);
            engine::teleport_now(graph, node);
        } else if stays {
            show(graph, body, &actual);
        }
        if now.rotation != shown.rotation || shifted {
            let rotation = self.sign.choose(graph, node, now.rotation);
            physics.turn_to(&mut graph[node], rotation);
        }
        self.left = Some([actual.translation.vector, position]);
        stays
    }

    /// Replaces an order that a move of the world has outdated, if the body was moved with it.
    pub fn after_messages(&mut self, graph: &mut Graph, body: &RiderBody, now: &Pose) {
        if let Some([left, goal]) = self.left.filter(|_| std::mem::take(&mut self.shifted)) {
            if (now.translation.vector - left).norm() <= TELEPORT {
                body.physics.move_to(&mut graph[body.node], goal);
            }
        }
    }
}

fn show(graph: &mut Graph, body: &RiderBody, pose: &Pose) {
    engine::set_world_pose(graph, body.node, pose);
    body.physics.refresh_quietly(graph, body.node);
}
