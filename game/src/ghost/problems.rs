//! What can be wrong with a `GhostMove`'s settings, and what is used instead.

use super::{
    context::GhostSettings,
    files,
    session::SessionSettings,
    settings::{Accuracy, Parts, Race, DEFAULT_CYCLE, DEFAULT_MINUTES},
};
use crate::{
    engine::{is_within, lineage, world_pose, Dimension},
    problem::{node_name, SettingsCheck},
    race::{GateReader, RACER_SCRIPT_ID},
    world::{is_dynamic_body, is_moving_body, TagSearch},
    Problem,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    ghost::RecordSettings,
    race::{Course, RaceRules, Track},
};
use std::ops::RangeInclusive;

const PLAYER_TAG: &str = "Player";
const POSITIVE: RangeInclusive<f32> = f32::MIN_POSITIVE..=f32::INFINITY;
const COUNTDOWNS: RangeInclusive<f32> = 0.0..=60.0;
const AMOUNT: RangeInclusive<f32> = 0.0..=f32::MAX;

/// The settings as they are used.
pub(super) struct CheckedGhost {
    pub session: SessionSettings,
    /// The node that the user chose as the ghost, if it can be used.
    pub own_ghost: Handle<Node>,
    /// `None` if moving parts are not recorded.
    pub parts_tolerance: Option<f32>,
    pub problems: Vec<Problem>,
}

pub(super) fn check(settings: GhostSettings, graph: &Graph, node: Handle<Node>) -> CheckedGhost {
    let mut check = SettingsCheck::new(graph, node, "GhostMove");
    let session = session_settings(settings, &mut check);
    let fade = *settings.ghosts.fade_distance;
    let trail = settings.trail;
    check.allows("ghosts.fade_distance", fade, AMOUNT, "ghosts do not fade");
    check.allows("trail.width", *trail.width, AMOUNT, "there is no trail");
    check.number("trail.height", *trail.height, f32::MIN..=f32::MAX, 0.0);
    let target = settings.target_or(node);
    check_target(settings, target, &mut check);
    let own_ghost = own_ghost(**settings.ghost, target, &mut check);
    let parts_tolerance = parts_tolerance(settings, target, &mut check);
    CheckedGhost {
        session,
        own_ghost,
        parts_tolerance,
        problems: check.problems,
    }
}

/// The problems of the settings and of the files that they name.
pub(super) fn all(settings: GhostSettings, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
    let mut checked = check(settings, graph, node);
    let racer = Dimension::of(graph, settings.target_or(node));
    let mut gates = GateReader::new(graph);
    let mut course = Course::default();
    course.update(gates.read(racer, graph), Vector3::zeros());
    let track = Track::new(&checked.session.track_id, &course);
    if !gates.is_empty() && *settings.race.use_gates {
        checked.problems.extend(idle_target(settings, graph, node));
    } else if gates.is_empty() && *settings.race.laps > 0 {
        let advice = "is set, but the scene has no RaceGate, so no race can end. Add one.";
        checked
            .problems
            .push(Problem::new(graph, node, "GhostMove", "race.laps", advice));
    }
    let tagged = TagSearch::default().find(graph, settings.target_tag);
    if let Some(found) = tagged.filter(|found| settings.seeks_tag() && found.rivals > 0) {
        checked
            .problems
            .push(shared_tag(graph, node, found.node, found.rivals));
    }
    let race_track = track.for_race(&checked.session.race);
    for (index, file) in settings.ghosts.files.iter().enumerate() {
        if let Err(advice) = files::check_file(index, file, (&track, race_track.as_ref())) {
            let problem = Problem::new(graph, node, "GhostMove", "ghosts.files", advice);
            checked.problems.push(problem);
        }
    }
    checked.problems
}

/// A marker that is timed in the player's place. Code elsewhere may move it, so only the editor's
/// check asks.
fn idle_target(settings: GhostSettings, graph: &Graph, node: Handle<Node>) -> Option<Problem> {
    let target = graph.try_get_node(settings.target_or(node)).ok()?.handle();
    let is_player = |node: &Node| node.tag() == PLAYER_TAG;
    let may_move = |node: &Node| {
        is_moving_body(node)
            || node.scripts().any(|script| script.id() != RACER_SCRIPT_ID)
            || is_player(node)
    };
    let root = graph.get_root();
    let mut carriers = lineage(graph, target).filter(|link| link.handle() != root);
    let player = graph.linear_iter().find(|node| is_player(node))?;
    let advice = format!(
        "is {}, which has no body or script to move it through the gates. Pick the player, {}.",
        node_name(graph, target),
        node_name(graph, player.handle())
    );
    (!carriers.any(may_move)).then(|| Problem::new(graph, node, "GhostMove", "target", advice))
}

