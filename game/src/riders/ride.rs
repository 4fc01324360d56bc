//! One body's ride, from boarding until it lands somewhere else.

use super::{
    carrier::{Surface, USUAL_HOVER},
    child_bodies::ChildBodies,
    context::RideContext,
    ground::{GroundContact, GroundProbe},
    link::CarrierLink,
    position_rider::PositionRider,
    rider_body::{is_kinematic, RiderBody},
    velocity_rider::VelocityRider,
    walls::allowed_shift,
};
use crate::engine::{self, Body, Physics};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{platform::DeckMotion, Pose};

/// Steps for which a rider may have nothing under it, as over a seam, and still be aboard.
const GRACE: u8 = 3;
/// Seconds after which one that has not landed is taken to be flying, and is left to itself.
const LONGEST_JUMP: f32 = 4.0;

#[derive(Debug)]
enum CarryMethod {
    Velocity(VelocityRider),
    Position(PositionRider),
}

#[derive(Debug)]
pub(super) struct Ride {
    body: RiderBody,
    kind: RigidBodyType,
    method: CarryMethod,
    children: ChildBodies,
    /// Its centre of mass after the last step.
    centre: Vector3<f32>,
    /// `None` until it has boarded.
    link: Option<CarrierLink>,
    /// It stands on firm ground as well, which holds it unless the deck rises.
    shares_ground: bool,
    steps_out_of_touch: u8,
    seconds_in_air: f32,
}

impl Ride {
    /// `None` for a body that does not stand on a deck, cannot ride, or already does.
    pub fn board(context: &mut RideContext, node: Handle<Node>) -> Option<Self> {
        let (physics, state) = <dyn Physics>::of(context.graph.try_get_node(node).ok()?)?;
        if context.index.knows(node) {
            return None;
        }
        let body = RiderBody::new(context.graph, node, physics);
        let mut ride = Self {
            body,
            kind: state.kind,
            method: match state.kind {
                RigidBodyType::Static => return None,
                RigidBodyType::KinematicPositionBased => CarryMethod::Position(Default::default()),
                _ => CarryMethod::Velocity(VelocityRider::new(context.graph, &body)),
            },
            children: ChildBodies::default(),
            centre: Vector3::zeros(),
            link: None,
            shares_ground: false,
            steps_out_of_touch: 0,
            seconds_in_air: 0.0,
        };
        let (state, pose) = ride.read(context)?;
        let step = context.time(physics.dimension()).orders.step;
        ride.follow_step(context, &state, &pose, step)
            .then_some(ride)
    }

    pub fn node(&self) -> Handle<Node> {
        self.body.node
    }

    /// Sees what the body stands on, and leaves it its own velocity. Like the next ones, returns
    /// whether the ride goes on.
    pub fn before_scripts(&mut self, context: &mut RideContext) -> bool {
        let Some((state, pose)) = self.read(context) else {
            return self.end(context);
        };
        let last_step = context.time(self.body.physics.dimension()).last_step;
        self.body.up = self.body.physics.up(context.graph);
        if last_step.is_some() {
            self.body.unstepped_shift = Vector3::zeros();
        }
        let step = last_step.unwrap_or(0.0);
        if self.was_teleported(&state, &pose, step) {
            self.follow_carrier(context);
            if self.was_teleported(&state, &pose, step) {
                return self.end(context);
            }
            engine::teleport_now(context.graph, self.body.node);
        }
        self.children.before_scripts(context.graph);
        if step > 0.0 {
            return self.follow_step(context, &state, &pose, step);
        }
        let deck = self.deck_motion();
        if let CarryMethod::Velocity(rider) = &mut self.method {
            match last_step {
                Some(_) => rider.follow_instant_step(&state, &pose, deck.as_ref()),
                None => rider.undo_deck_velocity(&state, &pose),
            }
            rider.write(context.graph, &self.body, &state);
        }
        true
    }

