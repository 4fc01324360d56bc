//! Carries a body that moves by its velocity: a dynamic one, or a velocity-based kinematic one.

use super::{
    index::is_kinematic,
    ride::{RiderBody, TELEPORT},
};
use crate::scene::{self, Body};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use motionkit_core::{
    platform::{DeckMotion, Rider, VelocityCarry},
    Pose,
};

/// The engine ignores a change to a body's transform that is smaller than this.
const NOTICED: f32 = 1.1e-3;
/// A rider that rises from the deck faster than this, in metres a second, has jumped.
const JUMPING: f32 = 0.5;
/// A change of velocity smaller than this is not worth keeping a body awake for.
const NEGLIGIBLE: f32 = 1e-4;

#[derive(Debug)]
pub(super) struct VelocityRider {
    carry: VelocityCarry,
    rider: Rider,
    /// Its node's pose, as it was read or written last.
    pose: Pose,
    /// Its pose has to be corrected.
    strayed: bool,
    /// Before the latest step, its rotation was one that the engine may misread as any other.
    was_fragile: bool,
    /// The length of the latest physics step that it was carried through.
    step: Option<f32>,
}

impl VelocityRider {
    pub fn new(graph: &Graph, passenger: &RiderBody) -> Self {
        let RiderBody { body, physics, .. } = *passenger;
        let weigh = |solid: scene::Solid| {
            let (local, shape) = (graph[solid.collider].local_transform(), solid.shape?);
            let centre = **local.position() + **local.rotation() * shape.centre();
            Some((solid.density * shape.size(physics.is_planar()), centre))
        };
        let (mass, moment) = physics
            .solids(graph, body)
            .filter_map(weigh)
            .fold((0.0, Vector3::zeros()), |sum, (mass, centre)| {
                (sum.0 + mass, sum.1 + centre * mass)
            });
        let mut rider = Rider::default();
        if mass > 0.0 {
            rider.balance = moment / mass;
        }
        Self {
            carry: VelocityCarry::default(),
            rider,
            pose: Pose::identity(),
            strayed: false,
            was_fragile: false,
            step: None,
        }
    }

    pub fn centre(&self) -> Vector3<f32> {
        self.rider.centre()
    }

    pub fn carried(&self) -> Vector3<f32> {
        self.carry.velocity()
    }

    pub fn is_jumping(&self, up: &Vector3<f32>) -> bool {
        (self.rider.velocity - self.carried()).dot(up) > JUMPING
    }

    /// Takes in the result of a physics step. Returns false if the body was teleported since.
    pub fn read(&mut self, passenger: &RiderBody, state: &Body, pose: &Pose) -> bool {
        let fastest = self.rider.velocity.norm().max(state.velocity.norm());
        let moved = (pose.translation.vector - self.pose.translation.vector).norm();
        self.was_fragile = scene::is_fragile(&self.pose.rotation);
        self.take(state, pose);
        let upright = state.upright || is_kinematic(state.kind);
        self.rider.upright = upright.then_some(passenger.up);
        self.step
            .is_none_or(|step| moved <= fastest * step + TELEPORT)
    }

    fn take(&mut self, state: &Body, pose: &Pose) {
        self.pose = *pose;
        self.rider.pose = *pose;
        self.rider.velocity = state.velocity;
        self.rider.spin = state.spin;
        self.rider.damping = state.damping;
    }

    pub fn meet_wall(&mut self, wall: Vector3<f32>) {
        self.carry.meet_wall(&self.rider, wall);
    }

    pub fn board(&mut self, deck: &DeckMotion, normal: Vector3<f32>) {
        self.carry.board(&self.rider, deck, normal);
    }

    pub fn leave(&mut self, keep: impl FnOnce(Vector3<f32>) -> Vector3<f32>) {
        self.carry.leave(&mut self.rider, keep);
    }

    pub fn reclaim(&mut self, deck: Option<&DeckMotion>, normal: Option<Vector3<f32>>) {
        let mut air = DeckMotion::still(self.pose);
        air.dt = self.step.unwrap_or(air.dt);
        let before = self.rider.pose;
        self.carry
            .reclaim(&mut self.rider, deck.unwrap_or(&air), normal);
        let after = &self.rider.pose;
        let moving = deck.is_some_and(|deck| deck.from != deck.to);
        self.strayed = (after.translation.vector - before.translation.vector).amax()
            > NOTICED / 4.0
            || (after.rotation.coords - before.rotation.coords).amax() > NOTICED
            || (moving && scene::is_fragile(&after.rotation));
    }

    /// Adds the deck's motion to what the game's scripts have left. Returns false if one of them
    /// has teleported the body.
    pub fn lend(
        &mut self,
        state: &Body,
        pose: &Pose,
        deck: Option<&DeckMotion>,
        step: f32,
    ) -> bool {
        let stays = (pose.translation.vector - self.pose.translation.vector).norm() <= TELEPORT;
        self.carry.moved(&self.pose, pose);
        self.take(state, pose);
        self.step = Some(step);
        if stays {
            self.carry.lend(&mut self.rider, deck);
        }
        stays
    }

    /// Spares the body the teleport that the engine makes of every move, at angles where that could
    /// give physics a misread rotation. A lone body recovers from one, but a joint spreads the jolt.
    pub fn shield(&mut self, graph: &mut Graph, passenger: &RiderBody) {
        if !self.was_fragile && !scene::is_fragile(&self.pose.rotation) {
            return;
        }
        self.strayed = false;
        let pose = Pose::from_parts(self.pose.translation, self.rider.pose.rotation);
        if scene::set_world_pose(graph, passenger.body, &pose) {
            passenger.physics.refresh_quietly(graph, passenger.body);
            self.pose = scene::world_pose(graph, passenger.body).unwrap_or(self.pose);
        }
    }

    /// Gives the body, whose present state is `state`, what has been decided.
    pub fn write(&mut self, graph: &mut Graph, passenger: &RiderBody, state: &Body) {
        let RiderBody { body, physics, .. } = *passenger;
        let slack = match self.carried() == Vector3::zeros() {
            true => NEGLIGIBLE,
            false => 0.0,
        };
        if (self.rider.velocity - state.velocity).amax() > slack {
            physics.set_velocity(&mut graph[body], self.rider.velocity);
        }
        if (self.rider.spin - state.spin).amax() > slack {
            physics.set_spin(&mut graph[body], self.rider.spin);
        }
        if !std::mem::take(&mut self.strayed) {
            return;
        }
        let rotation = scene::readable(self.rider.pose.rotation);
        let position = self.rider.pose.translation.vector;
        let noticed = (position - graph[body].global_position()).amax() > NOTICED
            || scene::angle_between(&rotation, &self.pose.rotation) > NOTICED;
        if noticed
            && scene::set_world_pose(graph, body, &Pose::from_parts(position.into(), rotation))
        {
            self.pose = scene::world_pose(graph, body).unwrap_or(self.pose);
        }
    }
}
