//! The set-up mistakes that a platform can have.

use super::{attached, deck, snapshot::PathSource, Facing, MovingPlatform, Start, Waypoint};
use crate::{problem::node_name, scene, Problem};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{platform::Plan, Pose};

pub(crate) fn problem(
    graph: &Graph,
    node: Handle<Node>,
    field: &'static str,
    advice: String,
) -> Problem {
    Problem::new(graph, node, "MovingPlatform", field, advice)
}

pub(crate) fn find(script: &MovingPlatform, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
    let source = PathSource::find(script, graph, node);
    let spin = *script.rotation.spin;
    let spins = is_usable(&spin) && spin != Vector3::zeros();
    let turntable = spins
        && source
            .as_ref()
            .is_some_and(|s| s.script.waypoints.len() < 2);
    // A lender reports the faults of its own waypoints.
    let own_path = source.as_ref().is_none_or(|source| source.node == node);
    let (turn_field, turn) = match *script.rotation.facing {
        Facing::Fixed => ("rotation.facing", 0.0),
        Facing::AlongPath(along) => ("rotation.facing.corner", along.corner),
        Facing::FromWaypoints(turning) => ("rotation.facing.turn_speed", turning.turn_speed),
    };
    let delay = match *script.timing.start {
        Start::WhenRidden(ridden) => ridden.return_delay,
        _ => 0.0,
    };
    let speed = (!is_positive(*script.speed) && !turntable).then(|| {
        let speed = *script.speed;
        format!("is {speed}, so the platform does not travel. Set it above 0.")
    });
    let lender = source.is_none().then(|| {
        "does not lead to a platform that has a path of its own, so no path is taken from it. \
         Choose another MovingPlatform, or clear it."
            .to_owned()
    });
    let bad_spin = (!is_usable(&spin)).then(|| {
        "is not made of ordinary numbers, so the platform does not spin. Type it again.".to_owned()
    });
    [
        ("speed", speed),
        ("waypoints", waypoints(script, spins).filter(|_| own_path)),
        ("path.borrow_from", lender),
        ("timing.ease", at_least_zero(*script.timing.ease)),
        ("timing.start_offset", offset(*script.timing.start_offset)),
        ("timing.start.return_delay", at_least_zero(delay)),
        (turn_field, at_least_zero(turn)),
        ("rotation.spin", bad_spin),
        ("riders", bodies(script, graph, node)),
        ("riders.attached", attached(script, graph, node)),
        ("transform", transform(graph, node)),
    ]
    .into_iter()
    .filter_map(|(field, advice)| Some(problem(graph, node, field, advice?)))
    .collect()
}

fn is_positive(value: f32) -> bool {
    value > 0.0 && Plan::is_usable(value)
}

fn is_usable(vector: &Vector3<f32>) -> bool {
    vector.iter().copied().all(Plan::is_usable)
}

fn at_least_zero(value: f32) -> Option<String> {
    (value != 0.0 && !is_positive(value))
        .then(|| format!("is {value}, so 0 is used. Set it to 0 or more."))
}

fn offset(value: f32) -> Option<String> {
    let too_large = || format!("is {value}, which is more than a cycle. Set it from 0 to 1.");
    at_least_zero(value).or_else(|| (value > 1.0).then(too_large))
}

fn waypoints(script: &MovingPlatform, spins: bool) -> Option<String> {
    let list = script.waypoints.as_slice();
    if list.len() < 2 && !spins {
        let has = ["is empty", "has only one point"][list.len()];
        return Some(format!(
            "{has}, so the platform stands still. Give it two or more, or a `rotation.spin`."
        ));
    }
    let turns = matches!(*script.rotation.facing, Facing::FromWaypoints(_));
    let same = |a: &Waypoint, b: &Waypoint| {
        a.position == b.position && !(turns && a.rotation != b.rotation)
    };
    let segments =
        list.len() - usize::from(!list.is_empty() && (!*script.looped || list.len() < 2));
    let repeated = |index: usize| {
        let next = (index + 1) % list.len();
        same(&list[index], &list[next]).then(|| {
            format!(
                "has points {index} and {next} in the same place, so it does not move between \
                 them. Move or remove one; to pause there, use its `wait`."
            )
        })
    };
    let mut faults = list.iter().enumerate();
    faults
        .find_map(|(index, waypoint)| Some(format!("point {index} {}", fault(waypoint)?)))
        .or_else(|| (0..segments).find_map(repeated))
}

fn fault(waypoint: &Waypoint) -> Option<String> {
    let Waypoint {
        wait, speed_factor, ..
    } = *waypoint;
    if !is_usable(&waypoint.position) {
        Some("has a `position` that is not made of ordinary numbers, so it is skipped. Type it again.".into())
    } else if at_least_zero(wait).is_some() {
        Some(format!(
            "has a `wait` of {wait}, so 0 is used. Set it to 0 or more."
        ))
    } else if !is_positive(speed_factor) {
        Some(format!(
            "has a `speed_factor` of {speed_factor}, so 1 is used. Set it above 0."
        ))
    } else if !is_positive(waypoint.rotation.norm()) {
        Some("has a `rotation` that is not a rotation, so none is used. Type it again.".into())
    } else {
        None
    }
}

/// A plain node with no body is a fine way to move scenery, unless it waits for a rider.
fn bodies(script: &MovingPlatform, graph: &Graph, node: Handle<Node>) -> Option<String> {
    let bodies = deck::bodies(graph, node);
    let solid = bodies
        .iter()
        .any(|(body, physics)| physics.solids(graph, *body).next().is_some());
    let waits = matches!(*script.timing.start, Start::WhenRidden(_));
    if !solid && (waits || !bodies.is_empty()) {
        let advice = "cannot stand on it, because it has no solid collider. Give it a rigid body \
                      with a collider, not a sensor, as that body's direct child.";
        return Some(advice.to_owned());
    }
    let name = node_name(graph, deck::loose_body(graph, node)?);
    Some(format!(
        "cannot include {name}, a dynamic body that is a child of the platform: the engine \
         teleports it instead. Move it out from under the platform's node."
    ))
}

fn attached(script: &MovingPlatform, graph: &Graph, node: Handle<Node>) -> Option<String> {
    script.riders.attached.iter().find_map(|&entry| {
        let reason = attached::objection(graph, node, entry).filter(|_| entry.is_some())?;
        let name = node_name(graph, entry);
        Some(format!(
            "lists {name}, which {reason}. Remove it from the list."
        ))
    })
}

fn transform(graph: &Graph, node: Handle<Node>) -> Option<String> {
    let parent = graph.try_get_node(node).ok()?.parent();
    let sound = scene::world_pose(graph, node).is_some()
        && scene::pose_under(graph, parent, &Pose::identity()).is_some();
    (!sound).then(|| {
        "of the node or of a parent has a scale of 0 or is not made of ordinary numbers, so the \
         platform cannot be moved properly. Correct it."
            .to_owned()
    })
}
