//! Carries a body that moves by its velocity: a dynamic one, or a velocity-based kinematic one.

use super::rider_body::{is_kinematic, RiderBody};
use crate::engine::{self, Body, Solid};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use motionkit_core::{
    platform::{DeckMotion, Rider, VelocityCarry},
    teleport::is_teleport,
    Pose,
};

/// The engine ignores a change to a body's transform that is smaller than this.
const LEAST_MOVE: f32 = 1.1e-3;
/// A rider that rises from the deck faster than this, in metres a second, has jumped.
const JUMP_SPEED: f32 = 0.5;
/// A change of velocity smaller than this is not worth keeping a body awake for.
const NEGLIGIBLE: f32 = 1e-4;

#[derive(Debug)]
pub(super) struct VelocityRider {
    carry: VelocityCarry,
    rider: Rider,
    /// Its node's pose, as it was read or written last. `None` until then.
    pose: Option<Pose>,
    /// Its pose has to be corrected.
    has_strayed: bool,
    /// Before the latest step, its rotation was one that the engine may misread as any other.
    was_fragile: bool,
    /// Its velocity includes the deck's.
    has_deck_velocity: bool,
    /// The axes on which a controller overwrote the velocity between the last two ticks.
    was_overwritten: [bool; 3],
}

impl VelocityRider {
    pub fn new(graph: &Graph, body: &RiderBody) -> Self {
        let weigh = |solid: Solid| {
            let local = graph[solid.collider].local_transform();
            let shape = solid.shape?;
            let centre = **local.position() + **local.rotation() * shape.centre();
            Some((shape.mass(solid.density, body.physics.dimension()), centre))
        };
        let (mass, moment) = body
            .solids(graph)
            .filter_map(weigh)
            .fold((0.0, Vector3::zeros()), |sum, (mass, centre)| {
                (sum.0 + mass, sum.1 + centre * mass)
            });
        let mut rider = Rider::default();
        if mass > 0.0 {
            rider.centre_of_mass = moment / mass;
        }
        Self {
            carry: VelocityCarry::default(),
            rider,
            pose: None,
            has_strayed: false,
            was_fragile: false,
            has_deck_velocity: true,
            was_overwritten: [false; 3],
        }
    }

    pub fn centre(&self) -> Vector3<f32> {
        self.rider.centre()
    }

    pub fn carried(&self) -> Vector3<f32> {
        self.carry.velocity()
    }

    pub fn own_velocity(&self) -> Vector3<f32> {
        if self.has_deck_velocity {
            self.rider.velocity - self.carried()
        } else {
            self.rider.velocity
        }
    }

    pub fn is_jumping(&self, up: &Vector3<f32>) -> bool {
        self.own_velocity().dot(up) > JUMP_SPEED
    }

    pub fn shift_by(&mut self, shift: &Vector3<f32>) {
        if let Some(pose) = &mut self.pose {
            pose.translation.vector += shift;
        }
    }

    /// Whether the body has got to `pose` by something other than a step of `seconds`.
    pub fn was_teleported(&self, state: &Body, pose: &Pose, seconds: f32) -> bool {
        let expected = [self.rider.velocity, state.velocity].map(|velocity| velocity * seconds);
        self.pose.is_some_and(|last| {
            let step = pose.translation.vector - last.translation.vector;
            is_teleport(step, &expected, seconds)
        })
    }

    /// Takes in the result of a physics step. `is_written` says whether the game has set the
    /// velocity since.
    pub fn read(
        &mut self,
        body: &RiderBody,
        state: &Body,
        pose: &Pose,
        is_written: impl FnOnce() -> bool,
    ) {
        self.was_fragile = self.pose.is_some_and(|it| engine::is_fragile(&it.rotation));
        let overwritten = self.overwritten_part(state.velocity);
        let is_overwritten = overwritten != Vector3::zeros() && is_written();
        self.take(state, pose);
        if is_overwritten {
            self.rider.velocity += overwritten;
        }
        let upright = state.upright || is_kinematic(state.kind);
        self.rider.upright = upright.then_some(body.up);
    }

