//! Follows a physics step: the body boards, changes decks, leaves or lands.

use super::{
    state::{Aboard, CarrierLink, RideState},
    CarryMethod, Ride,
};
use crate::{
    engine::{is_velocity_pending, teleport_now, Body},
    riders::{
        carrier::USUAL_HOVER,
        context::RideContext,
        flight::{Flight, FlightStatus},
        ground::{Footing, GroundProbe, Support},
        rider_body::is_kinematic,
    },
    world::foothold,
};
use fyrox::core::{algebra::Vector3, pool::Handle};
use motionkit_core::{platform::DeckMotion, Pose};

/// Steps for which a rider may have nothing under it, as over a seam, and still be aboard.
const GRACE_STEPS: u8 = 3;
/// Two riders that fall off leaning on each other each seem to stand on the other, ever higher.
const TALLEST_STACK: u8 = 48;

impl Ride {
    /// Sees what the body stands on, and leaves it its own velocity.
    pub fn follow_step(&mut self, context: &mut RideContext) {
        let last_step = context.time(&self.body).last_step;
        if let CarryMethod::Position(rider) = &mut self.method {
            rider.abandon_pre_move(context.graph, &self.body, last_step.is_some());
        }
        let Some((state, pose)) = self.read(context) else {
            return self.end(context);
        };
        self.body.up = self.body.physics.up(context.graph);
        if last_step.is_some() {
            self.body.unstepped_shift = Vector3::zeros();
        }
        if self.was_teleported(context.graph, context.world) {
            self.follow_carrier(context);
            if self.was_teleported(context.graph, context.world) {
                return self.end(context);
            }
            teleport_now(context.graph, self.body.node);
        }
        self.children.restore_places(context.graph);
        if let Some(step) = last_step.filter(|&step| step > 0.0) {
            return self.follow_footing(context, &state, &pose, step);
        }
        let deck = self.deck_motion();
        if let CarryMethod::Velocity(rider) = &mut self.method {
            match last_step {
                Some(_) => rider.follow_instant_step(&state, &pose, deck.as_ref()),
                None => rider.undo_deck_velocity(&state, &pose),
            }
            rider.write(context.graph, &self.body, &state);
        }
    }

    /// Takes in a physics step of `step` seconds.
    pub(super) fn follow_footing(
        &mut self,
        context: &mut RideContext,
        state: &Body,
        pose: &Pose,
        step: f32,
    ) {
        let rise = self.own_velocity(state).dot(&self.body.up);
        self.centre = pose.translation.vector;
        if let CarryMethod::Velocity(rider) = &mut self.method {
            let is_written = || is_velocity_pending(&context.graph[self.body.node]);
            rider.read(&self.body, state, pose, is_written);
            self.centre = rider.centre();
        }
        let earlier_newcomers = context.newcomers.len();
        let footing = self.probe(context);
        let normal = self.board_or_leave(context, &footing, state);
        if self.state.aboard().is_none() {
            // What stands on this body has no deck to board through it.
            context.newcomers.truncate(earlier_newcomers);
        }
        let status = match &mut self.state {
            RideState::Boarding | RideState::Ended => return self.end(context),
            RideState::Aboard(_) => FlightStatus::Jumping,
            // It has landed on something that does not carry it, and slides on by itself.
            RideState::Airborne(..) if footing.support.is_some() => FlightStatus::Flying,
            RideState::Airborne(_, flight) => flight.advance(rise, step),
        };
        if status != FlightStatus::Flying {
            self.remove_deck_velocity(context, &footing, normal, pose, step);
        }
        if let CarryMethod::Velocity(rider) = &mut self.method {
            rider.write(context.graph, &self.body, state);
        }
        if status != FlightStatus::Jumping {
            self.end(context);
        }
    }

    /// The velocity that the game asked for in the last step, less the deck's part.
    fn own_velocity(&self, state: &Body) -> Vector3<f32> {
        match &self.method {
            CarryMethod::Velocity(rider) => rider.own_velocity(),
            CarryMethod::Position(rider) => state.velocity - rider.carried(),
        }
    }

    fn remove_deck_velocity(
        &mut self,
        context: &mut RideContext,
        footing: &Footing,
        normal: Option<Vector3<f32>>,
        pose: &Pose,
        step: f32,
    ) {
        let is_held = self.is_held_by_ground();
        let CarryMethod::Velocity(rider) = &mut self.method else {
            return;
        };
        let still = DeckMotion {
            dt: step,
            ..DeckMotion::still(*pose)
        };
        let aboard = self.state.aboard().filter(|_| !is_held);
        let deck = aboard.map_or(still, |aboard| aboard.link.surface.motion);
        // In a game that loads paused, the deck has not made the motion yet.
        let time = context.time(&self.body);
        let is_paused = time.last_step.is_none() && time.step == 0.0;
        let normal = normal.filter(|_| !is_held && !is_paused);
        rider.remove_deck_velocity(&deck, normal, footing.has_friction);
        let mut joined = context.world.bodies.joints.assembly(self.body.node);
        if deck.moves() && joined.next().is_some() {
            rider.avoid_misread_rotation(context.graph, &self.body);
        }
    }

