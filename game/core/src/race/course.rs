//! The gates of a scene, as one racer sees them.
//!
//! Everything here is in the course's frame: the world as it was before any shift of its origin.

use super::gate::{is_elsewhere, Crossing, GateId, GateState, NEARBY};
use super::track_id::course_id;
use crate::teleport::TeleportDetector;
use nalgebra::Vector3;

/// Metres by which rounding may part two gates that were shifted together.
const ROUNDING: f32 = 0.1;

/// A gate that a step went through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateCrossing {
    /// The gate, as it was at the end of the step.
    pub gate: GateState,
    /// When and which way.
    pub crossing: Crossing,
}

/// What [`Course::update`] found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CourseChange {
    /// The origin has moved.
    pub shifted: bool,
    /// A gate was moved or changed, or there is a new start: a lap under way fits no course now.
    pub rebuilt: bool,
    /// The id has been made again, and may be another.
    pub renamed: bool,
}

#[derive(Clone, Debug)]
struct TrackedGate {
    state: GateState,
    /// The same with the place that it has in the course's id, whatever it does in between.
    listed: GateState,
    /// A game may disable or delete a gate that was passed. It stays in the id until the lap ends.
    is_passed: bool,
    /// Where the racer was in the gate's frame.
    racer: Option<Vector3<f32>>,
    /// Judges the gate's own moves. One that is put elsewhere sweeps over nothing.
    motion: TeleportDetector,
}

impl TrackedGate {
    fn counts(&self) -> bool {
        self.state.enabled || self.is_passed
    }

    /// Returns whether its part in the id has changed, but for being enabled.
    fn update(&mut self, state: GateState) -> bool {
        let old = self.listed;
        let near = [state.home, old.opening].into_iter();
        let mut near = near.filter(|known| state.moves || !is_elsewhere(known, &state.opening));
        let opening = near.next().unwrap_or(state.opening);
        self.state = state;
        self.listed = GateState { opening, ..state };
        (old.opening, old.size, old.role) != (opening, state.size, state.role)
    }
}

/// Follows the gates from tick to tick, and a racer through them.
#[derive(Clone, Debug, Default)]
pub struct Course {
    gates: Vec<TrackedGate>,
    origin: Vector3<f32>,
    /// The part of `origin` that the scene had been shifted by before it began, as in a saved game.
    earlier_shift: Vector3<f32>,
    /// Where the racer was last followed to.
    followed: Vector3<f32>,
    id: String,
    id_is_stale: bool,
}

impl Course {
    /// Takes in every gate of the scene as it is now in the world, and how far the world has been
    /// shifted since the scene began.
    pub fn update(&mut self, gates: &[GateState], shift: Vector3<f32>) -> CourseChange {
        if self.gates.is_empty() {
            if let Some(total) = shift_from_homes(gates) {
                self.earlier_shift = total - shift;
            }
        }
        let origin = self.earlier_shift + shift;
        let shifted = origin != self.origin;
        self.origin = origin;
        let known = self.gates.iter().map(|gate| gate.state.id);
        let is_same_list = known.eq(gates.iter().map(|gate| gate.id));
        if !is_same_list {
            self.list(gates);
        }
        let mut rebuilt = false;
        for (tracked, mut state) in self.gates.iter_mut().zip(gates.iter().copied()) {
            state.opening.translation.vector -= self.origin;
            let counted = tracked.counts();
            let changed = tracked.update(state);
            let is_new_start = !counted && state.role.begins_a_lap();
            rebuilt |= tracked.counts() && ((counted && changed) || is_new_start);
            self.id_is_stale |= changed || counted != tracked.counts();
        }
        let renamed = std::mem::take(&mut self.id_is_stale) && !self.gates.is_empty();
        if renamed {
            self.id = course_id(&self.listed());
        }
        CourseChange {
            shifted,
            rebuilt,
            renamed,
        }
    }

    /// Where the course's frame is in the world.
    pub fn origin(&self) -> Vector3<f32> {
        self.origin
    }

    /// The id made from the gates. Empty if there have been none.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The gates that are enabled.
    pub fn in_use(&self) -> impl Iterator<Item = &GateState> + Clone {
        let states = self.gates.iter().map(|gate| &gate.state);
        states.filter(|gate| gate.enabled)
    }

