//! What a body stands on.

use super::{carrier::GAP_ERROR, index::BodyIndex, rider_body::RiderBody};
use crate::engine::{self, Contact, Primitive};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// The cosine of the steepest slope that can be stood on, about 53 degrees.
pub(super) const STANDING: f32 = 0.6;
/// Metres by which a body is shrunk for the test, so that it may lean on a wall or sink in a little.
const SKIN: f32 = 0.05;
/// Metres of head start that a deck has over firm ground, and its own deck over another.
const PREFERENCE: f32 = 0.05;
/// A deck is level with firm ground from this many metres below it to this many above.
const LEVEL: [f32; 2] = [-0.01, 0.004];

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
pub(super) struct GroundContact {
    pub support: Option<Support>,
    /// The support is carried, but firm ground under the body's centre is level with it.
    pub shares_ground: bool,
    /// A dynamic body is above its support, and does not touch it.
    pub hovering: bool,
    /// The normal of the wall that most opposes the way it is carried.
    pub wall: Option<Vector3<f32>>,
    /// Friction acts between the body and its support.
    pub grips: bool,
    /// The collision groups that it is a member of.
    pub groups: u32,
}

/// Looks at what is under one body.
pub(super) struct GroundProbe {
    pub body: RiderBody,
    pub centre: Vector3<f32>,
    /// How far down to look, in metres.
    pub reach: f32,
    /// The carrier that it rides, and the velocity that it has from it.
    pub carrier: Option<Handle<Node>>,
    pub carried: Vector3<f32>,
}

