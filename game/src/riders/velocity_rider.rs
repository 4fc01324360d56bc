//! Carries a body that moves by its velocity: a dynamic one, or a velocity-based kinematic one.

use super::rider_body::{is_kinematic, RiderBody, TELEPORT};
use crate::engine::{self, Body, Dimension, Solid};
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
    /// Its node's pose, as it was read or written last. `None` until then.
    pose: Option<Pose>,
    /// Its pose has to be corrected.
    strayed: bool,
    /// Before the latest step, its rotation was one that the engine may misread as any other.
    was_fragile: bool,
    /// Its velocity includes the deck's.
    has_deck_velocity: bool,
}

impl VelocityRider {
    pub fn new(graph: &Graph, body: &RiderBody) -> Self {
        let planar = body.physics.dimension() == Dimension::Two;
        let weigh = |solid: Solid| {
            let (local, shape) = (graph[solid.collider].local_transform(), solid.shape?);
            let centre = **local.position() + **local.rotation() * shape.centre();
            Some((solid.density * shape.size(planar), centre))
        };
        let (mass, moment) = body
            .solids(graph)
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
            pose: None,
            strayed: false,
            was_fragile: false,
            has_deck_velocity: true,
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

    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        if let Some(pose) = &mut self.pose {
            pose.translation.vector += shift;
        }
    }

    /// Whether it has got to `pose` by something other than a step of this length.
    pub fn was_teleported(&self, state: &Body, pose: &Pose, step: f32) -> bool {
        let fastest = self.rider.velocity.norm().max(state.velocity.norm());
        let moved = |last: Pose| (pose.translation.vector - last.translation.vector).norm();
        self.pose.map_or(0.0, moved) > fastest * step + TELEPORT
    }

    /// Takes in the result of a physics step.
    pub fn read(&mut self, body: &RiderBody, state: &Body, pose: &Pose) {
        self.was_fragile = self.pose.is_some_and(|it| engine::is_fragile(&it.rotation));
        self.take(state, pose);
        let upright = state.upright || is_kinematic(state.kind);
        self.rider.upright = upright.then_some(body.up);
    }

    fn take(&mut self, state: &Body, pose: &Pose) {
        self.pose = Some(*pose);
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

    /// Leaves it its own velocity, after a step of this length.
    pub fn remove_deck_velocity(
        &mut self,
        deck: &DeckMotion,
        normal: Option<Vector3<f32>>,
        grips: bool,
    ) {
        self.rider.grips = grips;
        if !std::mem::take(&mut self.has_deck_velocity) {
            return;
        }
        let before = self.rider.pose;
        self.carry.remove(&mut self.rider, deck, normal);
        let after = &self.rider.pose;
        self.strayed = (after.translation.vector - before.translation.vector).amax()
            > NOTICED / 4.0
            || (after.rotation.coords - before.rotation.coords).amax() > NOTICED
            || (deck.moves() && engine::is_fragile(&after.rotation));
    }

    /// The same, when physics has taken no step.
    pub fn undo_deck_velocity(&mut self, state: &Body, pose: &Pose) {
        self.take(state, pose);
        if std::mem::take(&mut self.has_deck_velocity) {
            self.carry.undo(&mut self.rider);
        }
    }

    /// The same after a step of no length, which takes a deck to its goal and no dynamic body along,
    /// and in which the solver sees the deck stand still.
    pub fn follow_instant_step(&mut self, state: &Body, pose: &Pose, deck: Option<&DeckMotion>) {
        let mut state = *state;
        let deck = deck.filter(|deck| deck.moves());
        if deck.is_some() {
            (state.velocity, state.spin) = (self.rider.velocity, self.rider.spin);
        }
        self.undo_deck_velocity(&state, pose);
        if let Some(deck) = deck {
            self.rider.pose.translation.vector += deck.shift_at(pose.translation.vector);
            self.strayed = true;
        }
    }

    /// Adds the deck's motion to what the game's scripts have left. Returns false if one of them
    /// has teleported the body.
    pub fn add_deck_velocity(
        &mut self,
        state: &Body,
        pose: &Pose,
        deck: Option<&DeckMotion>,
    ) -> bool {
        let before = self.pose.unwrap_or(*pose);
        let stays = (pose.translation.vector - before.translation.vector).norm() <= TELEPORT;
        self.carry.moved(&before, pose);
        self.take(state, pose);
        if stays {
            self.carry.add(&mut self.rider, deck);
        }
        self.has_deck_velocity = stays;
        stays
    }

    /// A wall lets it have only this much of the deck's velocity.
    pub fn limit(&mut self, velocity: Vector3<f32>) {
        self.carry.limit(&mut self.rider, velocity);
    }

    /// Spares the body the teleport that the engine makes of every move, at angles where that could
    /// give physics a misread rotation. A lone body recovers from one, but a joint spreads the jolt.
    pub fn avoid_misread_rotation(&mut self, graph: &mut Graph, body: &RiderBody) {
        let is_fragile = |pose: &Pose| self.was_fragile || engine::is_fragile(&pose.rotation);
        let Some(read) = self.pose.filter(is_fragile) else {
            return;
        };
        self.strayed = false;
        let pose = Pose::from_parts(read.translation, self.rider.pose.rotation);
        if engine::set_world_pose(graph, body.node, &pose) {
            body.physics.refresh_quietly(graph, body.node);
            self.pose = engine::world_pose(graph, body.node).or(self.pose);
        }
    }

    /// Gives the body, whose present state is `state`, what has been decided.
    pub fn write(&mut self, graph: &mut Graph, body: &RiderBody, state: &Body) {
        let RiderBody { node, physics, .. } = *body;
        let slack = match self.carried() == Vector3::zeros() {
            true => NEGLIGIBLE,
            false => 0.0,
        };
        if (self.rider.velocity - state.velocity).amax() > slack {
            physics.set_velocity(&mut graph[node], self.rider.velocity);
        }
        if (self.rider.spin - state.spin).amax() > slack {
            physics.set_spin(&mut graph[node], self.rider.spin);
        }
        let Some(read) = self.pose.filter(|_| std::mem::take(&mut self.strayed)) else {
            return;
        };
        let rotation = engine::readable(self.rider.pose.rotation);
        let position = self.rider.pose.translation.vector;
        let noticed = (position - graph[node].global_position()).amax() > NOTICED
            || engine::angle_between(&rotation, &read.rotation) > NOTICED;
        let pose = Pose::from_parts(position.into(), rotation);
        if noticed && engine::set_world_pose(graph, node, &pose) {
            self.pose = engine::world_pose(graph, node).or(self.pose);
        }
    }
}