    /// How many checkpoints a lap has.
    pub fn checkpoint_count(&self) -> usize {
        let counted = self.gates.iter().filter(|gate| gate.counts());
        counted
            .filter(|gate| gate.state.role.is_checkpoint())
            .count()
    }

    /// Notes that the lap under way has passed this gate.
    pub fn mark_passed(&mut self, id: GateId) {
        let mut gates = self.gates.iter_mut();
        if let Some(gate) = gates.find(|gate| gate.state.id == id) {
            gate.is_passed = true;
        }
    }

    /// Notes that no lap is under way.
    pub fn clear_passed(&mut self) {
        for gate in &mut self.gates {
            if gate.is_passed && !gate.state.enabled {
                self.id_is_stale = true;
            }
            gate.is_passed = false;
        }
    }

    /// The gates between the racer's last position and this one, `seconds` later, in the order of
    /// crossing. Each is tested in its own frame, so gates may move.
    pub fn follow(&mut self, racer: Vector3<f32>, seconds: f32) -> Vec<GateCrossing> {
        let before = std::mem::replace(&mut self.followed, racer);
        let mut crossings = Vec::new();
        for tracked in &mut self.gates {
            let gate = tracked.state;
            let last = tracked.racer.take();
            if !gate.enabled {
                continue;
            }
            let here = gate.local(racer);
            tracked.racer = Some(here);
            let Some(from) = last else {
                continue;
            };
            let own_step = gate.local(before) - from;
            if tracked
                .motion
                .jump_in(own_step, Vector3::zeros(), seconds)
                .is_some()
            {
                continue;
            }
            let crossing = Crossing::find(from, here, gate.size);
            crossings.extend(crossing.map(|crossing| GateCrossing { gate, crossing }));
        }
        crossings.sort_by(|a, b| {
            let sooner = a.crossing.fraction.total_cmp(&b.crossing.fraction);
            sooner.then(a.gate.role.cmp(&b.gate.role))
        });
        crossings
    }

    /// The gates that count, each in the place that it has in the id.
    pub(super) fn listed(&self) -> Vec<GateState> {
        let counted = self.gates.iter().filter(|gate| gate.counts());
        counted.map(|gate| gate.listed).collect()
    }

    /// The gate with this id, which is nearly always at `index`.
    fn find(&self, id: GateId, index: usize) -> Option<&TrackedGate> {
        let mut gates = self.gates.get(index).into_iter().chain(&self.gates);
        gates.find(|gate| gate.state.id == id)
    }

    /// Lists `gates`, and after them those that were passed and then deleted.
    fn list(&mut self, gates: &[GateState]) {
        let tracked = gates.iter().enumerate().map(|(index, &gate)| {
            let state = GateState {
                enabled: false,
                ..gate
            };
            self.find(gate.id, index).cloned().unwrap_or(TrackedGate {
                state,
                listed: state,
                is_passed: false,
                racer: None,
                motion: TeleportDetector::default(),
            })
        });
        let mut list: Vec<TrackedGate> = tracked.collect();
        for mut old in self.gates.drain(..) {
            if gates.iter().all(|gate| gate.id != old.state.id) {
                self.id_is_stale |= !old.is_passed;
                old.state.enabled = false;
                list.extend(old.is_passed.then_some(old));
            }
        }
        self.id_is_stale |= self.id.is_empty();
        self.gates = list;
    }
}

/// How far most of the gates that stand still are from where the game began, if they agree. One gate
/// alone may simply have been moved, unless it is the only one.
fn shift_from_homes(gates: &[GateState]) -> Option<Vector3<f32>> {
    let still = gates.iter().filter(|gate| !gate.moves);
    let shifts: Vec<Vector3<f32>> = still
        .map(|gate| gate.opening.translation.vector - gate.home.translation.vector)
        .collect();
    shifts.iter().copied().find(|shift| {
        let agreeing = shifts
            .iter()
            .filter(|other| (*other - shift).norm() <= ROUNDING);
        shift.norm() > NEARBY && 2 * agreeing.count() > shifts.len()
    })
}
