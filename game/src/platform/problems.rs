//! The set-up mistakes that a platform can have.

use super::{
    attached, deck,
    path_source::PathSource,
    settings::{Facing, PlatformSettings, RiderSettings, Start, TimingSettings, Waypoint},
};
use crate::{
    engine,
    problem::{node_name, Problem, SettingsCheck},
    riders::USUAL_HOVER,
    world::is_gate,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{platform::Plan, Pose};
use std::ops::RangeInclusive;

pub(super) const SCRIPT: &str = "MovingPlatform";
const ABOVE_ZERO: RangeInclusive<f32> = f32::MIN_POSITIVE..=Plan::LARGEST;
const ZERO_OR_MORE: RangeInclusive<f32> = 0.0..=Plan::LARGEST;
const HOVERS: RangeInclusive<f32> = 0.0..=10.0;
const FASTEST_BELT: f32 = 50.0;

/// `source` is `None` if the path is borrowed from something that has none to lend.
pub(super) fn find(
    settings: &PlatformSettings,
    source: Option<&PathSource>,
    graph: &Graph,
    node: Handle<Node>,
) -> Vec<Problem> {
    let mut check = SettingsCheck::new(graph, node, SCRIPT);
    let spin = *settings.rotation.spin;
    let spins = is_usable(&spin) && spin != Vector3::zeros();
    let works_in_place =
        spins || *settings.riders.one_way || usable_conveyor(settings.riders) != Vector3::zeros();
    if !(works_in_place && source.is_some_and(|it| it.settings.waypoints.len() < 2)) {
        check.allows(
            "speed",
            settings.speed,
            ABOVE_ZERO,
            "the platform does not travel",
        );
    }
    // A lender reports the faults of its own waypoints.
    let has_own_path = source.is_none_or(|source| source.node == node);
    if let Some(advice) = waypoints(settings, works_in_place).filter(|_| has_own_path) {
        check.report("waypoints", advice);
    }
    if source.is_none() {
        let advice = "does not lead to a platform that has a path of its own, so no path is taken \
                      from it. Choose another MovingPlatform, or clear it.";
        check.report("path.borrow_from", advice);
    }
    check_numbers(settings, &mut check);
    if !is_usable(&spin) {
        let advice = "is NaN or infinite, so the platform does not spin. Type it again.";
        check.report("rotation.spin", advice);
    }
    for (field, advice) in [
        ("riders.conveyor", conveyor(settings.riders)),
        ("riders", bodies(settings, graph, node)),
        ("riders.attached", attached(settings, graph, node)),
        ("transform", transform(graph, node)),
    ] {
        if let Some(advice) = advice {
            check.report(field, advice);
        }
    }
    check.problems
}

/// A game may restart platforms itself, so only the editor's check asks. `all` are the scene's
/// platforms, and the first of them reports for all.
pub(super) fn with_laps<'a>(
    timing: &TimingSettings,
    mut all: impl Iterator<Item = (Handle<Node>, &'a TimingSettings)>,
    graph: &Graph,
    node: Handle<Node>,
) -> Option<Problem> {
    let is_forgotten = !*timing.restart_with_lap
        && all.next()?.0 == node
        && all.all(|(_, other)| !*other.restart_with_lap)
        && graph.linear_iter().any(is_gate);
    let advice = "is off here and on every other platform, so ghosts will stand on air where they \
                  rode one. Turn it on for the platforms of the course.";
    is_forgotten.then(|| Problem::new(graph, node, SCRIPT, "timing.restart_with_lap", advice))
}

/// `riders.hover`, or the default in place of a bad value.
pub(super) fn usable_hover(riders: &RiderSettings) -> f32 {
    let hover = Some(*riders.hover).filter(|hover| HOVERS.contains(hover));
    hover.unwrap_or(USUAL_HOVER)
}

/// `riders.conveyor`, or zero in place of a bad value.
pub(super) fn usable_conveyor(riders: &RiderSettings) -> Vector3<f32> {
    let velocity = Some(*riders.conveyor).filter(|it| it.norm_squared() <= FASTEST_BELT.powi(2));
    velocity.unwrap_or_default()
}

fn conveyor(riders: &RiderSettings) -> Option<String> {
    (usable_conveyor(riders) != *riders.conveyor).then(|| {
        format!(
            "is not a speed of up to {FASTEST_BELT} m/s, so the belt stands still. Type it again."
        )
    })
}

fn check_numbers(settings: &PlatformSettings, check: &mut SettingsCheck) {
    let timing = settings.timing;
    check.number("timing.ease", *timing.ease, ZERO_OR_MORE, 0.0);
    let offset = *timing.start_offset;
    let outcome = if is_positive(offset) {
        "whole cycles are skipped"
    } else {
        "0 is used"
    };
    check.allows("timing.start_offset", offset, 0.0..=1.0, outcome);
    if let Start::WhenRidden(ridden) = *timing.start {
        check.number(
            "timing.start.return_delay",
            ridden.return_delay,
            ZERO_OR_MORE,
            0.0,
        );
    }
    let turn = match *settings.rotation.facing {
        Facing::Fixed => None,
        Facing::AlongPath(along) => Some(("rotation.facing.corner", along.corner)),
        Facing::FromWaypoints(it) => Some(("rotation.facing.turn_speed", it.turn_speed)),
    };
    if let Some((field, value)) = turn {
        check.number(field, value, ZERO_OR_MORE, 0.0);
    }
    check.number("riders.hover", *settings.riders.hover, HOVERS, USUAL_HOVER);
}

fn is_positive(value: f32) -> bool {
    value > 0.0 && Plan::is_usable(value)
}

fn is_usable(vector: &Vector3<f32>) -> bool {
    vector.iter().copied().all(Plan::is_usable)
}

fn waypoints(settings: &PlatformSettings, works_in_place: bool) -> Option<String> {
    let list = settings.waypoints.as_slice();
    if list.len() < 2 && !works_in_place {
        let has = ["is empty", "has only one point"][list.len()];
        return Some(format!(
            "{has}, so the platform stands still. Give it two or more, or a `rotation.spin`."
        ));
    }
    let turns = matches!(*settings.rotation.facing, Facing::FromWaypoints(_));
    let same = |a: &Waypoint, b: &Waypoint| {
        a.position == b.position && !(turns && a.rotation != b.rotation)
    };
    let segments = if settings.looped && list.len() > 1 {
        list.len()
    } else {
        list.len().saturating_sub(1)
    };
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
        Some("has a `position` that is NaN or infinite, so it is skipped. Type it again.".into())
    } else if wait != 0.0 && !is_positive(wait) {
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
fn bodies(settings: &PlatformSettings, graph: &Graph, node: Handle<Node>) -> Option<String> {
    let bodies = deck::bodies(graph, node);
    let solid = bodies
        .iter()
        .any(|(body, physics)| physics.solids(graph, *body).next().is_some());
    let waits = matches!(*settings.timing.start, Start::WhenRidden(_));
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

fn attached(settings: &PlatformSettings, graph: &Graph, node: Handle<Node>) -> Option<String> {
    settings.riders.attached.iter().find_map(|&entry| {
        let reason = attached::attach_error(graph, node, entry).filter(|_| entry.is_some())?;
        let name = node_name(graph, entry);
        Some(format!(
            "lists {name}, which {reason}. Remove it from the list."
        ))
    })
}

fn transform(graph: &Graph, node: Handle<Node>) -> Option<String> {
    let parent = graph.try_get_node(node).ok()?.parent();
    let is_sound = engine::world_pose(graph, node).is_some()
        && engine::pose_under(graph, parent, &Pose::identity()).is_some();
    (!is_sound).then(|| {
        "of the node or of a parent has a scale of 0 or is NaN or infinite, so the \
         platform cannot be moved properly. Correct it."
            .to_owned()
    })
}