    fn probe(&self, context: &mut RideContext) -> Footing {
        let hover = match self.state.link() {
            Some(link) => link.surface.rules.hover.max(USUAL_HOVER),
            None => context.registry.highest_hover(),
        };
        let mut probe = GroundProbe::new(self.body, self.centre, hover);
        probe.carrier = self.state.carried_by().map(|it| it.carrier);
        let rider = match &self.method {
            CarryMethod::Velocity(rider) if !is_kinematic(self.kind) => rider,
            _ => {
                probe.find_above(context);
                return probe.by_sweeps(context.graph, context.registry);
            }
        };
        probe.carried = rider.carried();
        let mut footing = probe.by_contacts(context);
        if footing.support.is_none() && self.state.link().is_some() {
            footing.support = foothold(&context.graph[self.body.node]).map(|body| Support {
                body,
                normal: self.body.up,
                gap: 0.0,
            });
            footing.is_hovering = footing.support.is_some();
        }
        // A body that was placed just above the deck, or that hops a little, is as good as on it.
        let is_airborne = matches!(self.state, RideState::Airborne(..));
        let is_in_jump = is_airborne || rider.is_jumping(&self.body.up);
        let may_hover = hover > USUAL_HOVER;
        if footing.support.is_none() && (may_hover || !is_in_jump) {
            let below = probe.by_sweeps(context.graph, context.registry);
            let counts = |body: Handle<_>| may_hover || context.registry.carried_by(body).is_some();
            footing.support = below.support.filter(|support| counts(support.body));
            footing.shares_ground = below.shares_ground;
            footing.is_hovering = true;
        }
        probe.follow_joints(context, &mut footing);
        footing
    }

    /// Returns the normal of the body's footing, if it touches a deck.
    fn board_or_leave(
        &mut self,
        context: &mut RideContext,
        footing: &Footing,
        state: &Body,
    ) -> Option<Vector3<f32>> {
        if let (CarryMethod::Velocity(rider), Some(wall)) = (&mut self.method, footing.wall) {
            rider.meet_wall(wall);
        }
        let Some((aboard, support)) = self.deck_for(context, footing, state).zip(footing.support)
        else {
            self.lose_touch(context, footing);
            return None;
        };
        if self.state.carried_by().map(|it| it.carrier) != Some(aboard.link.carrier) {
            let motion = &aboard.link.surface.motion;
            match &mut self.method {
                CarryMethod::Velocity(rider) => rider.board(motion, support.normal),
                CarryMethod::Position(rider) => rider.change_deck(),
            }
        }
        self.enter(RideState::Aboard(aboard), context);
        (!footing.is_hovering).then_some(support.normal)
    }

    /// Where `footing` puts the body, if it may ride there.
    fn deck_for(&self, context: &RideContext, footing: &Footing, state: &Body) -> Option<Aboard> {
        let support = footing.support?;
        let below = context.registry.carried_by(support.body)?;
        let link = match self.state.aboard() {
            Some(aboard) if aboard.link.carrier == below.carrier => aboard.link,
            _ => {
                let surface = context.registry.surface(below.carrier)?;
                if surface.jumped || self.is_passed_by(&surface.motion, context, footing, state) {
                    return None;
                }
                CarrierLink {
                    carrier: below.carrier,
                    surface,
                }
            }
        };
        let is_admitted = link.surface.rules.admit(footing.groups, support.gap);
        (is_admitted && below.level < TALLEST_STACK).then_some(Aboard {
            link,
            level: below.level + 1,
            shares_ground: footing.shares_ground,
            steps_out_of_touch: 0,
        })
    }

    /// A moving deck takes neither a body that firm ground holds, nor an idle one above it.
    fn is_passed_by(
        &self,
        motion: &DeckMotion,
        context: &RideContext,
        footing: &Footing,
        state: &Body,
    ) -> bool {
        // In a saved game, what rode a moving deck was saved with a velocity.
        let was_idle = context.time(&self.body).tick == 1
            && is_kinematic(self.kind)
            && state.velocity == Vector3::zeros();
        let slides_past = footing.shares_ground && !motion.lifts(self.centre, &self.body.up);
        (slides_past || was_idle) && motion.shift_at(self.centre) != Vector3::zeros()
    }

    fn lose_touch(&mut self, context: &mut RideContext, footing: &Footing) {
        let RideState::Aboard(aboard) = &mut self.state else {
            return;
        };
        aboard.steps_out_of_touch += 1;
        aboard.shares_ground = footing.shares_ground;
        let link = aboard.link;
        let up = self.body.up;
        let kept = |velocity: Vector3<f32>| link.surface.rules.kept.of(velocity, &up);
        let is_off = footing.support.is_some() || aboard.steps_out_of_touch > GRACE_STEPS;
        match &mut self.method {
            CarryMethod::Velocity(rider) if is_off || rider.is_jumping(&up) => rider.leave(kept),
            CarryMethod::Velocity(_) => return,
            CarryMethod::Position(rider) => rider.leave(kept),
        }
        self.enter(RideState::Airborne(link, Flight::default()), context);
    }
}
