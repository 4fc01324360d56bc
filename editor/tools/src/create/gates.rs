//! Race gates: which one the course needs next, where it goes, and the line that shows it.

use super::{
    blocks::{to_world, Blocks, FLOOR, LIP, WHITE},
    ground::Ground,
    spawn_place::SpawnPlace,
};
use crate::{
    check::{Course, PlacedGate},
    open_scene::OpenScene,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit::{ghost::GateKind, RaceGate};
use motionkit_core::Pose;

const BLUE: Color = Color::opaque(70, 140, 255);
/// Metres from the selected gate to the next.
const SPACING: f32 = 10.0;
/// Metres from the floor to the middle of a start or a finish.
const CENTRE_HEIGHT: f32 = 4.0;
/// Metres from the player to the start, and at least to the finish.
const RUN_UP: f32 = 1.5;
const SHORTEST_COURSE: f32 = 12.0;

/// The gate that completes the course or, once it is complete, the next checkpoint.
pub(super) fn next_gate(
    open_scene: OpenScene,
    spawn_place: &SpawnPlace,
    ground: &Ground,
) -> PlacedGate {
    let course = Course::read(open_scene);
    let selected = open_scene.selected::<RaceGate>().next();
    let selected = course
        .0
        .iter()
        .find(|gate| selected.is_some_and(|it| it.0 == gate.node));
    let ahead = to_world([0.0, 0.0, 1.0], spawn_place.is_2d);
    let mut gate = PlacedGate {
        node: Handle::NONE,
        kind: missing_kind(&course),
        opening: match selected {
            Some(selected) => selected.opening * Pose::translation(0.0, 0.0, SPACING),
            None => facing(spawn_place.spot, ahead),
        },
        size: RaceGate::default().usable_size(),
    };
    // A checkpoint goes before the finish, unless a marker shows a place where it can be passed.
    let mut backwards = course.0.iter().rev();
    let last = backwards.find(|it| it.kind != GateKind::Finish);
    let finish = course.0.last().filter(|it| it.kind == GateKind::Finish);
    if let Some((last, finish)) = last.zip(finish) {
        let is_misplaced = course.doubles_back(last, &gate) || course.doubles_back(&gate, finish);
        if selected.is_some() || !spawn_place.has_marker || is_misplaced {
            gate.opening = halfway(last, finish);
            // On a course that climbs, halfway may be too high to pass on foot.
            if let Some(floor) = ground.floor_under(gate.position()) {
                let height = &mut gate.opening.translation.y;
                *height = height.min(floor.max.y + CENTRE_HEIGHT);
            }
        }
    }
    gate
}

/// The node of `gate`, and its world pose.
pub(super) fn gate(graph: &mut Graph, ground: &Ground, gate: &PlacedGate) -> (Handle<Node>, Pose) {
    let position = gate.position();
    let floor = ground.floor_under(position).map(|floor| floor.max.y);
    let height = floor.map_or(0.0, |floor| position.y - floor);
    let is_2d = ground.is_2d;
    let blocks = &mut Blocks { graph, is_2d };
    let height = height.min(gate.size.y / 2.0);
    if is_2d {
        let node = build(blocks, "Race Gate", gate.kind, gate.way(), height);
        (node, position.into())
    } else {
        let node = build(blocks, "Race Gate", gate.kind, Vector3::z(), height);
        (node, gate.opening)
    }
}

/// A finish beyond the selection, and a start just ahead of the player.
pub(super) fn finish_and_start(graph: &mut Graph, ground: &Ground) -> Vec<(Handle<Node>, Pose)> {
    let is_2d = ground.is_2d;
    let blocks = &mut Blocks { graph, is_2d };
    let ahead = to_world([0.0, 0.0, 1.0], is_2d);
    let length = (ground.spot - ground.player_feet).dot(&ahead);
    let finish = ground.spot + ahead * (SHORTEST_COURSE - length).max(0.0);
    let start = ground.player_feet + ahead * RUN_UP;
    let gates = [
        ("Finish", GateKind::Finish, finish),
        ("Start", GateKind::Start, start),
    ];
    let parts = gates.map(|(name, kind, foot)| {
        let node = build(blocks, name, kind, ahead, CENTRE_HEIGHT);
        (node, Pose::from(foot + Vector3::y() * CENTRE_HEIGHT))
    });
    parts.into()
}

/// A gate whose middle is `height` above the floor, where it has a line, or in 2D a post.
fn build(
    blocks: &mut Blocks,
    name: &str,
    kind: GateKind,
    direction: Vector3<f32>,
    height: f32,
) -> Handle<Node> {
    let mut gate = RaceGate::default();
    *gate.kind = kind;
    *gate.direction = direction;
    let color = match kind {
        GateKind::Checkpoint { .. } => BLUE,
        _ => WHITE,
    };
    let line = if blocks.is_2d {
        blocks.look([0.1, 1.5 - height, 0.0], [1.0, 3.0, 0.15], color)
    } else {
        // A little thicker than a plate, so that it shows on one.
        blocks.look([0.0, -height, 0.0], [FLOOR[0], 2.5 * LIP, 0.3], color)
    };
    blocks.pivot(blocks.at(name, [0.0; 3]).with_script(gate).with_child(line))
}

fn missing_kind(course: &Course) -> GateKind {
    let kinds = || course.0.iter().map(|gate| gate.kind);
    let has = |wanted| kinds().any(|kind| kind == wanted || kind == GateKind::StartFinish);
    let orders = kinds().filter_map(|kind| match kind {
        GateKind::Checkpoint { order } => Some(order),
        _ => None,
    });
    match (has(GateKind::Start), has(GateKind::Finish)) {
        (false, false) => GateKind::StartFinish,
        (false, true) => GateKind::Start,
        (true, false) => GateKind::Finish,
        (true, true) => GateKind::Checkpoint {
            order: orders.max().unwrap_or(0).saturating_add(1),
        },
    }
}

fn halfway(from: &PlacedGate, to: &PlacedGate) -> Pose {
    let mut level = to.position() - from.position();
    level.y = 0.0;
    let middle = from.position().lerp(&to.position(), 0.5);
    match level.try_normalize(0.01) {
        Some(way) => facing(middle, way),
        None => Pose::from_parts(middle.into(), from.opening.rotation),
    }
}

/// `way` is level.
fn facing(position: Vector3<f32>, way: Vector3<f32>) -> Pose {
    let rotation = UnitQuaternion::face_towards(&way, &Vector3::y());
    Pose::from_parts(position.into(), rotation)
}
