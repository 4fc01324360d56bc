//! Takes what was placed on a carrier along to where the carrier starts.

use super::{
    ground::GroundProbe,
    registry::{CarriedBy, Registry},
    rider_body::RiderBody,
};
use crate::{
    engine::{
        lineage, readable, set_world_pose, teleport_now, world_pose, Physics, PhysicsPreview,
    },
    world::World,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// The carriers that are about to move, and where each is now.
type Leaving = FxHashMap<Handle<Node>, Pose>;

#[derive(Debug)]
struct PlacedBody {
    body: Handle<Node>,
    carrier: Handle<Node>,
    /// In the carrier's space.
    place: Pose,
}

/// The bodies that rest on some carriers, and their joints, parents first.
#[derive(Debug, Default)]
pub(crate) struct PlacedBodies(Vec<PlacedBody>);

impl PlacedBodies {
    pub(super) fn find(
        graph: &Graph,
        world: &World,
        registry: &mut Registry,
        carriers: &[Handle<Node>],
    ) -> Self {
        let with_pose = |&carrier: &Handle<Node>| Some((carrier, world_pose(graph, carrier)?));
        let leaving: Leaving = carriers.iter().filter_map(with_pose).collect();
        let bodies = world.bodies.moving();
        let mut unplaced: Vec<GroundProbe> = bodies
            .filter_map(|body| probe_for(graph, registry, body))
            .collect();
        let mut placed = Vec::new();
        // Each round registers what it finds, so that the next finds what is stacked on that.
        loop {
            let known = placed.len();
            unplaced.retain(|probe| {
                let Some(found) = place(graph, world, registry, &leaving, probe) else {
                    return true;
                };
                let carrier = found.carrier;
                registry.set_rider(found.body, Some(CarriedBy { carrier, level: 1 }));
                placed.push(found);
                false
            });
            if placed.len() == known {
                break;
            }
        }
        // They board in the usual way, which announces them.
        for found in &placed {
            registry.remove_rider(found.body);
        }
        let joints: Vec<PlacedBody> = placed
            .iter()
            .flat_map(|it| joints_of(graph, world, &leaving, it))
            .collect();
        placed.extend(joints);
        placed.sort_by_cached_key(|found| lineage(graph, found.body).count());
        Self(placed)
    }

    /// Puts each in its place on its carrier, wherever that is now.
    pub fn follow_carriers(self, graph: &mut Graph) {
        for placed in self.0 {
            if let Some(deck) = world_pose(graph, placed.carrier) {
                let mut pose = deck * placed.place;
                pose.rotation = readable(pose.rotation);
                set_world_pose(graph, placed.body, &pose);
                teleport_now(graph, placed.body);
            }
        }
    }
}

/// Whether a body was placed on a deck. If so, `preview` then has the whole scene. It gets the decks
/// alone first, since a level's meshes are costly to copy.
pub(super) fn preview_if_ridden(
    preview: &mut PhysicsPreview,
    graph: &mut Graph,
    world: &World,
    registry: &Registry,
) -> bool {
    let bodies = world.bodies.moving();
    let probes: Vec<GroundProbe> = bodies
        .filter_map(|body| probe_for(graph, registry, body))
        .collect();
    if probes.is_empty() {
        return false;
    }
    let is_deck = |body: Handle<Node>| registry.is_deck(body);
    preview.update(graph, |body| is_deck(body.handle()));
    let is_ridden = preview.lend(graph, |graph| {
        probes
            .iter()
            .any(|probe| probe.underfoot(graph, &is_deck).is_some())
    });
    if is_ridden {
        preview.update(graph, |_| true);
    }
    is_ridden
}

/// `None` for a body that cannot ride.
fn probe_for(graph: &Graph, registry: &Registry, body: Handle<Node>) -> Option<GroundProbe> {
    let node = graph.try_get_node(body).ok()?;
    let (physics, _) = <dyn Physics>::of(node).filter(|_| registry.can_ride(graph, node))?;
    let centre = world_pose(graph, body)?.translation.vector;
    let body = RiderBody::new(graph, body, physics);
    Some(GroundProbe::new(body, centre, registry.highest_hover()))
}

/// The joints of a loose assembly go along with it, since the engine binds each where its node is.
fn joints_of(
    graph: &Graph,
    world: &World,
    leaving: &Leaving,
    placed: &PlacedBody,
) -> Vec<PlacedBody> {
    let joints = &world.bodies.joints;
    if joints.assembly(placed.body).next().is_none() {
        return Vec::new();
    }
    let carrier = placed.carrier;
    let with_place = |joint: Handle<Node>| {
        let place = leaving.get(&carrier)?.inv_mul(&world_pose(graph, joint)?);
        Some(PlacedBody {
            body: joint,
            carrier,
            place,
        })
    };
    joints.holding(placed.body).filter_map(with_place).collect()
}

fn place(
    graph: &Graph,
    world: &World,
    registry: &Registry,
    leaving: &Leaving,
    probe: &GroundProbe,
) -> Option<PlacedBody> {
    let body = probe.body.node;
    let mut joined = world.bodies.joints.assembly(body);
    let carrier = joined
        .find_map(|other| registry.carrier_of(other))
        .or_else(|| carrier_under(graph, registry, leaving, probe))?;
    Some(PlacedBody {
        body,
        carrier,
        place: leaving.get(&carrier)?.inv_mul(&world_pose(graph, body)?),
    })
}

/// `None` for a body that also has something under it that stays: a carrier that starts elsewhere
/// is often left sunk in the floor, or in the same spot as the one whose path it borrows.
fn carrier_under(
    graph: &Graph,
    registry: &Registry,
    leaving: &Leaving,
    probe: &GroundProbe,
) -> Option<Handle<Node>> {
    let leaves = |body: Handle<Node>| {
        let carrier = registry.carrier_of(body);
        carrier.is_some_and(|carrier| leaving.contains_key(&carrier))
    };
    probe.underfoot(graph, &leaves)?;
    let footing = probe.by_sweeps(graph, registry);
    let support = footing.support?;
    let carrier = registry.carrier_of(support.body)?;
    let rules = registry.surface(carrier)?.rules;
    let ground = probe.underfoot(graph, &|other| !leaves(other));
    let stays = ground.is_some_and(|ground| rules.allows_gap(ground.gap));
    (rules.admit(footing.groups, support.gap) && !stays).then_some(carrier)
}
