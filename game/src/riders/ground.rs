//! What a body stands on.

use super::index::BodyIndex;
use crate::scene::{self, Physics, Primitive, Solid, Sweep, Touch};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// The cosine of the steepest slope that can be stood on, about 53 degrees.
pub(super) const STANDING: f32 = 0.6;
/// How far a body may hover above its ground, in metres.
const HOVER: f32 = 0.1;
/// Metres by which it is shrunk for the test, so that it may lean on a wall or sink in a little.
const SKIN: f32 = 0.05;
/// Metres of head start that a deck has over firm ground, and its own deck over another.
const PREFERENCE: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub body: Handle<Node>,
    /// Zero under a body that physics does not hold up.
    pub normal: Vector3<f32>,
}

#[derive(Debug, Default)]
pub(super) struct GroundProbe {
    pub support: Option<Support>,
    /// A dynamic body is above its support, and does not touch it.
    pub hovering: bool,
    /// The normal of the wall that most opposes the way it is carried.
    pub wall: Option<Vector3<f32>>,
    /// The collision groups that it is a member of.
    pub groups: u32,
}

/// A body whose probe is wanted.
pub(super) struct Subject {
    pub body: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub centre: Vector3<f32>,
    pub up: Vector3<f32>,
    /// The platform that it rides, and the velocity that it has from it.
    pub platform: Option<Handle<Node>>,
    pub carried: Vector3<f32>,
}

/// For a dynamic body. Of several supports, the one nearest to being under its centre counts.
/// Bodies that stand on it are added to `above`.
pub(super) fn from_contacts(
    graph: &Graph,
    index: &BodyIndex,
    subject: &Subject,
    above: &mut Vec<Handle<Node>>,
) -> GroundProbe {
    let mut probe = GroundProbe::default();
    let mut best: Option<(Handle<Node>, scene::Contact)> = None;
    let platform_of =
        |body: Handle<Node>| index.carried_by(body).map(|carried_by| carried_by.platform);
    let remoteness = |(collider, contact): &(Handle<Node>, scene::Contact)| {
        let pose = scene::world_pose(graph, *collider).unwrap_or_default();
        let arm = pose.translation.vector + pose.rotation * contact.point - subject.centre;
        let favour = match platform_of(contact.body) {
            None => 0.0,
            platform if platform == subject.platform => 2.0,
            Some(_) => 1.0,
        };
        arm.cross(&subject.up).norm() - favour * PREFERENCE
    };
    for solid in subject.physics.solids(graph, subject.body) {
        probe.groups |= solid.groups.memberships.0;
        subject
            .physics
            .contacts(graph, solid.collider, &mut |contact| {
                let slope = contact.normal.dot(&subject.up);
                let this = (solid.collider, contact);
                if slope > STANDING {
                    if best.is_none_or(|best| remoteness(&this) < remoteness(&best)) {
                        best = Some(this);
                    }
                } else if slope < -STANDING {
                    above.extend((!index.knows(contact.body)).then_some(contact.body));
                } else if platform_of(contact.body) != subject.platform {
                    let opposition = |wall: Vector3<f32>| -wall.dot(&subject.carried);
                    if opposition(contact.normal) > probe.wall.map_or(0.0, opposition) {
                        probe.wall = Some(contact.normal);
                    }
                }
            });
    }
    probe.support = best.map(|(_, contact)| Support {
        body: contact.body,
        normal: contact.normal,
    });
    probe
}

/// Lets a body that stands on nothing, such as a car's chassis, ride with those that are joined to
/// it. Those that may ride because of this one are added to `found`.
pub(super) fn heed_joints(
    index: &mut BodyIndex,
    subject: &Subject,
    probe: &mut GroundProbe,
    found: &mut Vec<Handle<Node>>,
) {
    let body = subject.body;
    if probe.support.is_some() {
        index.set_hanging(body, false);
        found.extend(index.mates(body).filter(|&mate| !index.knows(mate)));
        return;
    }
    let aboard = index
        .bearers(body)
        .find(|&mate| index.carried_by(mate).is_some());
    // With no bearer left, they have landed ashore, and so has it.
    let landed = index.is_hanging(body) && index.bearers(body).next().is_none();
    if let Some(support) = aboard.or(landed.then_some(Handle::NONE)) {
        index.set_hanging(body, true);
        probe.support = Some(Support {
            body: support,
            normal: subject.up,
        });
        probe.hovering = false;
        // One with no collider belongs to no group.
        if probe.groups == 0 {
            probe.groups = u32::MAX;
        }
    }
}

/// For a body with no contacts. What is under its centre counts, or failing that, under any of it.
pub(super) fn from_sweeps(graph: &Graph, index: &BodyIndex, subject: &Subject) -> GroundProbe {
    let Subject { body, physics, .. } = *subject;
    let carries = |other: Handle<Node>| index.carried_by(other).is_some();
    let ground = |other: Handle<Node>| !carries(other);
    let choose = |deck: Option<Touch>, ground: Option<Touch>| match (deck, ground) {
        (Some(deck), Some(ground)) if ground.distance < deck.distance - SKIN / 5.0 => Some(ground),
        _ => deck.or(ground),
    };
    let central = |accepts: &dyn Fn(Handle<Node>) -> bool| {
        look_down(graph, physics, body, accepts, &|shape, down| {
            let reach = shape.reach(down);
            let ball = Primitive::Capsule {
                ends: [shape.centre(); 2],
                radius: SKIN.min(reach),
            };
            (ball, reach - SKIN.min(reach))
        })
    };
    let whole = |accepts: &dyn Fn(Handle<Node>) -> bool| underfoot(graph, physics, body, accepts);
    let touch = choose(central(&carries), central(&ground))
        .or_else(|| choose(whole(&carries), whole(&ground)));
    let memberships = physics.solids(graph, body).map(|s| s.groups.memberships.0);
    GroundProbe {
        support: touch.map(|touch| Support {
            body: touch.body,
            normal: Vector3::zeros(),
        }),
        hovering: false,
        wall: None,
        groups: memberships.fold(0, |all, groups| all | groups),
    }
}

/// Something that `accepts` allows, just under any part of a body.
pub(super) fn underfoot(
    graph: &Graph,
    physics: &'static dyn Physics,
    body: Handle<Node>,
    accepts: &dyn Fn(Handle<Node>) -> bool,
) -> Option<Touch> {
    look_down(graph, physics, body, accepts, &|shape, down| {
        let shrunk = shape.shrunk(SKIN);
        (shrunk, shape.reach(down) - shrunk.reach(down))
    })
}

/// Given a collider's shape and the way down in its space: a smaller shape to sweep, and how far
/// that is above the collider's bottom.
type Probe<'a> = &'a dyn Fn(&Primitive, &Vector3<f32>) -> (Primitive, f32);

fn look_down(
    graph: &Graph,
    physics: &'static dyn Physics,
    body: Handle<Node>,
    accepts: &dyn Fn(Handle<Node>) -> bool,
    probe: Probe,
) -> Option<Touch> {
    let up = physics.up(graph);
    physics.solids(graph, body).find_map(|solid: Solid| {
        let start = scene::world_pose(graph, solid.collider)?;
        let (shape, clearance) = probe(&solid.shape?, &(start.rotation.inverse() * -up));
        let sweep = Sweep {
            shape,
            start,
            travel: -up * (clearance + HOVER),
            groups: solid.groups,
        };
        let touch = physics.sweep(graph, &sweep, &|other| other != body && accepts(other))?;
        (touch.normal.dot(&up) > STANDING).then_some(touch)
    })
}
