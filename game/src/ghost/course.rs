//! The gates of a scene, as one racer sees them.

use super::{state::GhostContext, Race, RaceGate};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessagePayload,
};
use motionkit_core::race::{Crossing, Moment, Role};

/// Sent by each gate as it starts, so that nobody has to search the scene for new ones.
#[derive(Debug)]
pub(super) struct GateAdded(pub Handle<Node>);

impl ScriptMessagePayload for GateAdded {}

/// A gate that a step went through.
pub(super) struct Passage {
    pub gate: Handle<Node>,
    pub role: Role,
    pub crossing: Crossing,
}

struct Gate {
    node: Handle<Node>,
    fingerprint: u64,
    /// The gate's role and where the racer was in its frame, so that gates may move. `None` while
    /// it is not in use.
    seen: Option<(Role, Vector3<f32>)>,
}

#[derive(Default)]
pub(super) struct Course {
    gates: Vec<Gate>,
    layout_id: String,
}

impl Course {
    pub fn survey(graph: &Graph) -> Self {
        let mut course = Self::default();
        for (handle, node) in graph.pair_iter() {
            if node.has_script::<RaceGate>() {
                course.add(graph, handle);
            }
        }
        course
    }

    pub fn add(&mut self, graph: &Graph, node: Handle<Node>) {
        if self.gates.iter().any(|gate| gate.node == node) {
            return;
        }
        self.gates.retain(|gate| script(graph, gate.node).is_some());
        self.gates.push(Gate {
            node,
            fingerprint: fingerprint(graph, node).unwrap_or_default(),
            seen: None,
        });
        // A sum, so that the order of the nodes in the scene does not matter.
        let prints = self.gates.iter().map(|gate| gate.fingerprint);
        self.layout_id = format!("gates-{:08x}", prints.fold(0, u64::wrapping_add) >> 32);
    }

    pub fn is_empty(&self) -> bool {
        self.gates.is_empty()
    }

    /// The id that was set, or else one made from the gates. Empty with neither.
    pub fn track_id<'a>(&'a self, race: &'a Race) -> &'a str {
        if race.track_id.is_empty() {
            &self.layout_id
        } else {
            &race.track_id
        }
    }

    pub fn in_use(&self) -> impl Iterator<Item = (Handle<Node>, Role)> + '_ {
        let gates = self.gates.iter();
        gates.filter_map(|gate| Some((gate.node, gate.seen?.0)))
    }

    pub fn checkpoint_count(&self) -> usize {
        let is_checkpoint = |(_, role): &(_, Role)| matches!(role, Role::Checkpoint(_));
        self.in_use().filter(is_checkpoint).count()
    }

    /// The gates crossed since the last call, in the order they were crossed.
    pub fn follow(&mut self, now: &Moment, tick: &GhostContext) -> Vec<Passage> {
        let mut passages = Vec::new();
        for gate in &mut self.gates {
            let before = gate.seen.take().filter(|_| !now.teleported);
            let Some(script) = script(tick.graph, gate.node) else {
                continue;
            };
            if !*tick.settings.race.use_gates || !tick.graph[gate.node].is_globally_enabled() {
                continue;
            }
            let Some(opening) = script.opening(tick.graph, gate.node) else {
                continue;
            };
            let role = script.kind.role();
            let offset = now.pose.translation.vector - opening.translation.vector;
            let here = opening.rotation.inverse_transform_vector(&offset);
            gate.seen = Some((role, here));
            let size = script.usable_size();
            if let Some(crossing) = before.and_then(|(_, from)| Crossing::find(from, here, size)) {
                passages.push(Passage {
                    gate: gate.node,
                    role,
                    crossing,
                });
            }
        }
        passages.sort_by(|a, b| {
            let sooner = a.crossing.fraction.total_cmp(&b.crossing.fraction);
            sooner.then(a.role.cmp(&b.role))
        });
        passages
    }
}

fn script(graph: &Graph, node: Handle<Node>) -> Option<&RaceGate> {
    graph.try_get_node(node).ok()?.try_get_script()
}

/// FNV-1a of a gate's role and place in decimetres. Saved laps are filed under it: never change it.
fn fingerprint(graph: &Graph, node: Handle<Node>) -> Option<u64> {
    let gate = script(graph, node)?;
    let place = gate.opening(graph, node)?.translation.vector;
    let role = match gate.kind.role() {
        Role::Checkpoint(order) => i64::from(order),
        Role::Start => -1,
        Role::Finish => -2,
        _ => -3,
    };
    let decimetres = place.iter().map(|metres| (metres * 10.0).round() as i64);
    let bytes = decimetres.chain([role]).flat_map(i64::to_le_bytes);
    Some(bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    }))
}