    /// Code that runs between ticks, ahead of ours, sees the deck's velocity in the body's. A
    /// controller there may write the body's own instead. If `velocity` looks like that, this is the
    /// part of the deck's that it has taken away.
    fn overwritten_part(&mut self, velocity: Vector3<f32>) -> Vector3<f32> {
        let mut part = Vector3::zeros();
        if !self.has_deck_velocity {
            return part;
        }
        let carried = self.carried();
        let own = self.own_velocity();
        for axis in 0..3 {
            let is_own = (velocity[axis] - own[axis]).abs() < carried[axis].abs() / 2.0;
            // When the player's input changes, one value looks like neither.
            let was_own = std::mem::replace(&mut self.was_overwritten[axis], is_own);
            if is_own || (was_own && velocity[axis] != self.rider.velocity[axis]) {
                part[axis] = carried[axis];
            }
        }
        part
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
        has_friction: bool,
    ) {
        self.rider.has_friction = has_friction;
        if !std::mem::take(&mut self.has_deck_velocity) {
            return;
        }
        let before = self.rider.pose;
        self.carry.remove(&mut self.rider, deck, normal);
        let after = &self.rider.pose;
        self.has_strayed = (after.translation.vector - before.translation.vector).amax()
            > LEAST_MOVE / 4.0
            || (after.rotation.coords - before.rotation.coords).amax() > LEAST_MOVE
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
            state.velocity = self.rider.velocity;
            state.spin = self.rider.spin;
        }
        self.undo_deck_velocity(&state, pose);
        if let Some(deck) = deck {
            self.rider.pose.translation.vector += deck.shift_at(pose.translation.vector);
            self.has_strayed = true;
        }
    }

    /// Adds the deck's motion to what the game's scripts have left. Returns false if one of them
    /// has teleported the body.
    pub fn add_deck_velocity(
        &mut self,
        state: &Body,
        pose: &Pose,
        deck: Option<&DeckMotion>,
        seconds: f32,
    ) -> bool {
        let before = self.pose.unwrap_or(*pose);
        let moved = pose.translation.vector - before.translation.vector;
        if is_teleport(moved, &[], seconds) {
            return false;
        }
        self.carry.moved(&before, pose);
        self.take(state, pose);
        self.carry.add(&mut self.rider, deck);
        self.has_deck_velocity = true;
        true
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
        self.has_strayed = false;
        let pose = Pose::from_parts(read.translation, self.rider.pose.rotation);
        if engine::set_world_pose(graph, body.node, &pose) {
            body.physics.refresh_quietly(graph, body.node);
            self.pose = engine::world_pose(graph, body.node).or(self.pose);
        }
    }

    /// Gives the body, whose present state is `state`, what has been decided.
    pub fn write(&mut self, graph: &mut Graph, body: &RiderBody, state: &Body) {
        let RiderBody { node, physics, .. } = *body;
        let is_carried = self.carried() != Vector3::zeros();
        let tolerance = if is_carried { 0.0 } else { NEGLIGIBLE };
        if (self.rider.velocity - state.velocity).amax() > tolerance {
            physics.set_velocity(&mut graph[node], self.rider.velocity);
        }
        if (self.rider.spin - state.spin).amax() > tolerance {
            physics.set_spin(&mut graph[node], self.rider.spin);
        }
        let Some(read) = self.pose.filter(|_| std::mem::take(&mut self.has_strayed)) else {
            return;
        };
        let rotation = engine::readable(self.rider.pose.rotation);
        let position = self.rider.pose.translation.vector;
        let is_noticed = (position - graph[node].global_position()).amax() > LEAST_MOVE
            || engine::angle_between(&rotation, &read.rotation) > LEAST_MOVE;
        let pose = Pose::from_parts(position.into(), rotation);
        if is_noticed && engine::set_world_pose(graph, node, &pose) {
            self.pose = engine::world_pose(graph, node).or(self.pose);
        }
    }
}