    /// Still before the game's scripts: moves a kinematic character to where the deck will take it.
    pub fn pre_move(&mut self, context: &mut RideContext) -> bool {
        let (CarryMethod::Position(_), Some(link)) = (&self.method, self.link) else {
            return true;
        };
        if link.level.is_some() {
            match context.planned_surface(link.carrier) {
                Some(surface) if !surface.jumped => self.follow_surface(surface),
                _ => return self.end(context),
            }
        }
        let (deck, time) = (
            self.deck_motion(),
            *context.time(self.body.physics.dimension()),
        );
        let actual = engine::world_pose(context.graph, self.body.node);
        let is_held = self.is_held_by_ground();
        let (CarryMethod::Position(rider), Some(actual)) = (&mut self.method, actual) else {
            return self.end(context);
        };
        if is_held {
            rider.change_deck();
        }
        // Physics carries out orders even in steps of no length, which may go on.
        let step = if time.last_step == Some(0.0) {
            0.0
        } else {
            time.orders.step
        };
        let stepped = time.last_step.is_some();
        let mut ahead = rider.plan(&self.body, &actual, deck, (stepped, step));
        let shift = ahead.translation.vector - actual.translation.vector;
        let allowed = allowed_shift(context, &self.body, link.carrier.node, shift);
        if allowed != shift {
            ahead.translation.vector = actual.translation.vector + allowed;
            rider.limit(allowed / time.orders.step.max(f32::EPSILON));
        }
        rider.pre_move(context.graph, &self.body, &actual, ahead);
        true
    }

    /// Adds the deck's motion to whatever the game's scripts asked for.
    pub fn after_scripts(&mut self, context: &mut RideContext) -> bool {
        let Some((state, pose)) = self.read(context) else {
            return self.end(context);
        };
        let has_deck = self.follow_carrier(context);
        let goes_on = match &mut self.method {
            CarryMethod::Position(rider) => rider.after_scripts(context.graph, &self.body, &pose),
            CarryMethod::Velocity(_) => self.add_deck_velocity(context, &state, &pose, has_deck),
        };
        self.children.after_scripts(context.graph, &self.body);
        goes_on || self.end(context)
    }

    /// For when a message has changed the deck's motion, or the length of the step.
    pub fn revise(&mut self, context: &mut RideContext) -> bool {
        let Some((state, pose)) = self.read(context) else {
            return self.end(context);
        };
        let has_deck = self.follow_carrier(context);
        match &mut self.method {
            CarryMethod::Position(rider) => rider.after_messages(context.graph, &self.body, &pose),
            CarryMethod::Velocity(rider) if rider.was_teleported(&state, &pose, 0.0) => {}
            CarryMethod::Velocity(rider) => {
                rider.undo_deck_velocity(&state, &pose);
                rider.write(context.graph, &self.body, &state);
                let own = self.read(context).map_or(state, |(own, _)| own);
                return self.add_deck_velocity(context, &own, &pose, has_deck) || self.end(context);
            }
        }
        true
    }

    /// Ends the ride, leaving the body its own velocity alone.
    pub fn stop(&mut self, context: &mut RideContext) {
        if let (Some((state, pose)), CarryMethod::Velocity(rider)) =
            (self.read(context), &mut self.method)
        {
            rider.undo_deck_velocity(&state, &pose);
            rider.write(context.graph, &self.body, &state);
        }
        self.end(context);
    }

    /// `None` once it is no longer the body that boarded, or something else moves it.
    fn read(&self, context: &RideContext) -> Option<(Body, Pose)> {
        let node = context.graph.try_get_node(self.body.node).ok()?;
        let state = self.body.physics.body(node)?;
        let pose = engine::world_pose(context.graph, self.body.node)?;
        let rides = state.kind == self.kind
            && node.is_globally_enabled()
            && context.index.is_free(context.graph, node, state.kind);
        rides.then_some((state, pose))
    }

    fn was_teleported(&self, state: &Body, pose: &Pose, step: f32) -> bool {
        match &self.method {
            CarryMethod::Velocity(rider) => rider.was_teleported(state, pose, step),
            CarryMethod::Position(rider) => rider.was_teleported(state, pose, step),
        }
    }

    fn aboard(&self) -> Option<&CarrierLink> {
        self.link.as_ref().filter(|link| link.level.is_some())
    }

    /// The motion that it takes part in. `None` in the air.
    fn deck_motion(&self) -> Option<DeckMotion> {
        let mut motion = self.aboard()?.surface.motion;
        if self.is_held_by_ground() {
            (motion.from, motion.belt) = (motion.to, Vector3::zeros());
        }
        Some(motion)
    }

