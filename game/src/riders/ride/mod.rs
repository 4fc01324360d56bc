//! One body's ride, from boarding until it lands somewhere else.
//!
//! `footing` changes the ride's state after each physics step, and `carry` moves the body for the next.

mod carry;
mod footing;
mod state;

use super::{
    carrier::{RiderChange, Surface},
    child_bodies::ChildBodies,
    context::RideContext,
    position_rider::PositionRider,
    rider_body::RiderBody,
    velocity_rider::VelocityRider,
};
use crate::{
    engine::{world_pose, Body, Physics},
    world::{TeleportListener, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{platform::DeckMotion, Pose};
use state::RideState;

#[derive(Debug)]
enum CarryMethod {
    Velocity(VelocityRider),
    Position(PositionRider),
}

#[derive(Debug)]
pub(super) struct Ride {
    state: RideState,
    body: RiderBody,
    kind: RigidBodyType,
    method: CarryMethod,
    children: ChildBodies,
    /// The body's centre of mass after the last step.
    centre: Vector3<f32>,
    teleports: TeleportListener,
}

impl Ride {
    /// `None` for a body that does not stand on a deck, cannot ride, or already does.
    pub fn board(context: &mut RideContext, node: Handle<Node>) -> Option<Self> {
        let (physics, state) = <dyn Physics>::of(context.graph.try_get_node(node).ok()?)?;
        if context.registry.contains(node) {
            return None;
        }
        let body = RiderBody::new(context.graph, node, physics);
        let method = match state.kind {
            RigidBodyType::Static => return None,
            RigidBodyType::KinematicPositionBased => CarryMethod::Position(Default::default()),
            _ => CarryMethod::Velocity(VelocityRider::new(context.graph, &body)),
        };
        let mut ride = Self {
            state: RideState::Boarding,
            body,
            kind: state.kind,
            method,
            children: ChildBodies::default(),
            centre: Vector3::zeros(),
            teleports: context.world.teleports.listen(),
        };
        let (state, pose) = ride.read(context)?;
        let step = context.time(&body).orders.step;
        ride.follow_footing(context, &state, &pose, step);
        (!ride.has_ended()).then_some(ride)
    }

    pub fn node(&self) -> Handle<Node> {
        self.body.node
    }

    /// The carrier that the body rides, or has jumped from.
    pub fn carrier(&self) -> Option<Handle<Node>> {
        self.state.link().map(|link| link.carrier)
    }

    /// The part of the body's velocity that the game's code is not shown.
    pub fn hidden_velocity(&self) -> Vector3<f32> {
        let deck = self.deck_motion().filter(|deck| deck.dt > 0.0);
        match (&self.method, deck) {
            (CarryMethod::Position(_), _) => Vector3::zeros(),
            (CarryMethod::Velocity(_), Some(deck)) => deck.velocity_at(self.centre),
            (CarryMethod::Velocity(rider), None) => rider.carried(),
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, RideState::Ended)
    }

    pub fn is_carried_by_position(&self) -> bool {
        matches!(self.method, CarryMethod::Position(_))
    }

    /// Whether something other than the last physics step has put the body where it is.
    pub fn was_teleported(&self, graph: &Graph, world: &World) -> bool {
        let Some((state, pose)) = self.read_body(graph) else {
            return false;
        };
        let time = world.clock.time(self.body.physics.dimension());
        let seconds = time.last_step.unwrap_or(0.0).max(time.orders.step);
        match &self.method {
            CarryMethod::Velocity(rider) => rider.was_teleported(&state, &pose, seconds),
            CarryMethod::Position(rider) => rider.was_teleported(&pose, seconds),
        }
    }

    fn read_body(&self, graph: &Graph) -> Option<(Body, Pose)> {
        let node = graph.try_get_node(self.body.node).ok()?;
        let state = self.body.physics.body(node)?;
        Some((state, world_pose(graph, self.body.node)?))
    }

    /// `None` once it is no longer the body that boarded, or something else moves it.
    fn read(&self, context: &RideContext) -> Option<(Body, Pose)> {
        let (state, pose) = self.read_body(context.graph)?;
        let node = &context.graph[self.body.node];
        let rides = state.kind == self.kind && context.registry.can_ride(context.graph, node);
        rides.then_some((state, pose))
    }

    /// The motion that the body takes part in. `None` in the air.
    fn deck_motion(&self) -> Option<DeckMotion> {
        let mut motion = self.state.aboard()?.link.surface.motion;
        if self.is_held_by_ground() {
            motion.from = motion.to;
            motion.belt = Vector3::zeros();
        }
        Some(motion)
    }

    fn is_held_by_ground(&self) -> bool {
        self.state.aboard().is_some_and(|aboard| {
            let motion = &aboard.link.surface.motion;
            aboard.shares_ground && motion.moves() && !motion.lifts(self.centre, &self.body.up)
        })
    }

    /// Takes the carrier's latest surface. Returns false if it has gone, or has just jumped away.
    fn follow_carrier(&mut self, context: &RideContext) -> bool {
        let surface = self.carrier().and_then(|it| context.registry.surface(it));
        surface.is_some_and(|surface| {
            self.follow_surface(surface);
            !surface.jumped
        })
    }

    /// A game that teleports a deck may move its riders too, so the body is expected to have gone.
    fn follow_surface(&mut self, surface: Surface) {
        let Some(link) = self.state.link_mut() else {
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

    /// Every change of state goes through here, so that the registry and the carriers hear of it.
    fn enter(&mut self, state: RideState, context: &mut RideContext) {
        let rider = self.body.node;
        let before = std::mem::replace(&mut self.state, state).carried_by();
        let after = state.carried_by();
        if self.has_ended() {
            context.registry.remove_rider(rider);
        } else if before != after {
            context.registry.set_rider(rider, after);
        }
        let left = before.map(|it| it.carrier);
        let boarded = after.map(|it| it.carrier);
        if left != boarded {
            let change = |carrier, is_aboard| RiderChange {
                carrier,
                rider,
                is_aboard,
            };
            let changes = &mut context.registry.changes;
            changes.extend(left.map(|carrier| change(carrier, false)));
            changes.extend(boarded.map(|carrier| change(carrier, true)));
        }
    }

    fn end(&mut self, context: &mut RideContext) {
        self.enter(RideState::Ended, context);
    }
}
