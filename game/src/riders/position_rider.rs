//! Carries a position-based kinematic body.
//!
//! Its script names the place to be at next, counting from where the body is, and that order cannot
//! be read back to add to it. So the script is shown the body already moved by the deck.

use super::rider_body::RiderBody;
use crate::{
    engine::{readable, set_world_pose, teleport_now, world_pose, QuaternionSign},
    world::GameTime,
};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use motionkit_core::{
    platform::{DeckMotion, PositionCarry},
    teleport::is_teleport,
    Pose,
};

/// While the game's code runs, the node is not where physics has the body.
#[derive(Clone, Copy, Debug)]
struct PreMove {
    actual: Pose,
    shown: Pose,
}

/// The move that the body was ordered to make in the coming step.
#[derive(Clone, Copy, Debug)]
struct Order {
    from: Vector3<f32>,
    to: Vector3<f32>,
}

#[derive(Debug, Default)]
pub(super) struct PositionRider {
    carry: PositionCarry,
    sign: QuaternionSign,
    pre_move: Option<PreMove>,
    order: Option<Order>,
    /// The deck's motion that goes with `order`. The deck may yet stop short of its end.
    deck: Option<DeckMotion>,
    /// The deck has been teleported since the body's script may have given an order.
    is_shifted: bool,
}

impl PositionRider {
    /// The velocity that the body has from the deck.
    pub fn carried(&self) -> Vector3<f32> {
        self.carry.velocity
    }

    pub fn leave(&mut self, keep: impl FnOnce(Vector3<f32>) -> Vector3<f32>) {
        self.carry.velocity = keep(self.carry.velocity);
        self.change_deck();
    }

    pub fn change_deck(&mut self) {
        self.deck = None;
    }

    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        if let Some(pre_move) = &mut self.pre_move {
            pre_move.actual.translation.vector += shift;
            pre_move.shown.translation.vector += shift;
        }
        if let Some(order) = &mut self.order {
            order.from += shift;
            order.to += shift;
        }
        if let Some(deck) = &mut self.deck {
            deck.shift_by(shift);
        }
        self.is_shifted = true;
    }

    /// Whether the body has got to `pose` by something other than a step of `seconds`.
    pub fn was_teleported(&self, pose: &Pose, seconds: f32) -> bool {
        self.order.is_some_and(|Order { from, to }| {
            is_teleport(pose.translation.vector - from, &[to - from], seconds)
        })
    }

    /// Where the deck's coming motion would take the body from `actual`. With no deck, it is in the air.
    pub fn plan(
        &mut self,
        body: &RiderBody,
        actual: &Pose,
        deck: Option<DeckMotion>,
        time: &GameTime,
    ) -> Pose {
        let last = self.deck.take();
        let mut ahead = *actual;
        let Some(mut deck) = deck else {
            // Physics carries out orders even in steps of no length, which may go on.
            if time.last_step != Some(0.0) {
                ahead.translation.vector += self.carry.velocity * time.orders.step;
            }
            return ahead;
        };
        if let Some(last) = last {
            let was_made = time.last_step.is_some();
            deck.from = if was_made { last.to } else { last.from };
        }
        self.deck = Some(deck);
        if deck.moves() {
            ahead = self.carry.pull(actual, &deck, &body.up);
        } else {
            self.carry.velocity = Vector3::zeros();
        }
        ahead
    }

    /// A wall lets the body go only this fast.
    pub fn limit(&mut self, velocity: Vector3<f32>) {
        self.carry.velocity = velocity;
    }

    /// Shows the game's code the body at `ahead`, and orders it there.
    pub fn pre_move(
        &mut self,
        graph: &mut Graph,
        body: &RiderBody,
        actual: &Pose,
        mut ahead: Pose,
    ) {
        self.is_shifted = false;
        self.order = Some(Order {
            from: actual.translation.vector,
            to: ahead.translation.vector,
        });
        if ahead == *actual {
            return;
        }
        ahead.rotation = readable(ahead.rotation);
        show(graph, body, &ahead);
        // An order from the body's own script comes later, and so replaces this one.
        let physics = body.physics;
        physics.move_to(&mut graph[body.node], ahead.translation.vector);
        let rotation = self.sign.choose(graph, body.node, ahead.rotation);
        physics.turn_to(&mut graph[body.node], rotation);
        self.pre_move = world_pose(graph, body.node).map(|shown| PreMove {
            actual: *actual,
            shown,
        });
    }

    /// Cleans up after a tick that never got to [`Self::finish`], because its scripts did not run.
    pub fn abandon_pre_move(&mut self, graph: &mut Graph, body: &RiderBody, has_stepped: bool) {
        let Some(PreMove { actual, shown }) = self.pre_move.take() else {
            return;
        };
        if !has_stepped && world_pose(graph, body.node) == Some(shown) {
            show(graph, body, &actual);
        }
    }

    /// Puts the node back, so that it is drawn in step with the deck. What a script wrote to its
    /// transform becomes an order as well. Returns false if that was a teleport.
    pub fn finish(
        &mut self,
        graph: &mut Graph,
        body: &RiderBody,
        now: &Pose,
        seconds: f32,
    ) -> bool {
        let RiderBody { node, physics, .. } = *body;
        let position = now.translation.vector;
        let is_shifted = std::mem::take(&mut self.is_shifted);
        let Some(PreMove { mut actual, shown }) = self.pre_move.take() else {
            let stays = !self.was_teleported(now, seconds);
            self.order = Some(Order {
                from: position,
                to: position,
            });
            if is_shifted {
                physics.move_to(&mut graph[node], position);
            }
            return stays;
        };
        let walked = position - shown.translation.vector;
        if walked != Vector3::zeros() || is_shifted {
            physics.move_to(&mut graph[node], position);
            actual.translation.vector += walked;
        }
        let is_turned = now.rotation != shown.rotation;
        if is_turned {
            actual.rotation = now.rotation;
        }
        let stays = !is_teleport(walked, &[], seconds);
        if stays && is_shifted {
            set_world_pose(graph, node, &actual);
            teleport_now(graph, node);
        } else if stays {
            show(graph, body, &actual);
        }
        if is_turned || is_shifted {
            let rotation = self.sign.choose(graph, node, now.rotation);
            physics.turn_to(&mut graph[node], rotation);
        }
        self.order = Some(Order {
            from: actual.translation.vector,
            to: position,
        });
        stays
    }
}

/// Moves the node, and not the body in physics.
fn show(graph: &mut Graph, body: &RiderBody, pose: &Pose) {
    set_world_pose(graph, body.node, pose);
    body.physics.refresh_quietly(graph, body.node);
}