    fn is_held_by_ground(&self) -> bool {
        let slides =
            |motion: &DeckMotion| motion.moves() && !motion.lifts(self.centre, &self.body.up);
        self.shares_ground
            && self
                .aboard()
                .is_some_and(|link| slides(&link.surface.motion))
    }

    /// Reads the carrier again. Returns false if it has gone, or has just jumped away.
    fn follow_carrier(&mut self, context: &mut RideContext) -> bool {
        let surface = self.link.and_then(|it| context.revised_surface(it.carrier));
        surface.is_some_and(|surface| {
            self.follow_surface(surface);
            !surface.jumped
        })
    }

    /// A game that teleports a deck moves its whole world, so the rider is expected to have gone too.
    fn follow_surface(&mut self, surface: Surface) {
        let Some(link) = &mut self.link else {
            return;
        };
        let old = std::mem::replace(&mut link.surface, surface);
        if surface.shift != old.shift {
            let shift: Vector3<f32> = (surface.shift - old.shift).cast();
            self.body.unstepped_shift += shift;
            self.centre += shift;
            match &mut self.method {
                CarryMethod::Velocity(rider) => rider.shift_by(&shift),
                CarryMethod::Position(rider) => rider.shift_by(&shift),
            }
        }
    }

    fn add_deck_velocity(
        &mut self,
        context: &mut RideContext,
        state: &Body,
        pose: &Pose,
        has_deck: bool,
    ) -> bool {
        let deck = self.deck_motion().filter(|_| has_deck);
        let (CarryMethod::Velocity(rider), Some(link)) = (&mut self.method, &self.link) else {
            return false;
        };
        let stays = rider.add_deck_velocity(state, pose, deck.as_ref());
        let stranded = stays && link.level.is_some() && !has_deck;
        if stranded {
            rider.leave(|velocity| link.surface.rules.kept.of(velocity, &self.body.up));
        }
        if stays && is_kinematic(self.kind) {
            let step = context.time(self.body.physics.dimension()).orders.step;
            let shift = rider.carried() * step;
            // Its own move may use up the room that the deck's would have.
            let own = state.velocity * step;
            let mut allow = |shift| allowed_shift(context, &self.body, link.carrier.node, shift);
            let allowed = allow(own + shift);
            if allowed != own + shift {
                rider.limit((allowed - allow(own)) / step);
            }
        }
        rider.write(context.graph, &self.body, state);
        stays && !stranded
    }

    /// Takes in a physics step of this length.
    fn follow_step(
        &mut self,
        context: &mut RideContext,
        state: &Body,
        pose: &Pose,
        step: f32,
    ) -> bool {
        self.centre = pose.translation.vector;
        if let CarryMethod::Velocity(rider) = &mut self.method {
            rider.read(&self.body, state, pose);
            self.centre = rider.centre();
        }
        let unvisited = context.found.len();
        let footing = self.probe(context);
        let normal = self.follow_footing(context, &footing, state);
        if self.aboard().is_none() {
            context.found.truncate(unvisited);
            self.seconds_in_air += step;
        }
        let in_air = footing.support.is_none() && self.seconds_in_air < LONGEST_JUMP;
        let goes_on = self.aboard().is_some() || (self.link.is_some() && in_air);
        let deck = self.aboard().map(|link| link.surface.motion);
        let is_held = self.is_held_by_ground();
        // In a game that loads paused, the deck has not made the motion yet.
        let time = context.time(self.body.physics.dimension());
        let is_paused = time.last_step.is_none() && time.step == 0.0;
        if let (CarryMethod::Velocity(rider), true) = (&mut self.method, self.link.is_some()) {
            if goes_on {
                let mut still = DeckMotion::still(*pose);
                still.dt = step;
                let deck = deck.filter(|_| !is_held).unwrap_or(still);
                rider.remove_deck_velocity(
                    &deck,
                    normal.filter(|_| !is_held && !is_paused),
                    footing.grips,
                );
                if deck.moves() && context.index.joined(self.body.node).next().is_some() {
                    rider.avoid_misread_rotation(context.graph, &self.body);
                }
            }
            rider.write(context.graph, &self.body, state);
        }
        goes_on || self.end(context)
    }

