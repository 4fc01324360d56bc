//! The gates of a scene, as one racer sees them.
//!
//! Everything here is in the course's frame: the world as it was before any shift of its origin.

use super::gate::{is_elsewhere, Crossing, GateId, GateState, Role, JUMP};
use super::old_laps;
use super::origin::{common_jump, GateStep};
use super::track_id::{course_id, old_id};
use crate::ghost::Ghost;
use nalgebra::Vector3;

/// A gate that jumps faster than this, in metres a second, was put there and passed nothing.
const FASTEST_GATE: f32 = 20.0;

/// A gate that a step went through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateCrossing {
    /// The gate, as it was at the end of the step.
    pub gate: GateState,
    /// When and which way.
    pub crossing: Crossing,
}

/// What a survey found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CourseChange {
    /// The origin has moved.
    pub shifted: bool,
    /// A gate was moved or changed, or there is a new start: a lap under way fits no course now.
    pub rebuilt: bool,
}

#[derive(Clone, Debug)]
struct TrackedGate {
    state: GateState,
    /// The same with the place that it has in the course's id, whatever it does in between.
    listed: GateState,
    /// A game may disable or delete a gate that was passed. It stays in the id until the lap ends.
    is_passed: bool,
    /// Where the racer was in the gate's frame, and how far the gate's own step had moved that.
    racer: Option<(Vector3<f32>, f32)>,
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
        (self.state, self.listed) = (state, GateState { opening, ..state });
        (old.opening, old.size, old.role) != (opening, state.size, state.role)
    }
}

/// Follows the gates from tick to tick, and a racer through them.
#[derive(Clone, Debug, Default)]
pub struct Course {
    gates: Vec<TrackedGate>,
    origin: Vector3<f32>,
    /// The racer at the last survey and its step to there, and where it was last followed to.
    surveyed: Option<(Vector3<f32>, Vector3<f32>)>,
    followed: Vector3<f32>,
    id: String,
    old_id: String,
    id_is_stale: bool,
}

impl Course {
    /// Takes in every gate of the scene and the racer, as they are now in the world.
    pub fn survey(&mut self, gates: &[GateState], racer: Option<Vector3<f32>>) -> CourseChange {
        let known = self.gates.iter().map(|gate| gate.state.id);
        let is_same_list = known.eq(gates.iter().map(|gate| gate.id));
        let shift = if self.gates.is_empty() {
            self.shift_so_far(gates)
        } else {
            self.shift(gates, racer)
        };
        self.origin += shift.unwrap_or_default();
        self.surveyed = racer.map(|racer| {
            let here = racer - self.origin;
            (
                here,
                here - self.surveyed.map_or(here, |(before, _)| before),
            )
        });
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
        if std::mem::take(&mut self.id_is_stale) && !self.gates.is_empty() {
            self.id = course_id(&self.listed());
            self.old_id = old_id(self.gates.iter().map(|gate| gate.listed));
        }
        CourseChange {
            shifted: shift.is_some(),
            rebuilt,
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

    /// The id that the first release made from them.
    pub fn old_id(&self) -> &str {
        &self.old_id
    }

    /// Whether a lap that was saved under [`Self::old_id`] is a lap of this course.
    pub fn was_driven_by(&self, lap: &Ghost) -> bool {
        old_laps::drove(lap, &self.listed())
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
            .filter(|gate| matches!(gate.state.role, Role::Checkpoint(_)))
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
            self.id_is_stale |= std::mem::take(&mut gate.is_passed) && !gate.state.enabled;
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
            let own_step = last.map_or(0.0, |(from, _)| (gate.local(before) - from).norm());
            tracked.racer = Some((here, own_step));
            let limit = |earlier_step: f32| 2.0 * earlier_step + JUMP.max(FASTEST_GATE * seconds);
            let last = last.filter(|(_, earlier_step)| own_step <= limit(*earlier_step));
            let crossing = last.and_then(|(from, _)| Crossing::find(from, here, gate.size));
            crossings.extend(crossing.map(|crossing| GateCrossing { gate, crossing }));
        }
        crossings.sort_by(|a, b| {
            let sooner = a.crossing.fraction.total_cmp(&b.crossing.fraction);
            sooner.then(a.gate.role.cmp(&b.gate.role))
        });
        crossings
    }

    fn listed(&self) -> Vec<GateState> {
        let counted = self.gates.iter().filter(|gate| gate.counts());
        counted.map(|gate| gate.listed).collect()
    }

    /// For a racer that joins late, or a game that was loaded.
    fn shift_so_far(&self, gates: &[GateState]) -> Option<Vector3<f32>> {
        let steps = gates
            .iter()
            .filter(|gate| !gate.moves)
            .map(|gate| GateStep {
                moved: gate.opening.translation.vector - self.origin - gate.home.translation.vector,
                moves: false,
            });
        common_jump(steps, |_| true)
    }

    fn shift(&self, gates: &[GateState], racer: Option<Vector3<f32>>) -> Option<Vector3<f32>> {
        let steps = gates.iter().enumerate().filter_map(|(index, gate)| {
            let before = self.find(gate.id, index)?.state.opening.translation.vector;
            Some(GateStep {
                moved: gate.opening.translation.vector - self.origin - before,
                moves: gate.moves,
            })
        });
        common_jump(steps, |jump| {
            racer
                .zip(self.surveyed)
                .is_some_and(|(racer, (before, step))| {
                    (racer - self.origin - before - step - jump).norm() < jump.norm() / 2.0
                })
        })
    }

    /// It is nearly always at `index`.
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
