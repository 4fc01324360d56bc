//! A course that a racer cannot finish by going forwards.
//!
//! The gates say nothing of the road between them, which may wind anywhere. So their order and
//! facing are judged only where one stands straight in line with the next.

use super::Mistake;
use crate::open_scene::OpenScene;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::{
    editor_support::{world_pose, Dimension},
    ghost::GateKind,
    trigger::Effect,
    GhostMove, RaceGate, Trigger,
};
use motionkit_core::Pose;

/// Two gates face the same way if the cosine between them is above this: within about 25°.
const PARALLEL: f32 = 0.9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedGate {
    pub node: Handle<Node>,
    pub kind: GateKind,
    /// +Z is the way through.
    pub opening: Pose,
    pub size: Vector2<f32>,
}

impl PlacedGate {
    pub fn position(&self) -> Vector3<f32> {
        self.opening.translation.vector
    }

    pub fn way(&self) -> Vector3<f32> {
        self.opening.rotation * Vector3::z()
    }

    /// Metres from the gate to a point that is straight ahead of its opening, or negative behind it.
    fn distance_in_line(&self, point: Vector3<f32>) -> Option<f32> {
        let local = self.opening.inverse_transform_point(&point.into());
        let half = self.size / 2.0;
        (local.x.abs() <= half.x && local.y.abs() <= half.y).then_some(local.z)
    }

    /// Gates are passed in the order of this number.
    fn rank(&self) -> u64 {
        match self.kind {
            GateKind::Checkpoint { order } => u64::from(order) + 1,
            GateKind::Finish => u64::MAX,
            _ => 0,
        }
    }
}

/// The scene's gates, in the order of a lap.
pub(crate) struct Course(pub Vec<PlacedGate>);

impl Course {
    pub fn read(open_scene: OpenScene) -> Self {
        let dimension = open_scene.dimension();
        let placed = open_scene.scripts::<RaceGate>().filter_map(|(node, gate)| {
            Some(PlacedGate {
                node,
                kind: *gate.kind,
                opening: gate.opening_for(dimension, open_scene.graph, node)?,
                size: gate.usable_size(),
            })
        });
        let mut gates: Vec<PlacedGate> = placed.collect();
        gates.sort_by_key(PlacedGate::rank);
        Self(gates)
    }

    /// Whether `next` stands straight behind `gate` and faces the same way, on a road that does
    /// not come round. A start between the two, or a circuit's line, shows that it does.
    pub fn doubles_back(&self, gate: &PlacedGate, next: &PlacedGate) -> bool {
        let Some(behind) = gate.distance_in_line(next.position()) else {
            return false;
        };
        let mut starts = self.0.iter().filter(|it| it.rank() == 0);
        let comes_round = gate.kind == GateKind::StartFinish
            || starts.any(|start| {
                let distance = gate.distance_in_line(start.position());
                start.node != gate.node && distance.is_some_and(|it| behind < it && it < 0.0)
            });
        behind < 0.0 && gate.way().dot(&next.way()) > PARALLEL && !comes_round
    }

    /// Each gate with the next. There are none if the scene has several starts or finishes.
    fn legs(&self) -> Vec<(&PlacedGate, &PlacedGate)> {
        let stages: Vec<&[PlacedGate]> = self.0.chunk_by(|a, b| a.rank() == b.rank()).collect();
        let is_checkpoint = |gate: &PlacedGate| matches!(gate.kind, GateKind::Checkpoint { .. });
        if stages
            .iter()
            .any(|it| it.len() > 1 && !is_checkpoint(&it[0]))
        {
            return Vec::new();
        }
        let mut legs = Vec::new();
        for pair in stages.windows(2) {
            for gate in pair[0] {
                legs.extend(pair[1].iter().map(|next| (gate, next)));
            }
        }
        legs
    }
}

pub(super) fn mistakes(open_scene: OpenScene) -> Vec<Mistake> {
    let course = Course::read(open_scene);
    let name = |gate: &PlacedGate| open_scene.graph[gate.node].name();
    let mut found: Vec<Mistake> = Vec::new();
    let mut report = |gate: &PlacedGate, advice: &str| {
        if found.iter().all(|old| old.node != gate.node) {
            let text = format!("RaceGate on {:?}: {advice}", name(gate));
            let node = gate.node;
            found.push(Mistake { node, text });
        }
    };
    let racer = racer_position(open_scene);
    let is_2d = open_scene.dimension() == Dimension::Two;
    for gate in &course.0 {
        let mut same_kind = course.0.iter().filter(|other| other.kind == gate.kind);
        let is_needed = !matches!(gate.kind, GateKind::Checkpoint { .. });
        if is_needed && same_kind.all(|other| stays_disabled(open_scene, other.node)) {
            let advice =
                "it is disabled, and no Trigger enables it, so no lap can count. Enable it.";
            report(gate, advice);
        }
        if is_2d && racer.is_some_and(|at| (at.z - gate.position().z).abs() > gate.size.x / 2.0) {
            let advice = "it is outside the racer's plane, so it cannot be crossed. \
                Give it the racer's Z.";
            report(gate, advice);
        }
    }
    for (gate, next) in course.legs() {
        let lead = racer.and_then(|at| gate.distance_in_line(at));
        if gate.kind == GateKind::Start && lead.is_some_and(|it| it > 0.0) {
            let advice = "the racer begins beyond it, so no lap starts. \
                Move it ahead of the racer, with its arrow along the course.";
            report(gate, advice);
        }
        let ahead = gate.distance_in_line(next.position());
        if course.doubles_back(gate, next) {
            let advice = format!(
                "it stands beyond {:?}, which a lap must pass after it, so no lap counts. \
                Move one of them, or change the order.",
                name(next)
            );
            report(gate, &advice);
        } else if ahead.is_some_and(|it| it > 0.0) && gate.way().dot(&next.way()) < -PARALLEL {
            let advice = format!(
                "it faces back towards {:?}, so the racer crosses it the wrong way. Turn it round.",
                name(gate)
            );
            report(next, &advice);
        }
    }
    found
}

/// Where the first recorder's target is, or else the player.
fn racer_position(open_scene: OpenScene) -> Option<Vector3<f32>> {
    let mut targets = open_scene.scripts::<GhostMove>().map(|(_, it)| *it.target);
    let target = targets.find(|&node| open_scene.graph.is_valid_handle(node));
    let racer = target.or_else(|| open_scene.player())?;
    Some(world_pose(open_scene.graph, racer)?.translation.vector)
}

fn stays_disabled(open_scene: OpenScene, gate: Handle<Node>) -> bool {
    let has_switch = |node: &Node| {
        let triggers = open_scene.scripts::<Trigger>();
        let mut actions = triggers.flat_map(|(_, trigger)| trigger.actions.iter());
        actions.any(|action| action.effect == Effect::Enable && action.node == node.handle())
    };
    let mut disabled = open_scene.lineage(gate).filter(|node| !node.is_enabled());
    disabled.any(|node| !has_switch(node))
}