type Accepts<'a> = &'a dyn Fn(Handle<Node>) -> bool;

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
    /// Bodies that stand on it are added to `above`.
    pub fn by_contacts(
        &self,
        graph: &Graph,
        index: &BodyIndex,
        above: &mut Vec<Handle<Node>>,
    ) -> GroundContact {
        let (mut footing, up) = (GroundContact::default(), self.body.up);
        let mut best: Option<(Handle<Node>, Contact)> = None;
        let mut supports = 0;
        let remoteness = |(collider, contact): &(Handle<Node>, Contact)| {
            let pose = engine::collider_pose(graph, *collider).unwrap_or_default();
            let arm = pose.translation.vector + pose.rotation * contact.point - self.centre;
            let favour = match index.carrier_of(contact.body) {
                None => 0.0,
                carrier if carrier == self.carrier => 2.0,
                Some(_) => 1.0,
            };
            arm.cross(&up).norm() - favour * PREFERENCE
        };
        for solid in self.body.solids(graph) {
            footing.groups |= solid.groups.memberships.0;
            let mut note = |contact: Contact| {
                let slope = contact.normal.dot(&up);
                let this = (solid.collider, contact);
                if slope > STANDING {
                    supports += 1;
                    if best.is_none_or(|best| remoteness(&this) < remoteness(&best)) {
                        best = Some(this);
                    }
                } else if slope < -STANDING {
                    above.extend((!index.knows(contact.body)).then_some(contact.body));
                } else if index.carrier_of(contact.body) != self.carrier {
                    let opposition = |wall: Vector3<f32>| -wall.dot(&self.carried);
                    if footing
                        .wall
                        .is_none_or(|it| opposition(contact.normal) > opposition(it))
                    {
                        footing.wall = Some(contact.normal);
                    }
                }
            };
            self.body.physics.contacts(graph, solid.collider, &mut note);
        }
        footing.grips = best.is_some_and(|(_, contact)| contact.grips);
        footing.support = best.map(|(_, contact)| Support {
            body: contact.body,
            normal: contact.normal,
            gap: 0.0,
        });
        let is_carried = |support: Support| index.carried_by(support.body).is_some();
        if supports > 1 && footing.support.is_some_and(is_carried) {
            let ground = self.under_centre(graph, &|other| index.carried_by(other).is_none());
            footing.shares_ground = ground.is_some_and(|ground| ground.gap < LEVEL[1]);
            if footing.shares_ground && self.carried.dot(&up) < 0.0 {
                footing.wall = Some(up);
            }
        }
        footing
    }

    /// For a kinematic body. Adds the dynamic ones that stand on it to `above`.
    pub fn find_above(&self, graph: &Graph, index: &BodyIndex, above: &mut Vec<Handle<Node>>) {
        for solid in self.body.solids(graph) {
            let mut note = |contact: Contact| {
                if contact.normal.dot(&self.body.up) < -STANDING && !index.knows(contact.body) {
                    above.push(contact.body);
                }
            };
            self.body.physics.contacts(graph, solid.collider, &mut note);
        }
    }

    /// Lets a body that stands on nothing, such as a car's chassis, ride with those that are joined
    /// to it. Those that may ride because of this one are added to `found`.
    pub fn follow_joints(
        &self,
        index: &mut BodyIndex,
        footing: &mut GroundContact,
        found: &mut Vec<Handle<Node>>,
    ) {
        let body = self.body.node;
        if footing.support.is_some() {
            index.set_hanging(body, false);
            found.extend(index.joined(body).filter(|&other| !index.knows(other)));
            return;
        }
        let is_aboard = |&other: &Handle<Node>| index.carried_by(other).is_some();
        let aboard = index.joined_riders(body).find(is_aboard);
        // With none of them left, they have landed on firm ground, and so has it.
        let landed = index.is_hanging(body) && index.joined_riders(body).next().is_none();
        if let Some(support) = aboard.or(landed.then_some(Handle::NONE)) {
            index.set_hanging(body, true);
            footing.support = Some(Support {
                body: support,
                normal: self.body.up,
                gap: 0.0,
            });
            footing.hovering = false;
            // One with no collider belongs to no group.
            if footing.groups == 0 {
                footing.groups = u32::MAX;
            }
        }
    }

    /// For a body with no contacts. What is under its centre counts, or failing that, under any of it.
    pub fn by_sweeps(&self, graph: &Graph, index: &BodyIndex) -> GroundContact {
        let carries = |other: Handle<Node>| index.carried_by(other).is_some();
        let is_ground = |other: Handle<Node>| !carries(other);
        let height = |deck: Option<Support>, ground: Option<Support>| Some(ground?.gap - deck?.gap);
        let choose = |deck: Option<Support>, ground: Option<Support>| match height(deck, ground) {
            Some(height) if height < LEVEL[0] => ground,
            _ => deck.or(ground),
        };
        let deck = self.under_centre(graph, &carries);
        let ground = self.under_centre(graph, &is_ground);
        let support = choose(deck, ground).or_else(|| {
            let deck = self.underfoot(graph, &carries);
            choose(deck, self.underfoot(graph, &is_ground))
        });
        let memberships = self.body.solids(graph).map(|it| it.groups.memberships.0);
        GroundContact {
            support,
            shares_ground: height(deck, ground)
                .is_some_and(|it| (LEVEL[0]..LEVEL[1]).contains(&it)),
            hovering: false,
            wall: None,
            grips: false,
            groups: memberships.fold(0, |all, groups| all | groups),
        }
    }

    /// Something that `accepts` allows, under any part of the body.
    pub fn underfoot(&self, graph: &Graph, accepts: Accepts) -> Option<Support> {
        self.look_down(graph, accepts, &|shape, _| shape.shrunk(SKIN))
    }

    fn under_centre(&self, graph: &Graph, accepts: Accepts) -> Option<Support> {
        self.look_down(graph, accepts, &|shape, down| Primitive::Capsule {
            ends: [shape.centre(); 2],
            radius: SKIN.min(shape.reach(down)),
        })
    }

    /// `smaller` gives the shape to sweep, from a collider's own and the way down in its space.
    fn look_down(
        &self,
        graph: &Graph,
        accepts: Accepts,
        smaller: &dyn Fn(&Primitive, &Vector3<f32>) -> Primitive,
    ) -> Option<Support> {
        let up = self.body.up;
        self.body.solids(graph).find_map(|solid| {
            let down = self.body.collider_pose(graph, &solid)?.rotation.inverse() * -up;
            let (whole, shape) = (solid.shape?, smaller(&solid.shape?, &down));
            let clearance = whole.reach(&down) - shape.reach(&down);
            let travel = -up * (clearance + self.reach + GAP_ERROR);
            let touch = self.body.sweep(graph, (solid, shape), travel, accepts)?;
            (touch.normal.dot(&up) > STANDING).then_some(Support {
                body: touch.body,
                normal: Vector3::zeros(),
                gap: touch.distance - clearance,
            })
        })
    }
}
