//! What a body stands on.

use super::{carrier::GAP_ERROR, context::RideContext, registry::Registry, rider_body::RiderBody};
use crate::engine::{collider_pose, Contact, Primitive};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use std::ops::Range;

/// The cosine of the steepest slope that can be stood on, about 53 degrees.
pub(super) const MIN_GROUND_COSINE: f32 = 0.6;
/// Metres by which a body is shrunk for a sweep, so that it may lean on a wall or sink in a little.
const SKIN: f32 = 0.05;
/// Metres of head start that a deck has over firm ground, and a rider's own deck over another.
const PREFERENCE: f32 = 0.05;
/// A deck is flush with firm ground when it is this many metres above it.
const FLUSH: Range<f32> = -0.01..0.004;

#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub body: Handle<Node>,
    /// Zero under a body that physics does not hold up.
    pub normal: Vector3<f32>,
    /// Metres of air between the two.
    pub gap: f32,
}

/// What a [`GroundProbe`] has found.
#[derive(Debug, Default)]
pub(super) struct Footing {
    pub support: Option<Support>,
    /// The support is carried, but firm ground under the body's centre is flush with it.
    pub shares_ground: bool,
    /// A dynamic body is above its support, and does not touch it.
    pub is_hovering: bool,
    /// The normal of the wall that most opposes the way that the body is carried.
    pub wall: Option<Vector3<f32>>,
    /// Friction acts between the body and its support.
    pub has_friction: bool,
    /// The collision groups that the body is a member of.
    pub groups: u32,
}

/// Looks at what is under one body.
pub(super) struct GroundProbe {
    pub body: RiderBody,
    pub centre: Vector3<f32>,
    /// How far down to look, in metres.
    pub reach: f32,
    /// The carrier that the body rides, and the velocity that it has from it.
    pub carrier: Option<Handle<Node>>,
    pub carried: Vector3<f32>,
}

type BodyFilter<'a> = &'a dyn Fn(Handle<Node>) -> bool;

impl GroundProbe {
    /// For a body that does not ride.
    pub fn new(body: RiderBody, centre: Vector3<f32>, reach: f32) -> Self {
        Self {
            body,
            centre,
            reach,
            carrier: None,
            carried: Vector3::zeros(),
        }
    }

    /// For a dynamic body. Of several supports, the one nearest to being under its centre counts.
    /// Bodies that stand on it are added to the context's newcomers.
    pub fn by_contacts(&self, context: &mut RideContext) -> Footing {
        let graph = &*context.graph;
        let registry = &*context.registry;
        let up = self.body.up;
        let mut footing = Footing::default();
        let mut best: Option<(Handle<Node>, Contact)> = None;
        let mut support_count = 0;
        let remoteness = |it: &(Handle<Node>, Contact)| self.remoteness(graph, registry, it);
        let opposition = |wall: Vector3<f32>| -wall.dot(&self.carried);
        for solid in self.body.solids(graph) {
            footing.groups |= solid.groups.memberships.0;
            let mut note = |contact: Contact| {
                let slope = contact.normal.dot(&up);
                if slope > MIN_GROUND_COSINE {
                    support_count += 1;
                    let found = (solid.collider, contact);
                    if best.is_none_or(|best| remoteness(&found) < remoteness(&best)) {
                        best = Some(found);
                    }
                } else if slope < -MIN_GROUND_COSINE {
                    if !registry.contains(contact.body) {
                        context.newcomers.push(contact.body);
                    }
                } else if registry.carrier_of(contact.body) != self.carrier
                    && (footing.wall).is_none_or(|it| opposition(contact.normal) > opposition(it))
                {
                    footing.wall = Some(contact.normal);
                }
            };
            self.body.physics.contacts(graph, solid.collider, &mut note);
        }
        footing.has_friction = best.is_some_and(|(_, contact)| contact.has_friction);
        footing.support = best.map(|(_, contact)| Support {
            body: contact.body,
            normal: contact.normal,
            gap: 0.0,
        });
        let is_carried = |body: Handle<Node>| registry.carried_by(body).is_some();
        if support_count > 1 && footing.support.is_some_and(|it| is_carried(it.body)) {
            let ground = self.under_centre(graph, &|other| !is_carried(other));
            footing.shares_ground = ground.is_some_and(|ground| ground.gap < FLUSH.end);
            if footing.shares_ground && self.carried.dot(&up) < 0.0 {
                footing.wall = Some(up);
            }
        }
        footing
    }

    /// For a kinematic body. Adds the dynamic ones that stand on it to the context's newcomers.
    pub fn find_above(&self, context: &mut RideContext) {
        let graph = &*context.graph;
        for solid in self.body.solids(graph) {
            let mut note = |contact: Contact| {
                let is_above = contact.normal.dot(&self.body.up) < -MIN_GROUND_COSINE;
                if is_above && !context.registry.contains(contact.body) {
                    context.newcomers.push(contact.body);
                }
            };
            self.body.physics.contacts(graph, solid.collider, &mut note);
        }
    }

