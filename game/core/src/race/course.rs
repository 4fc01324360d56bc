//! The gates of a scene, as one racer sees them.

use super::gate::{Crossing, GateId, GateState, Role};
use super::track_id::{fingerprint, layout_id};
use nalgebra::Vector3;

/// A gate that a step went through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateCrossing {
    /// The gate, as it was at the end of the step.
    pub gate: GateState,
    /// When and which way.
    pub crossing: Crossing,
}

#[derive(Clone, Debug)]
struct TrackedGate {
    state: GateState,
    fingerprint: u64,
    /// Where the racer was in the gate's frame, so that gates may move.
    racer: Option<Vector3<f32>>,
}

/// Follows the gates from tick to tick, and a racer through them.
#[derive(Clone, Debug, Default)]
pub struct Course {
    gates: Vec<TrackedGate>,
    id: String,
}

impl Course {
    /// Takes in every gate of the scene, as it is now.
    pub fn survey(&mut self, gates: &[GateState]) {
        let known = self.gates.iter().map(|gate| gate.state.id);
        if !known.eq(gates.iter().map(|gate| gate.id)) {
            self.list(gates);
        }
        for (tracked, state) in self.gates.iter_mut().zip(gates) {
            tracked.state = *state;
        }
    }

    /// The id made from the gates. Empty if there have been none.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The gates that are enabled.
    pub fn in_use(&self) -> impl Iterator<Item = &GateState> {
        let states = self.gates.iter().map(|gate| &gate.state);
        states.filter(|gate| gate.enabled)
    }

    /// How many of them are checkpoints.
    pub fn checkpoint_count(&self) -> usize {
        let is_checkpoint = |gate: &&GateState| matches!(gate.role, Role::Checkpoint(_));
        self.in_use().filter(is_checkpoint).count()
    }

    /// The gates between the racer's last position and this one, in the order of crossing.
    pub fn follow(&mut self, racer: Vector3<f32>) -> Vec<GateCrossing> {
        let mut crossings = Vec::new();
        for tracked in &mut self.gates {
            let gate = tracked.state;
            let here = gate.enabled.then(|| gate.local(racer));
            let step = std::mem::replace(&mut tracked.racer, here).zip(here);
            let crossing = step.and_then(|(from, to)| Crossing::find(from, to, gate.size));
            crossings.extend(crossing.map(|crossing| GateCrossing { gate, crossing }));
        }
        crossings.sort_by(|a, b| {
            let sooner = a.crossing.fraction.total_cmp(&b.crossing.fraction);
            sooner.then(a.gate.role.cmp(&b.gate.role))
        });
        crossings
    }

    fn list(&mut self, gates: &[GateState]) {
        let old = std::mem::take(&mut self.gates);
        let known = |id: GateId| old.iter().find(|gate| gate.state.id == id);
        let track = |state: &GateState| {
            known(state.id).cloned().unwrap_or(TrackedGate {
                state: *state,
                fingerprint: fingerprint(state),
                racer: None,
            })
        };
        self.gates = gates.iter().map(track).collect();
        if gates.iter().any(|gate| known(gate.id).is_none()) {
            self.id = layout_id(self.gates.iter().map(|gate| gate.fingerprint));
        }
    }
}
