//! Takes carriers from where they were placed to where they start, with what was placed on them.

use super::{
    carrier::CarrierHandle,
    context::RideContext,
    ground::GroundProbe,
    index::{BodyIndex, CarriedBy},
    rider_body::RiderBody,
};
use crate::engine::{self, Physics};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// The carriers that are about to move, and where each is now.
type Leaving = FxHashMap<Handle<Node>, Pose>;

struct PlacedBody {
    body: Handle<Node>,
    carrier: Handle<Node>,
    /// In the carrier's space.
    place: Pose,
}

pub(super) fn go_to_start(context: &mut RideContext, carriers: &[Handle<Node>]) {
    let graph = &*context.graph;
    // A carrier takes those below it along. Each comes after its parents.
    let order: Vec<CarrierHandle> = carriers
        .iter()
        .filter(|&&carrier| graph.is_valid_handle(carrier))
        .flat_map(|&carrier| graph.traverse_handle_iter(carrier))
        .filter_map(|node| context.index.carrier(node))
        .collect();
    let posed = |it: &CarrierHandle| Some((it.node, engine::world_pose(graph, it.node)?));
    let leaving: Leaving = order.iter().filter_map(posed).collect();
    let mut placed = Vec::new();
    if context.index.has_had_decks() {
        engine::prime_physics(context.graph);
        context.index.update(context.graph);
        placed = find_placed(context.graph, context.index, &leaving);
    }
    for carrier in order {
        context.change(carrier, |carrier, context| carrier.go_to_start(context));
    }
    let graph = &mut *context.graph;
    placed.sort_by_cached_key(|placed| engine::lineage(graph, placed.body).count());
    for placed in placed {
        // It boards in the usual way, which announces it.
        context.index.forget(placed.body);
        if let Some(deck) = engine::world_pose(graph, placed.carrier) {
            let mut pose = deck * placed.place;
            pose.rotation = engine::readable(pose.rotation);
            engine::set_world_pose(graph, placed.body, &pose);
            engine::teleport_now(graph, placed.body);
        }
    }
}

/// Records what it finds in `index`, so that the next round finds what is stacked on that.
fn find_placed(graph: &Graph, index: &mut BodyIndex, leaving: &Leaving) -> Vec<PlacedBody> {
    let mut free: Vec<GroundProbe> = graph
        .linear_iter()
        .filter_map(|node| probe_for(graph, index, node))
        .collect();
    let mut placed = Vec::new();
    loop {
        let known = placed.len();
        free.retain(|probe| {
            let body = probe.body.node;
            let joined = index.joined(body).find_map(|other| index.carrier_of(other));
            let found = joined
                .or_else(|| carrier_under(graph, index, leaving, probe))
                .and_then(|carrier| {
                    let pose = engine::world_pose(graph, body)?;
                    Some((carrier, leaving.get(&carrier)?.inv_mul(&pose)))
                });
            if let Some((carrier, place)) = found {
                index.record(body, Some(CarriedBy { carrier, level: 1 }));
                placed.push(PlacedBody {
                    body,
                    carrier,
                    place,
                });
            }
            found.is_none()
        });
        if placed.len() == known {
            return placed;
        }
    }
}

/// `None` for a node that cannot ride.
fn probe_for(graph: &Graph, index: &BodyIndex, node: &Node) -> Option<GroundProbe> {
    let (physics, state) = <dyn Physics>::of(node)?;
    let can_ride = state.kind != RigidBodyType::Static
        && node.is_globally_enabled()
        && index.is_free(graph, node, state.kind);
    let centre = engine::world_pose(graph, node.handle())?.translation.vector;
    let body = RiderBody::new(graph, node.handle(), physics);
    can_ride.then(|| GroundProbe::new(body, centre, index.highest_hover()))
}

/// `None` for a body that also has something under it that stays: a carrier that starts elsewhere
/// is often left sunk in the floor, or in the same spot as the one whose path it borrows.
fn carrier_under(
    graph: &Graph,
    index: &BodyIndex,
    leaving: &Leaving,
    probe: &GroundProbe,
) -> Option<Handle<Node>> {
    let underfoot = |leaves: bool| {
        let is_leaving = |carrier: Handle<Node>| leaving.contains_key(&carrier);
        probe.underfoot(graph, &|other| {
            index.carrier_of(other).is_some_and(is_leaving) == leaves
        })
    };
    underfoot(true)?;
    let footing = probe.by_sweeps(graph, index);
    let support = footing.support?;
    let carrier = index.carrier(index.carrier_of(support.body)?)?;
    let rules = carrier.surface(graph)?.rules;
    let stays = underfoot(false).is_some_and(|ground| rules.allows_gap(ground.gap));
    (rules.admit(footing.groups, support.gap) && !stays).then_some(carrier.node)
}