    /// How far above its deck it may be.
    fn hover(&self, context: &RideContext) -> f32 {
        let own = self
            .link
            .map(|link| link.surface.rules.hover.max(USUAL_HOVER));
        own.unwrap_or_else(|| context.index.highest_hover())
    }

    fn probe(&self, context: &mut RideContext) -> GroundContact {
        let mut probe = GroundProbe::new(self.body, self.centre, self.hover(context));
        probe.carrier = self.aboard().map(|link| link.carrier.node);
        let (CarryMethod::Velocity(rider), false) = (&self.method, is_kinematic(self.kind)) else {
            probe.find_above(context.graph, context.index, &mut context.found);
            return probe.by_sweeps(context.graph, context.index);
        };
        probe.carried = rider.carried();
        let mut footing = probe.by_contacts(context.graph, context.index, &mut context.found);
        // One that was placed just above the deck, or that hops a little, is as good as on it.
        let is_in_jump =
            (self.link.is_some() && probe.carrier.is_none()) || rider.is_jumping(&self.body.up);
        if footing.support.is_none() && (!is_in_jump || probe.reach > USUAL_HOVER) {
            let below = probe.by_sweeps(context.graph, context.index);
            let counts = |body: Handle<Node>| {
                probe.reach > USUAL_HOVER || context.index.carried_by(body).is_some()
            };
            footing.support = below.support.filter(|support| counts(support.body));
            (footing.shares_ground, footing.hovering) = (below.shares_ground, true);
        }
        probe.follow_joints(context.index, &mut footing, &mut context.found);
        footing
    }

    /// A deck takes neither a body that firm ground holds, nor an idle one that it passes under.
    fn link_for(
        &self,
        context: &RideContext,
        footing: &GroundContact,
        state: &Body,
    ) -> Option<CarrierLink> {
        CarrierLink::find(context, self.aboard(), footing, |motion| {
            // In a saved game, what rode a moving deck was saved with a velocity.
            let was_idle = context.time(self.body.physics.dimension()).tick == 1
                && is_kinematic(self.kind)
                && state.velocity == Vector3::zeros();
            let slides_past = footing.shares_ground && !motion.lifts(self.centre, &self.body.up);
            !(slides_past || was_idle) || motion.shift_at(self.centre) == Vector3::zeros()
        })
    }

    /// Boards, changes decks or leaves. Returns the normal of its footing, if it touches a deck.
    fn follow_footing(
        &mut self,
        context: &mut RideContext,
        footing: &GroundContact,
        state: &Body,
    ) -> Option<Vector3<f32>> {
        if let (CarryMethod::Velocity(rider), Some(wall)) = (&mut self.method, footing.wall) {
            rider.meet_wall(wall);
        }
        self.shares_ground = footing.shares_ground;
        if let Some((link, support)) = self.link_for(context, footing, state).zip(footing.support) {
            if self.aboard().map(|old| old.carrier.node) != Some(link.carrier.node) {
                match &mut self.method {
                    CarryMethod::Velocity(rider) => {
                        rider.board(&link.surface.motion, support.normal)
                    }
                    CarryMethod::Position(rider) => rider.change_deck(),
                }
            }
            link.store(&mut self.link, self.body.node, context);
            (self.steps_out_of_touch, self.seconds_in_air) = (0, 0.0);
            return (!footing.hovering).then_some(support.normal);
        }
        let link = *self.aboard()?;
        self.steps_out_of_touch += 1;
        let up = self.body.up;
        let kept = |velocity: Vector3<f32>| link.surface.rules.kept.of(velocity, &up);
        let off = footing.support.is_some() || self.steps_out_of_touch > GRACE;
        match &mut self.method {
            CarryMethod::Velocity(rider) if off || rider.is_jumping(&up) => rider.leave(kept),
            CarryMethod::Velocity(_) => return None,
            CarryMethod::Position(rider) => rider.leave(kept),
        }
        link.in_air().store(&mut self.link, self.body.node, context);
        None
    }

    /// Returns false, for the callers to pass on.
    fn end(&mut self, context: &mut RideContext) -> bool {
        if let Some(link) = self.link {
            link.in_air().store(&mut self.link, self.body.node, context);
        }
        context.index.forget(self.body.node);
        false
    }
}