    /// Lets a body that stands on nothing, such as a car's chassis, ride with those that are joined
    /// to it. Those that may ride because of this one are added to the context's newcomers.
    pub fn follow_joints(&self, context: &mut RideContext, footing: &mut Footing) {
        let body = self.body.node;
        let registry = &mut *context.registry;
        let joints = &context.world.bodies.joints;
        if footing.support.is_some() {
            registry.set_hanging(body, false);
            let ashore = joints.assembly(body).filter(|&it| !registry.contains(it));
            return context.newcomers.extend(ashore);
        }
        let rides_by_itself =
            |&it: &Handle<Node>| registry.contains(it) && !registry.is_hanging(it);
        let riders = || joints.assembly(body).filter(rides_by_itself);
        let aboard = riders().find(|&other| registry.carried_by(other).is_some());
        // With no such rider left, the others have landed on firm ground, and so has this body.
        let has_landed = registry.is_hanging(body) && riders().next().is_none();
        if let Some(support) = aboard.or(has_landed.then_some(Handle::NONE)) {
            registry.set_hanging(body, true);
            footing.support = Some(Support {
                body: support,
                normal: self.body.up,
                gap: 0.0,
            });
            footing.is_hovering = false;
            // A body with no collider belongs to no group.
            if footing.groups == 0 {
                footing.groups = u32::MAX;
            }
        }
    }

    /// For a body with no contacts. What is under its centre counts, or failing that, under any of it.
    pub fn by_sweeps(&self, graph: &Graph, registry: &Registry) -> Footing {
        let is_carried = |other: Handle<Node>| registry.carried_by(other).is_some();
        let is_ground = |other: Handle<Node>| !is_carried(other);
        let height = |deck: Option<Support>, ground: Option<Support>| Some(ground?.gap - deck?.gap);
        let choose = |deck: Option<Support>, ground: Option<Support>| match height(deck, ground) {
            Some(height) if height < FLUSH.start => ground,
            _ => deck.or(ground),
        };
        let deck = self.under_centre(graph, &is_carried);
        let ground = self.under_centre(graph, &is_ground);
        let support = choose(deck, ground).or_else(|| {
            let deck = self.underfoot(graph, &is_carried);
            choose(deck, self.underfoot(graph, &is_ground))
        });
        let memberships = self.body.solids(graph).map(|it| it.groups.memberships.0);
        Footing {
            support,
            shares_ground: height(deck, ground).is_some_and(|it| FLUSH.contains(&it)),
            groups: memberships.fold(0, |all, groups| all | groups),
            ..Footing::default()
        }
    }

    /// Something that `accepts` allows, under any part of the body.
    pub fn underfoot(&self, graph: &Graph, accepts: BodyFilter) -> Option<Support> {
        self.sweep_down(graph, accepts, &|shape, _| shape.shrunk(SKIN))
    }

    fn under_centre(&self, graph: &Graph, accepts: BodyFilter) -> Option<Support> {
        self.sweep_down(graph, accepts, &|shape, down| Primitive::Capsule {
            ends: [shape.centre(); 2],
            radius: SKIN.min(shape.reach(down)),
        })
    }

    /// How far a collider's contact is from being under the body's centre, less its head start.
    fn remoteness(
        &self,
        graph: &Graph,
        registry: &Registry,
        (collider, contact): &(Handle<Node>, Contact),
    ) -> f32 {
        let pose = collider_pose(graph, *collider).unwrap_or_default();
        let arm = pose.translation.vector + pose.rotation * contact.point - self.centre;
        let head_start = match registry.carrier_of(contact.body) {
            None => 0.0,
            carrier if carrier == self.carrier => 2.0 * PREFERENCE,
            Some(_) => PREFERENCE,
        };
        arm.cross(&self.body.up).norm() - head_start
    }

    /// `smaller` gives the shape to sweep, from a collider's own and the way down in its space.
    fn sweep_down(
        &self,
        graph: &Graph,
        accepts: BodyFilter,
        smaller: &dyn Fn(&Primitive, &Vector3<f32>) -> Primitive,
    ) -> Option<Support> {
        let up = self.body.up;
        self.body.solids(graph).find_map(|solid| {
            let down = self.body.collider_pose(graph, &solid)?.rotation.inverse() * -up;
            let whole = solid.shape?;
            let shape = smaller(&whole, &down);
            let clearance = whole.reach(&down) - shape.reach(&down);
            let travel = -up * (clearance + self.reach + GAP_ERROR);
            let touch = self.body.sweep(graph, solid, shape, travel, accepts)?;
            (touch.normal.dot(&up) > MIN_GROUND_COSINE).then_some(Support {
                body: touch.body,
                normal: Vector3::zeros(),
                gap: touch.distance - clearance,
            })
        })
    }
}