fn session_settings(settings: GhostSettings, check: &mut SettingsCheck) -> SessionSettings {
    let cycle = **settings.record_cycle;
    let minutes = **settings.record_minutes;
    let accuracy = settings.accuracy;
    let usual = Accuracy::default();
    let mut record = RecordSettings::default();
    record.cycle = check
        .number("record_cycle", cycle, POSITIVE, DEFAULT_CYCLE)
        .into();
    let minutes = check.number("record_minutes", minutes, POSITIVE, DEFAULT_MINUTES);
    let mut amount = |field, value, fallback| check.number(field, value, AMOUNT, fallback);
    record.position_tolerance = amount("accuracy.position", *accuracy.position, *usual.position);
    record.angle_tolerance = amount("accuracy.angle", *accuracy.angle, *usual.angle);
    record.number_tolerance = amount("accuracy.channels", *accuracy.channels, *usual.channels);
    record.teleport_distance = amount("accuracy.teleport", *accuracy.teleport, *usual.teleport);
    let lap_limit = amount("race.lap_time_limit", *settings.race.lap_time_limit, 0.0);
    SessionSettings {
        record,
        recording_limit: f64::from(minutes) * 60.0,
        lap_limit: if lap_limit > 0.0 {
            lap_limit.into()
        } else {
            f64::INFINITY
        },
        use_gates: *settings.race.use_gates,
        race: race_rules(settings.race, check),
        track_id: (*settings.race.track_id).clone(),
        player_name: (*settings.race.player_name).clone(),
        show_best: *settings.ghosts.show_best,
        show_last: *settings.ghosts.show_last,
    }
}

fn parts_tolerance(
    settings: GhostSettings,
    target: Handle<Node>,
    check: &mut SettingsCheck,
) -> Option<f32> {
    let graph = check.graph;
    let is_unusable =
        |&node: &Handle<Node>| !graph.is_valid_handle(node) || is_within(graph, target, node);
    if let Some(index) = settings.parts.extra.iter().position(is_unusable) {
        let advice = format!(
            "has an entry, {index}, that is empty, was deleted or contains the target, so it is \
             left out. Pick a node outside the target, or remove the entry."
        );
        check.report("parts.extra", advice);
    }
    let tolerance = *settings.parts.accuracy;
    let usual = *Parts::default().accuracy;
    let tolerance = check.number("parts.accuracy", tolerance, 0.001..=1000.0, usual);
    settings.parts.enabled.then_some(tolerance)
}

fn race_rules(race: &Race, check: &mut SettingsCheck) -> RaceRules {
    let countdown = check.number("race.countdown", *race.countdown, COUNTDOWNS, 0.0);
    let medals = [
        ("race.medals.gold", *race.medals.gold),
        ("race.medals.silver", *race.medals.silver),
        ("race.medals.bronze", *race.medals.bronze),
    ];
    let medals = medals.map(|(field, time)| f64::from(check.number(field, time, AMOUNT, 0.0)));
    let offered = || medals.iter().filter(|time| **time > 0.0);
    if *race.laps == 0 && offered().next().is_some() {
        check.report(
            "race.medals",
            "are for a whole race, so none can be won. Set `race.laps`.",
        );
    } else if !offered().is_sorted_by(|better, worse| better < worse) {
        let advice = "are out of order, so one can never be won. Give gold the shortest time.";
        check.report("race.medals", advice);
    }
    if *race.laps > 0 && !*race.use_gates {
        let advice = "is set, but `race.use_gates` is off, so there is no race. Turn that on.";
        check.report("race.laps", advice);
    }
    RaceRules {
        laps: if *race.use_gates { *race.laps } else { 0 },
        countdown: countdown.into(),
        medals,
    }
}

/// `rivals` other nodes have the tag, beside the one that was `chosen`.
pub(super) fn shared_tag(
    graph: &Graph,
    node: Handle<Node>,
    chosen: Handle<Node>,
    rivals: usize,
) -> Problem {
    let advice = format!(
        "is on {} nodes, so {} is recorded. Keep the tag on one node, or set `target`.",
        rivals + 1,
        node_name(graph, chosen)
    );
    Problem::new(graph, node, "GhostMove", "target_tag", advice)
}

fn check_target(settings: GhostSettings, target: Handle<Node>, check: &mut SettingsCheck) {
    if settings.seeks_tag() && !check.graph.is_valid_handle(target) {
        let advice = format!(
            "is {:?}, but no node has that tag, so nothing is recorded until one has. Give a node \
            the tag, or set `target`.",
            **settings.target_tag
        );
        return check.report("target_tag", advice);
    }
    let advice = if !check.graph.is_valid_handle(target) {
        "was deleted, so nothing can be recorded. Pick another node, or none for this one."
    } else if world_pose(check.graph, target).is_none() {
        "has a transform that is not finite, so it cannot be recorded. Check what moves it."
    } else {
        return;
    };
    check.report("target", advice);
}

fn own_ghost(ghost: Handle<Node>, target: Handle<Node>, check: &mut SettingsCheck) -> Handle<Node> {
    let (used, advice) = match check.graph.try_get_node(ghost) {
        Err(_) if ghost.is_none() => return ghost,
        Err(_) => (
            Handle::NONE,
            "was deleted, so a see-through copy is used. Pick another node, or none.",
        ),
        Ok(_) if is_within(check.graph, target, ghost) => (
            Handle::NONE,
            "is the target or contains it, so a see-through copy is used. Pick another node.",
        ),
        Ok(node) if is_dynamic_body(node) => (
            ghost,
            "is a dynamic body, so physics pulls it off its route. Pick a mesh or a plain node.",
        ),
        Ok(_) => return ghost,
    };
    check.report("ghost", advice);
    used
}
