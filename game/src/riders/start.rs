//! Takes platforms from where they were placed to where they start, with what was placed on them.

use super::{
    ground::{self, Subject},
    index::{belongs_to_platform, BodyIndex, CarriedBy},
};
use crate::{
    platform::MovingPlatform,
    scene::{self, Physics},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::Pose;

/// The platforms that are about to move, and where each is now.
type Leaving = FxHashMap<Handle<Node>, Pose>;

struct Cargo {
    body: Handle<Node>,
    platform: Handle<Node>,
    /// In the platform's space.
    place: Pose,
}

pub(super) fn launch(graph: &mut Graph, index: &mut BodyIndex, platforms: &[Handle<Node>]) {
    // A platform takes those below it along. Each comes after its parents.
    let order: Vec<Handle<Node>> = platforms
        .iter()
        .filter(|&&platform| graph.is_valid_handle(platform))
        .flat_map(|&platform| graph.traverse_handle_iter(platform))
        .filter(|&node| graph[node].has_script::<MovingPlatform>())
        .collect();
    let posed = |&node: &Handle<Node>| Some((node, scene::world_pose(graph, node)?));
    let leaving: Leaving = order.iter().filter_map(posed).collect();
    let mut cargo = Vec::new();
    if index.has_decks() {
        scene::prime_physics(graph);
        index.update(graph);
        cargo = find_cargo(graph, index, &leaving);
    }
    for platform in order {
        MovingPlatform::launch(graph, platform);
    }
    cargo.sort_by_cached_key(|cargo| scene::lineage(graph, cargo.body).count());
    for cargo in cargo {
        // It boards in the usual way, which announces it.
        index.forget(cargo.body);
        if let Some(deck) = scene::world_pose(graph, cargo.platform) {
            let mut pose = deck * cargo.place;
            pose.rotation = scene::readable(pose.rotation);
            scene::set_world_pose(graph, cargo.body, &pose);
            graph.update_hierarchical_data_for_descendants(cargo.body);
        }
    }
}

/// Records what it finds in `index`, so that the next round finds what is stacked on that.
fn find_cargo(graph: &Graph, index: &mut BodyIndex, leaving: &Leaving) -> Vec<Cargo> {
    let mut loose: Vec<Subject> = graph
        .linear_iter()
        .filter_map(|node| loose_body(graph, node))
        .collect();
    let mut cargo = Vec::new();
    loop {
        let known = cargo.len();
        loose.retain(|subject| {
            let body = subject.body;
            let joined = index.mates(body).find_map(|mate| index.carried_by(mate));
            let found = joined
                .map(|carried_by| carried_by.platform)
                .or_else(|| platform_under(graph, index, leaving, subject))
                .and_then(|platform| {
                    let pose = scene::world_pose(graph, body)?;
                    Some((platform, leaving.get(&platform)?.inv_mul(&pose)))
                });
            if let Some((platform, place)) = found {
                index.record(body, Some(CarriedBy { platform, level: 1 }));
                cargo.push(Cargo {
                    body,
                    platform,
                    place,
                });
            }
            found.is_none()
        });
        if cargo.len() == known {
            return cargo;
        }
    }
}

fn loose_body(graph: &Graph, node: &Node) -> Option<Subject> {
    let (body, (physics, state)) = (node.handle(), <dyn Physics>::of(node)?);
    let can_ride = state.kind != RigidBodyType::Static
        && node.is_globally_enabled()
        && !belongs_to_platform(graph, body);
    can_ride.then_some(Subject {
        body,
        physics,
        centre: scene::world_pose(graph, body)?.translation.vector,
        up: physics.up(graph),
        platform: None,
        carried: Vector3::zeros(),
    })
}

/// `None` for a body that also has something under it that stays: a platform that starts elsewhere
/// is often left sunk in the floor, or in the same spot as the one whose path it borrows.
fn platform_under(
    graph: &Graph,
    index: &BodyIndex,
    leaving: &Leaving,
    subject: &Subject,
) -> Option<Handle<Node>> {
    let has_underfoot = |leaves: bool| {
        let accepts = |other: Handle<Node>| {
            let carried_by = index.carried_by(other);
            carried_by.is_some_and(|carried_by| leaving.contains_key(&carried_by.platform))
                == leaves
        };
        ground::underfoot(graph, subject.physics, subject.body, &accepts).is_some()
    };
    if !has_underfoot(true) || has_underfoot(false) {
        return None;
    }
    let probe = ground::from_sweeps(graph, index, subject);
    let platform = index.carried_by(probe.support?.body)?.platform;
    let groups = MovingPlatform::of(graph, platform)?.riders.groups.0;
    (groups & probe.groups != 0).then_some(platform)
}
