//! Gives the body the deck's motion for the coming physics step.

use super::{state::RideState, CarryMethod, Ride};
use crate::{
    engine::{world_pose, Body},
    riders::{context::RideContext, rider_body::is_kinematic, walls::allowed_shift},
};
use motionkit_core::Pose;

impl Ride {
    /// Before the game's code: moves a position-based body to where the deck will take it.
    pub fn pre_move(&mut self, context: &mut RideContext) {
        let Some(carrier) = self.carrier().filter(|_| self.is_carried_by_position()) else {
            return;
        };
        if self.state.aboard().is_some() && !self.follow_carrier(context) {
            return self.end(context);
        }
        let deck = self.deck_motion();
        let is_held = self.is_held_by_ground();
        let actual = world_pose(context.graph, self.body.node);
        let (CarryMethod::Position(rider), Some(actual)) = (&mut self.method, actual) else {
            return self.end(context);
        };
        if is_held {
            rider.change_deck();
        }
        let time = context.time(&self.body);
        let mut ahead = rider.plan(&self.body, &actual, deck, &time);
        let shift = ahead.translation.vector - actual.translation.vector;
        let allowed = allowed_shift(context, &self.body, carrier, shift);
        if allowed != shift {
            ahead.translation.vector = actual.translation.vector + allowed;
            rider.limit(allowed / time.orders.step.max(f32::EPSILON));
        }
        rider.pre_move(context.graph, &self.body, &actual, ahead);
    }

    /// After the game's code: adds the deck's motion to whatever that asked for. With `must_end`,
    /// or after a teleport, the body is left its own velocity alone.
    pub fn carry(&mut self, context: &mut RideContext, must_end: bool) {
        let Some((state, pose)) = self.read(context) else {
            return self.end(context);
        };
        let teleports = &context.world.teleports;
        if self
            .teleports
            .hears(teleports, context.graph, self.body.node)
        {
            return self.end(context);
        }
        let has_deck = self.follow_carrier(context);
        let seconds = context.time(&self.body).orders.step;
        let goes_on = match &mut self.method {
            CarryMethod::Position(rider) => rider.finish(context.graph, &self.body, &pose, seconds),
            CarryMethod::Velocity(_) if must_end => false,
            CarryMethod::Velocity(_) => self.add_deck_velocity(context, &state, &pose, has_deck),
        };
        self.children.hold_places(context.graph, &self.body);
        if must_end || !goes_on {
            self.end(context);
        }
    }

    /// Returns whether the ride goes on.
    fn add_deck_velocity(
        &mut self,
        context: &mut RideContext,
        state: &Body,
        pose: &Pose,
        has_deck: bool,
    ) -> bool {
        let deck = self.deck_motion().filter(|_| has_deck);
        let (CarryMethod::Velocity(rider), Some(link)) = (&mut self.method, self.state.link())
        else {
            return false;
        };
        let step = context.time(&self.body).orders.step;
        if !rider.add_deck_velocity(state, pose, deck.as_ref(), step) {
            return false;
        }
        let is_stranded = matches!(self.state, RideState::Aboard(_)) && !has_deck;
        if is_stranded {
            rider.leave(|velocity| link.surface.rules.kept.of(velocity, &self.body.up));
        }
        if is_kinematic(self.kind) {
            // The body's own move may use up the room that the deck's would have.
            let own = state.velocity * step;
            let whole = own + rider.carried() * step;
            let allow = |shift| allowed_shift(context, &self.body, link.carrier, shift);
            let allowed = allow(whole);
            if allowed != whole {
                rider.limit((allowed - allow(own)) / step);
            }
        }
        rider.write(context.graph, &self.body, state);
        !is_stranded
    }
}
